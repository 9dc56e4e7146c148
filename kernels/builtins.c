/* The library's kernels, and the choice among them for this CPU. */
#include "drivers/matrix.h"
#include "solve.h"

/* Each of the macros SSE41, AVX2, AVX512 and NEON gives that instruction set's sweeps, or NULL if
 * this CPU cannot run them. */
#ifdef GRIDPATH_X86_SWEEPS
DEFINE_SWEEP_SET(sse41);
DEFINE_SWEEP_SET(avx2);
DEFINE_SWEEP_SET(avx512);
/* The sets that `best` uses, which hand small planes to narrower vectors. The kernels that are
 * named after a set do not, so that tests on small grids reach that set's own code. */
static const sweep_set avx2_or_narrower = {ALL_SWEEPS_OF(avx2), &sse41_sweeps, {.small_slots = 33}};
static const sweep_set avx512_or_narrower = {
    ALL_SWEEPS_OF(avx512),
    &avx2_or_narrower,
    {.small_slots = 65, .wavefront_side = 448, .front_line = 128}};
#define SSE41 (__builtin_cpu_supports("sse4.1") ? &sse41_sweeps : NULL)
#define HAS_AVX2 __builtin_cpu_supports("avx2")
#define AVX2 (HAS_AVX2 ? &avx2_sweeps : NULL)
#define HAS_AVX512 (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
#define AVX512 (HAS_AVX512 ? &avx512_sweeps : NULL)
#define WIDEST (HAS_AVX512 ? &avx512_or_narrower : HAS_AVX2 ? &avx2_or_narrower : SSE41)
#else
#define SSE41 NULL
#define AVX2 NULL
#define AVX512 NULL
#define WIDEST NEON
#endif

#ifdef GRIDPATH_ARM_SWEEPS
DEFINE_SWEEP_SET(neon);
#define NEON (&neon_sweeps)
#else
#define NEON NULL
#endif

static const sweep_set *widest_set(void) {
    return WIDEST;
}

gridpath_status gridpath_best(const gridpath_task *task, int64_t *total) {
    return gridpath_sweep_best(widest_set(), task, total);
}

gridpath_status gridpath_best_path(const gridpath_task *task, int64_t *total,
                                   gridpath_position *path, size_t capacity, size_t *length) {
    return gridpath_sweep_path(widest_set(), task, total, path, capacity, length);
}

gridpath_status gridpath_solve(const gridpath_task *task, const gridpath_rules *rules,
                               gridpath_answer *answer) {
    return gridpath_sweep_solve(widest_set(), task, rules, answer);
}

gridpath_status gridpath_solve_table(const gridpath_task *task, const gridpath_rules *rules,
                                     void *totals) {
    return gridpath_sweep_table(widest_set(), task, rules, totals);
}

gridpath_status gridpath_dtw_matrix(const gridpath_batch *batch, void *totals, size_t stride) {
    return gridpath_sweep_matrix(widest_set(), batch, totals, stride);
}

/* Defines the functions of a gridpath_builtin that uses one set of sweeps. `scalar` is true for the
 * kernel that needs no set. */
#define SWEEP_KERNEL(name, set, scalar)                                                            \
    static int name##_runs(void) {                                                                 \
        const sweep_set *sweeps = set;                                                             \
        return (scalar) || sweeps;                                                                 \
    }                                                                                              \
    static gridpath_status name##_best(const gridpath_task *task, int64_t *total) {                \
        return name##_runs() ? gridpath_sweep_best(set, task, total) : GRIDPATH_UNSUPPORTED;       \
    }                                                                                              \
    static gridpath_status name##_path(const gridpath_task *task, int64_t *total,                  \
                                       gridpath_position *path, size_t capacity, size_t *length) { \
        return name##_runs() ? gridpath_sweep_path(set, task, total, path, capacity, length)       \
                             : GRIDPATH_UNSUPPORTED;                                               \
    }                                                                                              \
    static gridpath_status name##_solve(const gridpath_task *task, const gridpath_rules *rules,    \
                                        gridpath_answer *answer) {                                 \
        return name##_runs() ? gridpath_sweep_solve(set, task, rules, answer)                      \
                             : GRIDPATH_UNSUPPORTED;                                               \
    }

SWEEP_KERNEL(blocked, NULL, true)
SWEEP_KERNEL(sse41, SSE41, false)
SWEEP_KERNEL(avx2, AVX2, false)
SWEEP_KERNEL(avx512, AVX512, false)
SWEEP_KERNEL(neon, NEON, false)

static int always(void) {
    return 1;
}

static const gridpath_builtin builtins[] = {
    {"memo", "recursion with a memo", always, gridpath_memo_best, NULL, gridpath_memo_solve},
    {"table", "the full table", always, gridpath_table_best, NULL, gridpath_table_solve},
    {"rolling", "one rolling array", always, gridpath_rolling_best, NULL, gridpath_rolling_solve},
    {"blocked", "several lines per pass", blocked_runs, blocked_best, blocked_path, blocked_solve},
    {"sse41", "SSE4.1 sweeps", sse41_runs, sse41_best, sse41_path, sse41_solve},
    {"avx2", "AVX2 sweeps", avx2_runs, avx2_best, avx2_path, avx2_solve},
    {"avx512", "AVX-512 sweeps", avx512_runs, avx512_best, avx512_path, avx512_solve},
    {"neon", "NEON sweeps", neon_runs, neon_best, neon_path, neon_solve},
    {"best", "gridpath_best()", always, gridpath_best, gridpath_best_path, gridpath_solve},
};

const gridpath_builtin *gridpath_builtin_at(size_t index) {
    return index < sizeof builtins / sizeof builtins[0] ? &builtins[index] : NULL;
}
