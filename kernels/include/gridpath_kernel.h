/* The interface of a kernel file: how your own C or C++ code tells the gridpath command which
 * functions to test and time. It needs no library. gridpath.h includes this header, so either one
 * may be included. */
#ifndef GRIDPATH_KERNEL_H
#define GRIDPATH_KERNEL_H

#include "gridpath.h"

enum { GRIDPATH_GIVES_TOTAL = 1, GRIDPATH_GIVES_PATH = 2 };
enum {
    GRIDPATH_TAKES_WALLS = 1,
    GRIDPATH_TAKES_NO_PATH = 2, /* grids that have none, for which it returns GRIDPATH_NO_PATH */
    GRIDPATH_TAKES_THREADS = 4, /* calls at the same time */
    GRIDPATH_TAKES_BAND = 8     /* rules with any band, or with none; this needs `solve_by` */
};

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
    /* In place of `best` and `best_path`. `state` is what `prepare` returned, or NULL. */
    gridpath_status (*solve)(const gridpath_task *task, gridpath_answer *answer, void *state);
    unsigned gives;                              /* any of GRIDPATH_GIVES_; 0 means the total */
    unsigned takes;                              /* any of GRIDPATH_TAKES_ */
    void *(*prepare)(const gridpath_task *task); /* optional: runs before each call, untimed */
    void (*release)(void *state);                /* optional: runs after each call, untimed */
    /* In place of `solve`, for a kernel that needs the rules of each call. They are never NULL. */
    gridpath_status (*solve_by)(const gridpath_task *task, const gridpath_rules *rules,
                                gridpath_answer *answer, void *state);
    /* If set, the entry takes pairs, with 1 to so many values in a frame. `type`, `min_cell` and
     * `max_cell` then describe the values, and real ones lie within ±1000 unless those are set. */
    size_t max_dims;
    gridpath_metric metric; /* of its pairs */
    int equal_sides;        /* it takes only square grids, or series of one length */
} gridpath_kernel;

/* New fields are added at the end of gridpath_kernel, and `entry_size` tells which of them a file
 * has. Any other change to it needs a new ABI number. */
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
