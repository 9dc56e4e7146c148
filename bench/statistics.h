/* Medians and their intervals. Timings have long tails, so nothing here assumes a distribution. */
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

/* The median, with a confidence interval that misses the true median with a chance of at most
 * `alpha`. If there are too few values for that, the ends are 0 and infinity. */
interval median_interval(double *values, size_t count, double alpha);

/* The ratio of two medians that were measured independently. Its interval misses the true ratio
 * only if one of the two given intervals misses. */
interval ratio_of(interval numerator, interval denominator);

typedef enum { CHANGE_UNSURE, CHANGE_SAME, CHANGE_FASTER, CHANGE_SLOWER } change;

/* `ratio` is new time over old; `threshold` is a fraction, as 0.05. */
change classify(interval ratio, double threshold);

/* Whether the whole interval has one verdict, so that more samples could hardly change it. */
bool is_settled(interval ratio, double threshold);
