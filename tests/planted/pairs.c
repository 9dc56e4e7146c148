/* Kernels of two series: faults that published ones have had, and right ones that round in their
 * own way. */
#include <gridpath.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef enum {
    WIDER,           /* right: float series, added up in double */
    ROOTED,          /* right: the root of the total, squared again */
    SENTINEL,        /* 1e20 stands for infinity */
    STRICT_PRUNING,  /* prunes a total that only equals its upper bound */
    EARLY_EXIT,      /* stops early on a row's least total */
    ODD_DIMS,        /* takes the values two at a time, and drops an odd one */
    PAST_Y,          /* loads the next frame of y ahead of time */
    EXPANDED_SQUARE, /* x * x + y * y - 2 * x * y */
    NARROW_BAND      /* its band is one too narrow, from a radius of 8 */
} flaw;

static double value(const gridpath_pair *pair, const void *series, size_t index) {
    return pair->type == GRIDPATH_F32 ? (double)((const float *)series)[index]
                                      : ((const double *)series)[index];
}

static double distance(flaw kind, const gridpath_pair *pair, size_t row, size_t col) {
    size_t dims = pair->dims, used = kind == ODD_DIMS && dims > 1 ? dims / 2 * 2 : dims;
    double sum = 0;
    for (size_t k = 0; k < used; k++) {
        double a = value(pair, pair->x, row * dims + k), b = value(pair, pair->y, col * dims + k);
        sum += kind == EXPANDED_SQUARE ? a * a + b * b - 2 * a * b : (a - b) * (a - b);
    }
    if (kind == PAST_Y)
        (void)((const volatile double *)pair->y)[(col + 1) * dims];
    return sum;
}

/* The total of one path, which runs down the diagonal and then along an edge. */
static double upper_bound(const gridpath_task *task) {
    double sum = 0;
    for (size_t i = 0; i < task->rows || i < task->cols; i++)
        sum += distance(WIDER, task->cells, i < task->rows ? i : task->rows - 1,
                        i < task->cols ? i : task->cols - 1);
    return sum;
}

static bool is_open(const gridpath_task *task, long radius, size_t row, size_t col) {
    long excess = (long)task->cols - (long)task->rows, aside = (long)col - (long)row;
    return aside >= (excess < 0 ? excess : 0) - radius &&
           aside <= (excess > 0 ? excess : 0) + radius;
}

static double warp(flaw kind, const gridpath_task *task, long radius, double *totals) {
    const double far = kind == SENTINEL ? 1e20 : HUGE_VAL;
    const double bound = kind == STRICT_PRUNING ? upper_bound(task) : HUGE_VAL;
    for (size_t col = 0; col <= task->cols; col++)
        totals[col] = col ? far : 0;
    for (size_t row = 0; row < task->rows; row++) {
        double diagonal = totals[0], least = totals[0] = far;
        for (size_t col = 0; col < task->cols; col++) {
            double before = fmin(fmin(diagonal, totals[col]), totals[col + 1]);
            double total = is_open(task, radius, row, col)
                               ? before + distance(kind, task->cells, row, col)
                               : far;
            diagonal = totals[col + 1];
            totals[col + 1] = total < bound ? total : HUGE_VAL;
            least = fmin(least, total);
        }
        /* It takes a row whose least total is still 0 for the end of a perfect match. */
        if (kind == EARLY_EXIT && least == 0 && row >= 4 && row + 1 >= task->cols)
            return 0;
    }
    return kind == ROOTED ? sqrt(totals[task->cols]) * sqrt(totals[task->cols])
                          : totals[task->cols];
}

#define DEFINE(name, kind)                                                                         \
    static gridpath_status name(const gridpath_task *task, const gridpath_rules *rules,            \
                                gridpath_answer *answer, void *state) {                            \
        (void)state;                                                                               \
        double *totals = calloc(task->cols + 1, sizeof *totals);                                   \
        if (!totals)                                                                               \
            return GRIDPATH_NO_MEMORY;                                                             \
        long radius = rules->has_band ? (long)rules->band : (long)GRIDPATH_MAX_SIDE;               \
        answer->real_total =                                                                       \
            warp(kind, task, radius - ((kind) == NARROW_BAND && radius >= 8), totals);             \
        free(totals);                                                                              \
        return GRIDPATH_OK;                                                                        \
    }
DEFINE(wider, WIDER)
DEFINE(rooted, ROOTED)
DEFINE(sentinel, SENTINEL)
DEFINE(strict_pruning, STRICT_PRUNING)
DEFINE(early_exit, EARLY_EXIT)
DEFINE(odd_dims, ODD_DIMS)
DEFINE(past_y, PAST_Y)
DEFINE(expanded_square, EXPANDED_SQUARE)
DEFINE(narrow_band, NARROW_BAND)

#define ENTRY(function, ...)                                                                       \
    { .name = #function, .problem = GRIDPATH_DTW, .solve_by = (function), __VA_ARGS__ }
GRIDPATH_KERNELS(ENTRY(wider, .type = GRIDPATH_F32, .max_dims = 5, .max_side = 150,
                       .takes = GRIDPATH_TAKES_BAND),
                 ENTRY(rooted, .type = GRIDPATH_F64, .max_dims = 1, .max_side = 150,
                       .equal_sides = 1),
                 ENTRY(sentinel, .type = GRIDPATH_F64, .max_dims = 1, .min_cell = INT32_MIN,
                       .max_cell = INT32_MAX),
                 ENTRY(strict_pruning, .type = GRIDPATH_F64, .max_dims = 1),
                 ENTRY(early_exit, .type = GRIDPATH_F64, .max_dims = 1),
                 ENTRY(odd_dims, .type = GRIDPATH_F64, .max_dims = 16),
                 ENTRY(past_y, .type = GRIDPATH_F64, .max_dims = 4),
                 ENTRY(expanded_square, .type = GRIDPATH_F64, .max_dims = 1),
                 ENTRY(narrow_band, .type = GRIDPATH_F64, .max_dims = 1,
                       .takes = GRIDPATH_TAKES_BAND))
