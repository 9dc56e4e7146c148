/* parasail's scalar kernels, as a second opinion on our references for alignment. */
#include <gridpath.h>
#include <parasail.h>

static int match, mismatch, gap_open, gap_extend, free_start, free_end;

static gridpath_status scalar(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    const int is_local = task->problem == GRIDPATH_SMITH_WATERMAN;
    /* sg_de never leaves all of y free, which can be the best choice. */
    if (!is_local && free_end && !free_start)
        return GRIDPATH_UNSUPPORTED;
    parasail_function_t *align = is_local     ? parasail_sw
                                 : free_end   ? parasail_sg_dx
                                 : free_start ? parasail_sg_db
                                              : parasail_nw;
    parasail_matrix_t *scores = parasail_matrix_create("ACGT", match, -mismatch);
    parasail_result_t *result = align(pair->x, (int)task->rows, pair->y, (int)task->cols,
                                      gap_open + gap_extend, gap_extend, scores);
    answer->total = parasail_result_get_score(result);
    parasail_result_free(result);
    parasail_matrix_free(scores);
    return GRIDPATH_OK;
}

#define SCORES                                                                                     \
    GRIDPATH_PARAM(match, 0, 50, 2), GRIDPATH_PARAM(mismatch, 0, 50, 4),                           \
        GRIDPATH_PARAM(gap_open, 0, 50, 4), GRIDPATH_PARAM(gap_extend, 0, 50, 2)

GRIDPATH_KERNELS({.name = "global",
                  .problem = GRIDPATH_NEEDLEMAN_WUNSCH,
                  .solve = scalar,
                  .min_side = 1,
                  .max_side = 300,
                  .params = {SCORES, GRIDPATH_PARAM(free_start, 0, 1, 0),
                             GRIDPATH_PARAM(free_end, 0, 1, 0)}},
                 {.name = "local",
                  .problem = GRIDPATH_SMITH_WATERMAN,
                  .solve = scalar,
                  .min_side = 1,
                  .max_side = 300,
                  .params = {SCORES}})
