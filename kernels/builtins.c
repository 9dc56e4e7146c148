/* The library's kernels, and the choice among them for this CPU. */
#include "drivers/matrix.h"
#include "solve.h"

/* The macros SSE41, AVX2, AVX512 and NEON each evaluate to that instruction set's table of SIMD
 * routines, or to NULL if this CPU cannot run them. */
#ifdef GRIDPATH_X86_SWEEPS
DEFINE_SWEEP_SET(sse41);
DEFINE_SWEEP_SET(avx2);
DEFINE_SWEEP_SET(avx512);
/* The `best` kernel uses the next two tables, which pass small grids on to narrower vectors. The
 * `avx2` and `avx512` kernels never do, so that tests on small grids exercise their own code. */
static const sweep_set avx2_or_narrower = {ALL_SWEEPS_OF(avx2), &sse41_sweeps, {.small_slots = 33}};
static const sweep_set avx512_or_narrower = {
    ALL_SWEEPS_OF(avx512),
    &avx2_or_narrower,
    {.small_slots = 65, .wavefront_side = 448, .front_line = 128}};
#define SSE41 (__builtin_cpu_supports("sse4.1") ? &sse41_sweeps : NULL)
#define HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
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

gridpath_status gridpath_best(const gridpath_task *task, int64_t *total) {
    return gridpath_best_by(BY_SWEEPS, WIDEST, task, total);
}

gridpath_status gridpath_best_path(const gridpath_task *task, int64_t *total,
                                   gridpath_position *path, size_t capacity, size_t *length) {
    return gridpath_sweep_path(WIDEST, task, total, path, capacity, length);
}

gridpath_status gridpath_solve(const gridpath_task *task, const gridpath_rules *rules,
                               gridpath_answer *answer) {
    return gridpath_solve_by(BY_SWEEPS, WIDEST, task, rules, answer);
}

gridpath_status gridpath_solve_table(const gridpath_task *task, const gridpath_rules *rules,
                                     void *totals) {
    return gridpath_sweep_table(WIDEST, task, rules, totals);
}

gridpath_status gridpath_dtw_matrix(const gridpath_batch *batch, void *totals, size_t stride) {
    return gridpath_sweep_matrix(WIDEST, batch, totals, stride);
}

/* Defines a gridpath_builtin and its functions. `runs` says whether this CPU can run it. */
#define KERNEL(name, method, how, set, runs)                                                       \
    static int name##_runs(void) {                                                                 \
        return runs;                                                                               \
    }                                                                                              \
    static gridpath_status name##_best(const gridpath_task *task, int64_t *total) {                \
        return (runs) ? gridpath_best_by(how, set, task, total) : GRIDPATH_UNSUPPORTED;            \
    }                                                                                              \
    static gridpath_status name##_path(const gridpath_task *task, int64_t *total,                  \
                                       gridpath_position *path, size_t capacity, size_t *length) { \
        return (runs) ? gridpath_sweep_path(set, task, total, path, capacity, length)              \
                      : GRIDPATH_UNSUPPORTED;                                                      \
    }                                                                                              \
    static gridpath_status name##_solve(const gridpath_task *task, const gridpath_rules *rules,    \
                                        gridpath_answer *answer) {                                 \
        return (runs) ? gridpath_solve_by(how, set, task, rules, answer) : GRIDPATH_UNSUPPORTED;   \
    }                                                                                              \
    static const gridpath_builtin name = {                                                         \
        #name,       method, name##_runs, name##_best, (how) == BY_SWEEPS ? name##_path : NULL,    \
        name##_solve}

static bool exists(const sweep_set *set) {
    return set;
}

KERNEL(memo, "recursion with a memo", BY_MEMO, NULL, true);
KERNEL(table, "the full table", BY_TABLE, NULL, true);
KERNEL(rolling, "one rolling array", BY_ROLLING, NULL, true);
KERNEL(blocked, "several lines per pass", BY_SWEEPS, NULL, true);
KERNEL(sse41, "SSE4.1 sweeps", BY_SWEEPS, SSE41, exists(SSE41));
KERNEL(avx2, "AVX2 sweeps", BY_SWEEPS, AVX2, exists(AVX2));
KERNEL(avx512, "AVX-512 sweeps", BY_SWEEPS, AVX512, exists(AVX512));
KERNEL(neon, "NEON sweeps", BY_SWEEPS, NEON, exists(NEON));
KERNEL(best, "gridpath_best()", BY_SWEEPS, WIDEST, true);

const gridpath_builtin *gridpath_builtin_at(size_t index) {
    static const gridpath_builtin *const builtins[] = {&memo, &table,  &rolling, &blocked, &sse41,
                                                       &avx2, &avx512, &neon,    &best};
    return index < sizeof builtins / sizeof builtins[0] ? builtins[index] : NULL;
}
