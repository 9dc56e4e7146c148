/* The library's driver over the emulated 512-bit sweeps, as a kernel file. */
#include "sweeps/driver.h"

extern const sweep gridpath_wavefront_emulated_16, gridpath_wavefront_emulated_32,
    gridpath_front_emulated_16, gridpath_front_emulated_32;

static const sweep_set sweeps = {
    {[WAVEFRONT] = {&gridpath_wavefront_emulated_16, &gridpath_wavefront_emulated_32},
     [FRONT] = {&gridpath_front_emulated_16, &gridpath_front_emulated_32}}};

/* So that `check` gives it the plan of the library's own kernels. */
GRIDPATH_API extern const char gridpath_library_version[];
const char gridpath_library_version[] = GRIDPATH_VERSION;

static gridpath_status best(const gridpath_task *task, int64_t *total) {
    return gridpath_sweep_best(&sweeps, task, total);
}

static gridpath_status best_path(const gridpath_task *task, int64_t *total, gridpath_position *path,
                                 size_t capacity, size_t *length) {
    return gridpath_sweep_path(&sweeps, task, total, path, capacity, length);
}

#define ENTRY(named, aim, cell_type)                                                               \
    {                                                                                              \
        .name = "avx512-emulated", .problem = (named), .best = best, .goal = (aim),                \
        .type = (cell_type), .best_path = best_path                                                \
    }
#define ENTRIES(problem)                                                                           \
    ENTRY(problem, GRIDPATH_MAX, GRIDPATH_U8), ENTRY(problem, GRIDPATH_MIN, GRIDPATH_U8),          \
        ENTRY(problem, GRIDPATH_MAX, GRIDPATH_I32), ENTRY(problem, GRIDPATH_MIN, GRIDPATH_I32)

GRIDPATH_KERNELS(ENTRIES(GRIDPATH_MAZE), ENTRIES(GRIDPATH_HONEYCOMB), ENTRIES(GRIDPATH_GOLDMINE),
                 ENTRIES(GRIDPATH_LATTICE), ENTRIES(GRIDPATH_SEAM))
