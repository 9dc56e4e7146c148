/* edlib's edit distance, with its cutoff and its CIGAR. It needs libedlib-dev. Try:
 * LDLIBS=-ledlib gridpath check edlib_cigar.c */
#include <edlib.h>
#include <gridpath.h>
#include <stdlib.h>

static int cutoff, free_start, free_end;

static gridpath_status edlib(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    if (free_start && !free_end)
        return GRIDPATH_UNSUPPORTED; /* edlib has no mode for this */
    const EdlibAlignMode mode = free_start ? EDLIB_MODE_HW
                                : free_end ? EDLIB_MODE_SHW
                                           : EDLIB_MODE_NW;
    const EdlibAlignConfig config = {cutoff, mode,
                                     .task = answer->path ? EDLIB_TASK_PATH : EDLIB_TASK_DISTANCE};
    EdlibAlignResult found = edlibAlign(pair->x, (int)task->rows, pair->y, (int)task->cols, config);
    answer->total = found.editDistance < 0 ? cutoff + 1 : found.editDistance;
    gridpath_start_path(answer, 0, found.alignment ? (size_t)found.startLocations[0] : 0);
    for (int i = 0; found.alignment && i < found.alignmentLength; i++)
        gridpath_add_steps(answer, "=IDX"[found.alignment[i]], 1);
    answer->length = found.alignment ? answer->length : 0; /* past the cutoff, no path is needed */
    edlibFreeAlignResult(found);
    return GRIDPATH_OK;
}

/* With an empty sequence, edlib ignores the cutoff and gives no alignment, so min_side is 1. */
GRIDPATH_KERNELS({.name = "edlib",
                  .problem = GRIDPATH_LEVENSHTEIN,
                  .solve = edlib,
                  .min_side = 1,
                  .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH,
                  .params = {GRIDPATH_PARAM(cutoff, 0, 100000, 100000),
                             GRIDPATH_PARAM(free_start, 0, 1, 0),
                             GRIDPATH_PARAM(free_end, 0, 1, 0)}})
