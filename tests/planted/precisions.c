/* Right kernels whose totals differ from their references' by rounding alone, and one that is wrong
 * by more. Those of grids add up the first column and the last row. */
#include <gridpath.h>

#define SUMMING(name, cell_type, sum_type, field)                                                  \
    static gridpath_status name(const gridpath_task *task, gridpath_answer *answer, void *state) { \
        (void)state;                                                                               \
        sum_type sum = 0;                                                                          \
        for (size_t i = 0; i < task->rows + task->cols - 1; i++) {                                 \
            size_t row = i < task->rows ? i : task->rows - 1;                                      \
            sum += (sum_type)((const cell_type *)task->cells)[row * task->stride + i - row];       \
        }                                                                                          \
        answer->field = sum;                                                                       \
        return GRIDPATH_OK;                                                                        \
    }

SUMMING(whole, int32_t, int64_t, total)
SUMMING(wraps, int32_t, int16_t, total)
SUMMING(single, float, float, real_total)
SUMMING(widened, float, double, real_total)

/* Its terms have both signs, so large sums may cancel to a small total. */
#define SCORING(name, sum_type)                                                                    \
    static gridpath_status name(const gridpath_task *task, gridpath_answer *answer, void *state) { \
        (void)state;                                                                               \
        const gridpath_pair *pair = task->cells;                                                   \
        const float *x = pair->x, *y = pair->y;                                                    \
        sum_type sum = 0;                                                                          \
        for (size_t i = 0; i < task->rows; i++)                                                    \
            sum += (x[i] - y[0]) * (x[i] - y[0]);                                                  \
        for (size_t i = task->rows; i-- > 0;)                                                      \
            sum -= (x[i] - y[task->cols - 1]) * (x[i] - y[task->cols - 1]);                        \
        answer->real_total = sum;                                                                  \
        return GRIDPATH_OK;                                                                        \
    }

SCORING(cancels, float)
SCORING(cancels_widened, double)

/* clang-format off */
#define ENTRY(function, ...)                                                                       \
    {.name = #function, .problem = GRIDPATH_CUSTOM, .solve = (function), __VA_ARGS__}
/* clang-format on */
GRIDPATH_KERNELS(ENTRY(whole, .type = GRIDPATH_I32, .max_side = 300),
                 ENTRY(wraps, .type = GRIDPATH_I32, .max_side = 300),
                 ENTRY(single, .type = GRIDPATH_F32, .max_side = 300),
                 ENTRY(widened, .type = GRIDPATH_F32, .max_side = 300),
                 ENTRY(cancels, .type = GRIDPATH_F32, .max_dims = 1, .max_side = 2000),
                 ENTRY(cancels_widened, .type = GRIDPATH_F32, .max_dims = 1, .max_side = 2000))
