/* The cells of a pair, one at a time, from the definitions. Every result is rounded to the values'
 * type. A double has over twice a float's digits, so rounding twice gives what a float would. */
#include "statement.h"

#include <stdlib.h>

static double rounded(const gridpath_pair *pair, double value) {
    return pair->type == GRIDPATH_F32 ? (float)value : value;
}

static double value_in(const gridpath_pair *pair, const void *series, long frame, size_t k) {
    size_t index = (size_t)frame * pair->dims + k;
    return pair->type == GRIDPATH_F32 ? ((const float *)series)[index]
                                      : ((const double *)series)[index];
}

/* What a frame's values are divided by. It is not finite if the frame is invalid. */
static double divisor_of(const gridpath_pair *pair, const void *series, long frame) {
    double squares = 0;
    for (size_t k = 0; k < pair->dims; k++) {
        double value = value_in(pair, series, frame, k);
        if (!isfinite(value))
            return value;
        if (pair->metric == GRIDPATH_COSINE)
            squares = rounded(pair, squares + rounded(pair, value * value));
    }
    return squares == 0 ? 1 : rounded(pair, sqrt(squares));
}

static double distance(const gridpath_pair *pair, spot at, double x_divisor, double y_divisor) {
    double sum = 0;
    for (size_t k = 0; k < pair->dims; k++) {
        double x = value_in(pair, pair->x, at.row, k), y = value_in(pair, pair->y, at.col, k);
        double gap = fabs(rounded(pair, x - y));
        double term = pair->metric == GRIDPATH_COSINE
                          ? rounded(pair, x / x_divisor) * rounded(pair, y / y_divisor)
                      : pair->metric == GRIDPATH_CITYBLOCK ? gap
                                                           : gap * gap;
        sum = rounded(pair, sum + rounded(pair, term));
    }
    return rounded(pair, pair->metric == GRIDPATH_COSINE      ? 1 - sum
                         : pair->metric == GRIDPATH_EUCLIDEAN ? sqrt(sum)
                                                              : sum);
}

double reference_pair_cell(const gridpath_pair *pair, size_t row, size_t col) {
    spot at = {(long)row, (long)col};
    return distance(pair, at, divisor_of(pair, pair->x, at.row), divisor_of(pair, pair->y, at.col));
}

gridpath_status reference_store_pair(const gridpath_task *task, gridpath_task *stored) {
    const gridpath_pair *pair = task->cells;
    double *divisors = calloc(task->rows + task->cols, sizeof *divisors);
    void *cells = malloc(task->rows * task->cols * sizeof(double));
    gridpath_status status = divisors && cells ? GRIDPATH_OK : GRIDPATH_NO_MEMORY;
    for (size_t i = 0; status == GRIDPATH_OK && i < task->rows + task->cols; i++) {
        divisors[i] = i < task->rows ? divisor_of(pair, pair->x, (long)i)
                                     : divisor_of(pair, pair->y, (long)(i - task->rows));
        status = isfinite(divisors[i]) ? GRIDPATH_OK : GRIDPATH_INVALID;
    }
    for (size_t row = 0; status == GRIDPATH_OK && row < task->rows; row++)
        for (size_t col = 0; col < task->cols; col++) {
            double cell = distance(pair, (spot){(long)row, (long)col}, divisors[row],
                                   divisors[task->rows + col]);
            if (pair->type == GRIDPATH_F32)
                ((float *)cells)[row * task->cols + col] = (float)cell;
            else
                ((double *)cells)[row * task->cols + col] = cell;
        }
    free(divisors);
    if (status != GRIDPATH_OK) {
        free(cells);
        return status;
    }
    *stored =
        (gridpath_task){task->problem, task->goal, pair->type, cells, task->rows, task->cols, 0};
    return GRIDPATH_OK;
}
