/* libgridpath: the best path through a grid, exactly. Every call is thread-safe, and none prints
 * or exits. A call that does not return GRIDPATH_OK leaves its outputs as they were. */
#ifndef GRIDPATH_H
#define GRIDPATH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GRIDPATH_API extern "C" __attribute__((visibility("default")))
#else
#define GRIDPATH_API __attribute__((visibility("default")))
#endif

#define GRIDPATH_VERSION "0.1.0"
#define GRIDPATH_MAX_SIDE ((size_t)1 << 24)
#define GRIDPATH_MAX_CELLS ((size_t)1 << 30)

typedef enum {
    GRIDPATH_MAZE,      /* corner to corner: right, down or diagonally */
    GRIDPATH_HONEYCOMB, /* corner to corner: right, or down-right between staggered rows */
    GRIDPATH_GOLDMINE,  /* first column to last: right, and at most one row up or down */
    GRIDPATH_LATTICE,   /* corner to corner: right or down */
    GRIDPATH_SEAM       /* first row to last: down, and at most one column aside */
} gridpath_problem;

typedef enum { GRIDPATH_MAX, GRIDPATH_MIN } gridpath_goal;
typedef enum { GRIDPATH_U8, GRIDPATH_I32 } gridpath_cell_type;

typedef enum {
    GRIDPATH_OK,
    GRIDPATH_NO_PATH,
    GRIDPATH_INVALID,
    GRIDPATH_NO_MEMORY,
    GRIDPATH_UNSUPPORTED
} gridpath_status;

typedef struct {
    gridpath_problem problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    const void *cells; /* row-major; bytes between rows may be read, but never count */
    size_t rows, cols;
    size_t stride; /* cells from one row to the next; 0 means cols */
} gridpath_task;

typedef struct {
    uint32_t row, col;
} gridpath_position;

/* The best total, by the fastest kernel for this CPU and shape. */
GRIDPATH_API gridpath_status gridpath_best(const gridpath_task *task, int64_t *total);

/* The best total and one path that collects it, from start to end. `path` has room for `capacity`
 * positions, at least gridpath_path_capacity(task); `*length` of them are filled. */
GRIDPATH_API gridpath_status gridpath_best_path(const gridpath_task *task, int64_t *total,
                                                gridpath_position *path, size_t capacity,
                                                size_t *length);

/* Enough positions for any path of the task, or 0 if it is invalid or has no path. */
GRIDPATH_API size_t gridpath_path_capacity(const gridpath_task *task);

/* Fills rows * cols entries, row-major, with the best total of a path that stops at each cell. */
GRIDPATH_API gridpath_status gridpath_table(const gridpath_task *task, int64_t *totals);
#define GRIDPATH_UNREACHABLE INT64_MIN /* no total comes near it: they stay within 2^56 of 0 */

GRIDPATH_API const char *gridpath_status_text(gridpath_status status);

typedef gridpath_status gridpath_best_fn(const gridpath_task *task, int64_t *total);
typedef gridpath_status gridpath_path_fn(const gridpath_task *task, int64_t *total,
                                         gridpath_position *path, size_t capacity, size_t *length);

/* A kernel of the library. Each takes every problem, goal and cell type. */
typedef struct {
    const char *name;
    const char *method;
    int (*runs_here)(void); /* if not, its calls return GRIDPATH_UNSUPPORTED */
    gridpath_best_fn *best;
    gridpath_path_fn *best_path; /* NULL if it gives totals only */
} gridpath_builtin;

/* The library's kernels, from index 0; NULL past the last. */
GRIDPATH_API const gridpath_builtin *gridpath_builtin_at(size_t index);

/* An entry of a kernel file: a function, and the tasks that it claims to solve. */
typedef struct {
    const char *name;
    gridpath_problem problem;
    gridpath_best_fn *best;
    gridpath_goal goal;
    gridpath_cell_type type;
    size_t max_side;             /* 0: any */
    int32_t min_cell, max_cell;  /* both 0: the type's whole range */
    gridpath_path_fn *best_path; /* optional */
} gridpath_kernel;

/* Entries grow at their end, which `entry_size` shows. Any other change raises the ABI. */
#define GRIDPATH_KERNEL_ABI 1
typedef struct {
    uint32_t abi;
    uint32_t entry_size;
    size_t count;
    const gridpath_kernel *entries;
} gridpath_kernel_table;

/* The one symbol that the harness looks up in a kernel file. GRIDPATH_KERNELS defines it. */
GRIDPATH_API const gridpath_kernel_table *gridpath_kernel_file(void);

/* clang-format off */
#define GRIDPATH_KERNELS(...)                                                                      \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    static const gridpath_kernel gridpath_entries_[] = {__VA_ARGS__};                              \
    _Pragma("GCC diagnostic pop")                                                                  \
    GRIDPATH_API const gridpath_kernel_table *gridpath_kernel_file(void) {                         \
        static const gridpath_kernel_table gridpath_table_ = {                                     \
            GRIDPATH_KERNEL_ABI, sizeof(gridpath_kernel),                                          \
            sizeof gridpath_entries_ / sizeof(gridpath_kernel), gridpath_entries_};                \
        return &gridpath_table_;                                                                   \
    }
/* clang-format on */

#endif
