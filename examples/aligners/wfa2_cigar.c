/* WFA2's global alignment with affine gaps, and its CIGAR. It needs libwfa2-dev. Try:
 * CFLAGS=-I/usr/include/wfa2lib LDLIBS=-lwfa2 gridpath check wfa2_cigar.c */
#include <gridpath.h>
#include <stdbool.h> /* WFA2's headers need these three first */
#include <stdio.h>
#include <time.h>

#include <wavefront/wavefront_align.h>

static int match, mismatch, gap_open, gap_extend;

static gridpath_status wfa2(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    wavefront_aligner_attr_t options = wavefront_aligner_attr_default;
    options.affine_penalties = (affine_penalties_t){-match, mismatch, gap_open, gap_extend};
    options.heuristic.strategy = wf_heuristic_none; /* the default may miss the best score */
    wavefront_aligner_t *aligner = wavefront_aligner_new(&options);
    /* WFA2 calls its two sequences the pattern and the text. An I in its CIGAR consumes a symbol of
     * the text, and gridpath expects I to consume one of x. So x is the text. */
    wavefront_align(aligner, pair->y, (int)task->cols, pair->x, (int)task->rows);
    answer->total = aligner->cigar->score;
    gridpath_start_path(answer, 0, 0);
    for (int i = aligner->cigar->begin_offset; i < aligner->cigar->end_offset; i++)
        gridpath_add_steps(answer, aligner->cigar->operations[i], 1);
    wavefront_aligner_delete(aligner);
    return GRIDPATH_OK;
}

/* WFA2 exits if mismatch or gap_extend is 0, so their ranges start at 1. It is designed for
 * penalties, with no reward for a match, so match is fixed at 0. */
GRIDPATH_KERNELS({.name = "wfa2",
                  .problem = GRIDPATH_NEEDLEMAN_WUNSCH,
                  .solve = wfa2,
                  .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH,
                  .max_side = 1000,
                  .params = {GRIDPATH_PARAM(match, 0, 0, 0), GRIDPATH_PARAM(mismatch, 1, 12, 4),
                             GRIDPATH_PARAM(gap_open, 0, 12, 4),
                             GRIDPATH_PARAM(gap_extend, 1, 6, 2)}})
