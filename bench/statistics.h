/* Medians and their intervals. Timings have long tails, so nothing here assumes a distribution. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double low, middle, high;
} interval;

/* These sort the values, of which there is at least one. */
double quantile(double *values, size_t count, double fraction);

/* The median, between two of the values that enclose the true one but for a chance of `alpha`.
 * With too few values for that, the ends are 0 and infinity. */
interval median_interval(double *values, size_t count, double alpha);

/* For two sets that were not measured in pairs. It fails only if either median's interval does. */
interval ratio_of(interval numerator, interval denominator);

typedef enum { CHANGE_UNSURE, CHANGE_SAME, CHANGE_FASTER, CHANGE_SLOWER } change;

/* `ratio` is new time over old; `threshold` is a fraction, as 0.05. */
change classify(interval ratio, double threshold);

/* Whether the whole interval has one verdict, so that more samples could hardly change it. */
bool is_settled(interval ratio, double threshold);
