/* The library's driver over the emulated 512-bit sweeps, as a kernel file. */
#include "solve.h"

DEFINE_SWEEP_SET(emulated);

/* So that `check` gives it the plan of the library's own kernels. */
GRIDPATH_API extern const char gridpath_library_version[];
const char gridpath_library_version[] = GRIDPATH_VERSION;

static gridpath_status best(const gridpath_task *task, int64_t *total) {
    return gridpath_best_by(BY_SWEEPS, &emulated_sweeps, task, total);
}

static gridpath_status best_path(const gridpath_task *task, int64_t *total, gridpath_position *path,
                                 size_t capacity, size_t *length) {
    return gridpath_sweep_path(&emulated_sweeps, task, total, path, capacity, length);
}

static gridpath_status solve_by(const gridpath_task *task, const gridpath_rules *rules,
                                gridpath_answer *answer, void *state) {
    (void)state;
    return gridpath_solve_by(BY_SWEEPS, &emulated_sweeps, task, rules, answer);
}

/* clang-format off */
#define REAL_ENTRY(named, aim, cell_type)                                                          \
    {.name = "avx512-emulated",                                                                    \
     .problem = (named),                                                                           \
     .goal = (aim),                                                                                \
     .type = (cell_type),                                                                          \
     .solve_by = solve_by,                                                                          \
     .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH,                                          \
     .takes = GRIDPATH_TAKES_WALLS | GRIDPATH_TAKES_NO_PATH | GRIDPATH_TAKES_BAND}
/* clang-format on */
#define REAL_ENTRIES(problem)                                                                      \
    REAL_ENTRY(problem, GRIDPATH_MAX, GRIDPATH_F32),                                               \
        REAL_ENTRY(problem, GRIDPATH_MIN, GRIDPATH_F32),                                           \
        REAL_ENTRY(problem, GRIDPATH_MAX, GRIDPATH_F64),                                           \
        REAL_ENTRY(problem, GRIDPATH_MIN, GRIDPATH_F64)
/* clang-format off */
#define ENTRY(named, aim, cell_type)                                                               \
    {.name = "avx512-emulated",                                                                    \
     .problem = (named),                                                                           \
     .best = best,                                                                                 \
     .goal = (aim),                                                                                \
     .type = (cell_type),                                                                          \
     .best_path = best_path}
/* clang-format on */
#define ENTRIES(problem)                                                                           \
    ENTRY(problem, GRIDPATH_MAX, GRIDPATH_U8), ENTRY(problem, GRIDPATH_MIN, GRIDPATH_U8),          \
        ENTRY(problem, GRIDPATH_MAX, GRIDPATH_I32), ENTRY(problem, GRIDPATH_MIN, GRIDPATH_I32),    \
        REAL_ENTRIES(problem)

GRIDPATH_KERNELS(ENTRIES(GRIDPATH_MAZE), ENTRIES(GRIDPATH_HONEYCOMB), ENTRIES(GRIDPATH_GOLDMINE),
                 ENTRIES(GRIDPATH_LATTICE), ENTRIES(GRIDPATH_SEAM),
                 REAL_ENTRIES(GRIDPATH_ALIGNMENT),
                 REAL_ENTRY(GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_F32),
                 REAL_ENTRY(GRIDPATH_DTW, GRIDPATH_MIN, GRIDPATH_F64))
