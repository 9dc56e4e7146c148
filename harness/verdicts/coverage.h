/* A summary of the inputs that one kernel or program has passed. It decides whether enough was
 * tested, and supplies the figures in the PASS message. It holds no pointers, since the fuzzer
 * keeps it in a memory-mapped file. */
#pragma once

#include "verdict.h"

typedef struct {
    size_t passed, paths_checked;
    size_t declined; /* inputs that the code under test refused to answer */
    size_t left_out; /* inputs skipped as too slow for the code under test */

    /* The next fields describe the inputs whose answers were checked. */
    shape most; /* the most rows, and the most columns */
    /* The most cells in any grid, and the largest min(rows, cols) of any grid. */
    size_t most_cells, square;
    value_range values;
    size_t banded, unbanded; /* the number of grids with and without a band */
    count_range radii;       /* the range of band radii */
    count_range dims;        /* for pairs of series, the fewest and most numbers in one element */
    /* The least and greatest value tried for each of the kernel's parameters, in the order of
     * task_domain.params. */
    double least_params[MOST_PARAMS], greatest_params[MOST_PARAMS];
    uint64_t first_answer; /* a hash of the first expected answer, to tell if later ones differ */
    bool answers_vary;

    /* The next fields describe the inputs that the reference could not answer. They were run only
     * to see that nothing crashes. */
    size_t only_run;
    shape largest_run;
    shape too_slow_from; /* the smallest input that timed out, or zeros */
    /* One test uses two series so long that their grid has more cells than an int can count (see
     * GIANT_SIDE). This says why that test was skipped, or is LACKS_NOTHING. */
    enum { LACKS_NOTHING, LACKS_TIME, LACKS_MEMORY } lacks_giant;
} coverage;

void count_input(coverage *self, const task_domain *domain, const trial *input,
                 const verdict *outcome);
void add_coverage(coverage *sum, const coverage *more);

/* Whether a run on generated inputs proves too little: few were checked, and more were skipped. */
bool has_judged_too_few(const coverage *self, const oracle *judge);

/* Whether a run on varied generated inputs always had the same expected answer, and so proves
 * little. */
bool has_one_answer(const coverage *self, const task_domain *domain);
