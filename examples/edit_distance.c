/* edlib's edit distance, checked against a simple implementation. It needs libedlib-dev. Try:
 * LDLIBS=-ledlib gridpath check --load edit_distance.c --reference edit_distance.c:plain */
#include <edlib.h>
#include <gridpath.h>
#include <stdlib.h>

static gridpath_status plain(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    const uint8_t *x = pair->x, *y = pair->y;
    int *edits = calloc(task->cols + 1, sizeof *edits);
    if (!edits)
        return GRIDPATH_NO_MEMORY;
    for (size_t j = 0; j <= task->cols; j++)
        edits[j] = (int)j;
    for (size_t i = 0; i < task->rows; i++) {
        int diagonal = edits[0]++;
        for (size_t j = 0; j < task->cols; j++) {
            int replaced = diagonal + (x[i] != y[j]);
            diagonal = edits[j + 1];
            int skipped = 1 + (diagonal < edits[j] ? diagonal : edits[j]);
            edits[j + 1] = replaced < skipped ? replaced : skipped;
        }
    }
    answer->total = edits[task->cols];
    free(edits);
    return GRIDPATH_OK;
}

static gridpath_status edlib(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    EdlibAlignResult result =
        edlibAlign(pair->x, (int)task->rows, pair->y, (int)task->cols, edlibDefaultAlignConfig());
    answer->total = result.editDistance;
    edlibFreeAlignResult(result);
    return GRIDPATH_OK;
}

GRIDPATH_KERNELS({.name = "edlib", .problem = GRIDPATH_CUSTOM, .solve = edlib, .max_dims = 1},
                 {.name = "plain", .problem = GRIDPATH_CUSTOM, .solve = plain, .max_dims = 1})
