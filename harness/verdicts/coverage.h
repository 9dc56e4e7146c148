/* What one kernel or program has met without a fault. It decides whether a run proves anything, and
 * is what a pass then reports. It holds no pointers, since the fuzzer keeps it in a mapped file. */
#pragma once

#include "verdict.h"

typedef struct {
    size_t passed, paths_checked;
    size_t declined; /* by the code under test */
    size_t left_out; /* as too slow for the code under test */

    /* Of the inputs that were judged. */
    shape most;                /* the most rows, and the most columns */
    size_t most_cells, square; /* `square` is the greatest shorter side */
    value_range values;
    size_t banded, unbanded;                                        /* counts of grids */
    count_range radii;                                              /* of the banded ones */
    count_range dims;                                               /* of pairs' frames */
    double least_params[MOST_PARAMS], greatest_params[MOST_PARAMS]; /* in the domain's order */
    uint64_t first_answer;
    bool answers_vary;

    /* Of the inputs that had no right answer. */
    size_t only_run;
    shape largest_run;
    shape too_slow_from; /* the smallest on which it ran out of time, or zeros */
    enum { LACKS_NOTHING, LACKS_TIME, LACKS_MEMORY } lacks_giant; /* why that pair was not run */
} coverage;

void count_input(coverage *self, const task_domain *domain, const trial *input,
                 const verdict *outcome);
void add_coverage(coverage *sum, const coverage *more);

/* For a run on inputs that we generated: whether too few were judged, while more were not. */
bool has_judged_too_few(const coverage *self, const oracle *judge);

/* For such a run: whether every right answer was the same, although the inputs differed. */
bool has_one_answer(const coverage *self, const task_domain *domain);
