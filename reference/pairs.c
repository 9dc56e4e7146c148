/* Computes the distances between two series one at a time, straight from the definitions. Each
 * operation is done in double and rounded to the values' type. A double has over twice a float's
 * digits, so this gives the same result as float arithmetic. */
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

/* How to normalise a frame, for the cosine metric. */
typedef struct {
    double scale, norm; /* a normalised value is value * scale / norm */
    double with_itself; /* the sum of the squares of the normalised values */
} direction;

static double unit_value(const gridpath_pair *pair, double value, direction frame) {
    return rounded(pair, rounded(pair, value * frame.scale) / frame.norm);
}

static double sum_of_squares(const gridpath_pair *pair, const void *series, long frame,
                             direction divided) {
    double sum = 0;
    for (size_t k = 0; k < pair->dims; k++) {
        double value = unit_value(pair, value_in(pair, series, frame, k), divided);
        sum = rounded(pair, sum + rounded(pair, value * value));
    }
    return sum;
}

static direction direction_of(const gridpath_pair *pair, const void *series, long frame) {
    const bool is_float = pair->type == GRIDPATH_F32;
    direction found = {.scale = 1, .norm = 1};
    if (pair->metric != GRIDPATH_COSINE)
        return found;
    double squares = sum_of_squares(pair, series, frame, found);
    if (isinf(squares))
        found.scale = is_float ? 0x1p-100 : 0x1p-600;
    if (squares < (is_float ? 0x1p-80 : 0x1p-800))
        found.scale = is_float ? 0x1p100 : 0x1p600;
    if (found.scale != 1)
        squares = sum_of_squares(pair, series, frame, found);
    found.norm = squares == 0 ? 1 : rounded(pair, sqrt(squares));
    found.with_itself = sum_of_squares(pair, series, frame, found);
    return found;
}

static double distance(const gridpath_pair *pair, spot at, direction of_x, direction of_y) {
    double sum = 0;
    for (size_t k = 0; k < pair->dims; k++) {
        double x = value_in(pair, pair->x, at.row, k), y = value_in(pair, pair->y, at.col, k);
        double gap = fabs(rounded(pair, x - y));
        double term = pair->metric == GRIDPATH_COSINE
                          ? unit_value(pair, x, of_x) * unit_value(pair, y, of_y)
                      : pair->metric == GRIDPATH_CITYBLOCK ? gap
                                                           : gap * gap;
        sum = rounded(pair, sum + rounded(pair, term));
    }
    if (pair->metric != GRIDPATH_COSINE)
        return rounded(pair, pair->metric == GRIDPATH_EUCLIDEAN ? sqrt(sum) : sum);
    bool are_alike = sum >= 1 || (sum >= of_x.with_itself && sum >= of_y.with_itself);
    return are_alike ? 0 : rounded(pair, 1 - sum);
}

double reference_pair_cell(const gridpath_pair *pair, size_t row, size_t col) {
    spot at = {(long)row, (long)col};
    return distance(pair, at, direction_of(pair, pair->x, at.row),
                    direction_of(pair, pair->y, at.col));
}

gridpath_status reference_store_pair(const gridpath_task *task, gridpath_task *stored) {
    const gridpath_pair *pair = task->cells;
    direction *frames = calloc(task->rows + task->cols, sizeof *frames);
    void *cells = malloc(task->rows * task->cols * sizeof(double));
    gridpath_status status = frames && cells ? GRIDPATH_OK : GRIDPATH_NO_MEMORY;
    for (size_t i = 0; status == GRIDPATH_OK && i < task->rows + task->cols; i++) {
        const void *series = i < task->rows ? pair->x : pair->y;
        long frame = (long)(i < task->rows ? i : i - task->rows);
        frames[i] = direction_of(pair, series, frame);
        for (size_t k = 0; k < pair->dims; k++)
            status = isfinite(value_in(pair, series, frame, k)) ? status : GRIDPATH_INVALID;
    }
    for (size_t row = 0; status == GRIDPATH_OK && row < task->rows; row++)
        for (size_t col = 0; col < task->cols; col++) {
            double cell =
                distance(pair, (spot){(long)row, (long)col}, frames[row], frames[task->rows + col]);
            if (pair->type == GRIDPATH_F32)
                ((float *)cells)[row * task->cols + col] = (float)cell;
            else
                ((double *)cells)[row * task->cols + col] = cell;
        }
    free(frames);
    if (status != GRIDPATH_OK) {
        free(cells);
        return status;
    }
    *stored =
        (gridpath_task){task->problem, task->goal, pair->type, cells, task->rows, task->cols, 0};
    return GRIDPATH_OK;
}
