/* Medians and confidence intervals. Timings have long tails, so no distribution is assumed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double low, middle, high;
} interval;

static inline interval exactly(double value) {
    return (interval){value, value, value};
}

/* quantile and median_interval sort `values` in place. `count` must be at least 1. */
double quantile(double *values, size_t count, double fraction);

/* Returns the median, with a confidence interval that misses the true median with probability at
 * most `alpha`. If there are too few values for that, the interval is 0 to infinity. */
interval median_interval(double *values, size_t count, double alpha);

/* Divides two independently measured medians. The resulting interval contains the true ratio
 * whenever both given intervals contain their true values. */
interval ratio_of(interval numerator, interval denominator);

typedef enum { CHANGE_UNSURE, CHANGE_SAME, CHANGE_FASTER, CHANGE_SLOWER } change;

/* Returns the verdict for `ratio`, new time over old. `threshold` is a fraction, such as 0.05. */
change classify(interval ratio, double threshold);

/* Returns whether the whole interval gives the same verdict, so that no more samples are needed. */
bool is_settled(interval ratio, double threshold);
