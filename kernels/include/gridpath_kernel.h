/* The interface of a kernel file: how your own C or C++ code tells the gridpath command which
 * functions to test and time. It needs no library. gridpath.h includes this header, so either one
 * may be included. */
#ifndef GRIDPATH_KERNEL_H
#define GRIDPATH_KERNEL_H

#include "gridpath.h"

enum { GRIDPATH_GIVES_TOTAL = 1, GRIDPATH_GIVES_PATH = 2 };
enum {
    GRIDPATH_TAKES_WALLS = 1,
    GRIDPATH_TAKES_NO_PATH = 2, /* grids with no path, for which it must return GRIDPATH_NO_PATH */
    GRIDPATH_TAKES_THREADS = 4, /* concurrent calls from several threads */
    GRIDPATH_TAKES_BAND = 8     /* rules with any band, or with none; this needs `solve_by` */
};

/* A number that gridpath varies, such as a tile size or a gap penalty. gridpath sets your variable,
 * an int or a double, before each call and before `prepare`. For example:
 *
 *     static int tile;
 *     GRIDPATH_KERNELS({..., .params = {GRIDPATH_PARAM(tile, 1, 64, 16)}}) */
typedef struct {
    const char *name;
    void *variable;
    int is_whole; /* the variable is an int, and not a double */
    double least, greatest, usual;
} gridpath_param;

#define GRIDPATH_MAX_PARAMS 8

/* clang-format off */
#ifdef __cplusplus
constexpr int gridpath_is_whole_(const int *) { return 1; }
constexpr int gridpath_is_whole_(const double *) { return 0; }
#else
#define gridpath_is_whole_(address) _Generic(address, int *: 1, double *: 0)
#endif
#define GRIDPATH_PARAM(variable, least, greatest, usual)                                           \
    {#variable, &(variable), gridpath_is_whole_(&(variable)), least, greatest, usual}
/* clang-format on */

/* Validates and scores a path, in a kernel that supplies the right answers (--reference). The path
 * is in `answer`, and its positions may be out of range. If it is legal, store its total in
 * `answer` and return NULL. Otherwise return the reason, as a string that stays valid after the
 * call. */
typedef const char *gridpath_score_fn(const gridpath_task *task, const gridpath_rules *rules,
                                      gridpath_answer *answer);

/* Describes one kernel to gridpath: its functions, and the tasks that it claims to solve. Each
 * argument of GRIDPATH_KERNELS is one of these, and is called an entry. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): users rely on the order */
    const char *name;
    gridpath_problem problem;
    gridpath_best_fn *best;
    gridpath_goal goal;
    gridpath_cell_type type;
    size_t max_side;             /* the most rows or columns, or 0 for no limit */
    int32_t min_cell, max_cell;  /* the range of cell values; both 0 for the type's whole range */
    gridpath_path_fn *best_path; /* optional */
    /* An alternative to `best` and `best_path`. `state` is what `prepare` returned, or NULL. */
    gridpath_status (*solve)(const gridpath_task *task, gridpath_answer *answer, void *state);
    unsigned gives;                              /* GRIDPATH_GIVES_ flags; 0 means only the total */
    unsigned takes;                              /* GRIDPATH_TAKES_ flags: extra inputs to test */
    void *(*prepare)(const gridpath_task *task); /* optional: runs before each call, untimed */
    void (*release)(void *state);                /* optional: runs after each call, untimed */
    /* An alternative to `solve`, for a kernel that needs each call's rules. `rules` is never
     * NULL. */
    gridpath_status (*solve_by)(const gridpath_task *task, const gridpath_rules *rules,
                                gridpath_answer *answer, void *state);
    /* If not 0, the input is two series (a gridpath_pair) with 1 to max_dims values per frame.
     * `type`, `min_cell` and `max_cell` then describe those values. Floats default to the range
     * ±1000. */
    size_t max_dims;
    gridpath_metric metric; /* the distance between frames, if max_dims is set */
    int equal_sides;        /* if set, grids are square, and two series have equal lengths */
    /* the fewest rows or columns; with 0, a sequence may be empty but a grid may not */
    size_t min_side;
    /* The symbols that sequences may contain, such as "ACGT". The input arrays hold their character
     * codes or, if `encoded` is set, their indices in this string. */
    const char *alphabet;
    int encoded;
    gridpath_param params[GRIDPATH_MAX_PARAMS];
    gridpath_score_fn *score_path; /* optional, for a kernel given to --reference */
} gridpath_kernel;

/* The version of this binary interface. New fields are added at the end of gridpath_kernel, and
 * `entry_size` tells which of them a file has. Any other change needs a new version. */
#define GRIDPATH_KERNEL_ABI 1
typedef struct {
    uint32_t abi;
    uint32_t entry_size;
    size_t count;
    const gridpath_kernel *entries;
} gridpath_kernel_table;

/* The one symbol that the harness looks up in a kernel file. GRIDPATH_KERNELS defines it. */
GRIDPATH_API const gridpath_kernel_table *gridpath_kernel_file(void);

/* An alignment's path is a list of points (i, j), where i symbols of x and j of y have been
 * consumed. Begin it with gridpath_start_path(), and extend it with gridpath_add_steps(),
 * gridpath_add_cigar() or gridpath_add_bam_runs(). None of them writes past the path's capacity, or
 * writes a point if no path was asked for. */

static inline void gridpath_add_point_(gridpath_answer *answer, size_t i, size_t j) {
    gridpath_position point = {(uint32_t)i, (uint32_t)j};
    if (answer->path && answer->length < answer->capacity)
        answer->path[answer->length] = point;
    answer->length++;
}

static inline void gridpath_start_path(gridpath_answer *answer, size_t i, size_t j) {
    answer->length = 0;
    gridpath_add_point_(answer, i, j);
}

/* Appends `count` steps of a CIGAR operation. M, = and X advance in both sequences, I in x (the
 * query), and D in y. Any other operation, such as a clip, is ignored. */
static inline void gridpath_add_steps(gridpath_answer *answer, char operation, size_t count) {
    const int in_both = operation == 'M' || operation == '=' || operation == 'X';
    const int in_x = in_both || operation == 'I', in_y = in_both || operation == 'D';
    for (; count > 0 && (in_x || in_y) && answer->path && answer->length - 1 < answer->capacity;
         count--) {
        const gridpath_position last = answer->path[answer->length - 1];
        gridpath_add_point_(answer, last.row + (size_t)in_x, last.col + (size_t)in_y);
    }
}

/* Appends the steps of a CIGAR string, such as "3M1I2=". A missing count means 1. */
static inline void gridpath_add_cigar(gridpath_answer *answer, const char *cigar) {
    while (*cigar) {
        size_t count = *cigar < '0' || *cigar > '9';
        for (; *cigar >= '0' && *cigar <= '9'; cigar++)
            count = 10 * count + (size_t)(*cigar - '0');
        if (*cigar)
            gridpath_add_steps(answer, *cigar++, count);
    }
}

/* Appends CIGAR runs that are packed as in BAM, ksw2 and SSW: 16 * length + operation code. */
static inline void gridpath_add_bam_runs(gridpath_answer *answer, const uint32_t *runs,
                                         size_t count) {
    for (size_t i = 0; i < count; i++)
        gridpath_add_steps(answer, "MIDNSHP=X???????"[runs[i] % 16], runs[i] / 16);
}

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
