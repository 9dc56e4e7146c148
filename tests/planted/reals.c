/* One DTW on real cells, with the faults that public ones have, and kernels that are right although
 * they round differently from ours. */
#include <gridpath.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 100 };
typedef enum {
    NONE,
    WORST_ON_TIE,
    BIG_NUMBER,
    HALF,
    WHOLE,
    STOPS_AT_EDGE,
    NO_PATH_CRASH,
    SUBTRACTS,
    EPSILON
} flaw;
typedef float table[SIDE + 1][SIDE + 1];

static float cell(const gridpath_task *task, size_t row, size_t col) {
    return ((const float *)task->cells)[row * task->stride + col];
}

static float least(float a, float b) {
    return a < b ? a : b;
}

static float flawed_cell(float value, flaw planted) {
    int exponent = 0;
    float fraction = frexpf(value, &exponent);
    return planted == HALF    ? ldexpf(roundf(fraction * 2048) / 2048, exponent)
           : planted == WHOLE ? roundf(value)
                              : value;
}

/* Which of the diagonal, the cell above and the cell to the left comes before. */
static int choose(table cost, size_t row, size_t col, flaw planted) {
    float diagonal = cost[row - 1][col - 1], up = cost[row - 1][col], left = cost[row][col - 1];
    if (planted == WORST_ON_TIE && row > 1 && col > 1)
        return diagonal < up && diagonal < left ? 0 : up < diagonal && up < left ? 1 : 2;
    if (planted == SUBTRACTS) /* inf - inf is NaN, which fails every comparison */
        return diagonal - up < 0                 ? (left < diagonal ? 2 : 0)
               : diagonal - up >= 0 && left < up ? 2
               : row > 1                         ? 1
               : col > 1                         ? 2
                                                 : 0;
    float slack = planted == EPSILON ? 1e-6F : 0;
    return diagonal <= least(up, left) + slack ? 0 : up <= left ? 1 : 2;
}

static gridpath_status dtw(const gridpath_task *task, gridpath_answer *answer, table cost,
                           flaw planted) {
    for (size_t i = 0; i <= SIDE; i++)
        cost[i][0] = cost[0][i] = i == 0 ? 0 : planted == BIG_NUMBER ? 1e9F : INFINITY;
    for (size_t row = 1; row <= task->rows; row++) {
        for (size_t col = 1; col <= task->cols; col++) {
            int move = choose(cost, row, col, planted);
            cost[row][col] = cost[row - (move != 2)][col - (move != 1)] +
                             flawed_cell(cell(task, row - 1, col - 1), planted);
        }
    }
    answer->real_total = cost[task->rows][task->cols];
    if (isinf(answer->real_total) && planted == NO_PATH_CRASH)
        abort();
    if (isinf(answer->real_total))
        return GRIDPATH_NO_PATH;
    size_t first = answer->capacity;
    for (size_t row = task->rows, col = task->cols; answer->path && row > 0 && col > 0;) {
        answer->path[--first] = (gridpath_position){(uint32_t)row - 1, (uint32_t)col - 1};
        int move = planted == STOPS_AT_EDGE && row == 1 ? 0 : choose(cost, row, col, planted);
        row -= move != 2;
        col -= move != 1;
    }
    answer->length = answer->capacity - first;
    if (answer->path)
        memmove(answer->path, answer->path + first, answer->length * sizeof *answer->path);
    return GRIDPATH_OK;
}

#define SOLVER(name)                                                                               \
    static gridpath_status name(const gridpath_task *task, gridpath_answer *answer,                \
                                void *state __attribute__((unused)))
#define FLAWED(name, planted)                                                                      \
    SOLVER(name) {                                                                                 \
        table cost;                                                                                \
        return dtw(task, answer, cost, planted);                                                   \
    }

FLAWED(sound, NONE)
FLAWED(worst_on_tie, WORST_ON_TIE)
FLAWED(big_number, BIG_NUMBER)
FLAWED(half_precision, HALF)
FLAWED(whole_numbers, WHOLE)
FLAWED(stops_at_edge, STOPS_AT_EDGE)
FLAWED(no_path_crash, NO_PATH_CRASH)
FLAWED(subtracts, SUBTRACTS)
FLAWED(epsilon, EPSILON)

SOLVER(static_buffer) {
    static table cost;
    return dtw(task, answer, cost, NONE);
}

/* Right: the least total from each cell of the rows from `top` to the end. */
static void add_backward(const gridpath_task *task, size_t top, table rest) {
    for (size_t i = 0; i <= SIDE; i++)
        rest[task->rows][i] = rest[i][task->cols] = INFINITY;
    rest[task->rows][task->cols] = 0;
    for (size_t row = task->rows; row-- > top;)
        for (size_t col = task->cols; col-- > 0;)
            rest[row][col] =
                cell(task, row, col) +
                least(rest[row + 1][col + 1], least(rest[row + 1][col], rest[row][col + 1]));
}

SOLVER(backward) {
    table rest;
    add_backward(task, 0, rest);
    answer->real_total = rest[0][0];
    return GRIDPATH_OK;
}

SOLVER(in_the_middle) {
    table cost, rest;
    gridpath_task upper = *task;
    upper.rows = (task->rows + 1) / 2;
    dtw(&upper, &(gridpath_answer){0}, cost, NONE);
    add_backward(task, upper.rows, rest);
    float best = INFINITY;
    for (size_t col = 0; col < task->cols; col++)
        best = least(best, cost[upper.rows][col + 1] +
                               least(rest[upper.rows][col], rest[upper.rows][col + 1]));
    answer->real_total = best;
    return GRIDPATH_OK;
}

SOLVER(in_double) {
    double wide[SIDE * SIDE];
    for (size_t i = 0; i < task->rows * task->cols; i++)
        wide[i] = cell(task, i / task->cols, i % task->cols);
    gridpath_task copy = {task->problem, task->goal, GRIDPATH_F64, wide, task->rows, task->cols, 0};
    return gridpath_solve(&copy, NULL, answer);
}

enum {
    TOTAL = GRIDPATH_GIVES_TOTAL,
    PATH = GRIDPATH_GIVES_PATH,
    WALLS = GRIDPATH_TAKES_WALLS,
    CLOSED = WALLS | GRIDPATH_TAKES_NO_PATH,
    THREADS = GRIDPATH_TAKES_THREADS
};
/* clang-format off */
#define DTW(function, what, when)                                                                  \
    {.name = #function,                                                                            \
     .goal = GRIDPATH_MIN,                                                                         \
     .type = GRIDPATH_F32,                                                                         \
     .max_side = SIDE,                                                                             \
     .solve = (function),                                                                          \
     .gives = (what),                                                                              \
     .takes = (when)}
/* clang-format on */
GRIDPATH_KERNELS(DTW(sound, TOTAL | PATH, CLOSED | THREADS), DTW(worst_on_tie, PATH, 0),
                 DTW(big_number, TOTAL, 0), DTW(half_precision, PATH, 0),
                 DTW(whole_numbers, PATH, 0), DTW(stops_at_edge, PATH, 0),
                 DTW(no_path_crash, PATH, CLOSED), DTW(subtracts, TOTAL, WALLS),
                 DTW(epsilon, PATH, 0), DTW(static_buffer, TOTAL, THREADS),
                 DTW(backward, TOTAL, WALLS), DTW(in_the_middle, TOTAL, WALLS),
                 DTW(in_double, TOTAL | PATH, CLOSED))
