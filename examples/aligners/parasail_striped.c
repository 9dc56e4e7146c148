/* parasail's striped Smith-Waterman kernel, with 16-bit lanes. It needs libparasail-dev. Try:
 * LDLIBS=-lparasail gridpath check parasail_striped.c
 *
 * The entry `striped` passes. `any_gap_open` is the same function with gap_open allowed to be 0,
 * and there gridpath finds a real fault of parasail 2.6. */
#include <gridpath.h>
#include <parasail.h>

static int match, mismatch, gap_open, gap_extend;

static gridpath_status striped(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    parasail_matrix_t *scores = parasail_matrix_create("ACGT", match, -mismatch);
    /* parasail's "open" is the cost of a gap's first symbol. */
    parasail_result_t *result =
        parasail_sw_striped_16(pair->x, (int)task->rows, pair->y, (int)task->cols,
                               gap_open + gap_extend, gap_extend, scores);
    const int is_saturated = parasail_result_is_saturated(result);
    answer->total = parasail_result_get_score(result);
    parasail_result_free(result);
    parasail_matrix_free(scores);
    return is_saturated ? GRIDPATH_UNSUPPORTED : GRIDPATH_OK;
}

/* parasail refuses empty sequences, so min_side is 1. */
/* clang-format off */
#define ENTRY(its_name, least_gap_open)                                                            \
    {.name = (its_name), .problem = GRIDPATH_SMITH_WATERMAN, .solve = striped, .min_side = 1,      \
     .params = {GRIDPATH_PARAM(match, 1, 20, 2), GRIDPATH_PARAM(mismatch, 1, 20, 4),               \
                GRIDPATH_PARAM(gap_open, least_gap_open, 20, 4), GRIDPATH_PARAM(gap_extend, 1, 10, 2)}}
/* clang-format on */

GRIDPATH_KERNELS(ENTRY("striped", 1), ENTRY("any_gap_open", 0))
