/* Computes quantiles and confidence intervals, and decides whether a time has changed. */
#include "statistics.h"

#include <math.h>
#include <stdlib.h>

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double quantile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_doubles);
    double rank = fraction * (double)(count - 1), below = floor(rank);
    return values[(size_t)below] +
           (rank - below) * (values[(size_t)ceil(rank)] - values[(size_t)below]);
}

/* Returns the chance of exactly `heads` heads in `tosses` tosses of a fair coin. */
static double binomial(size_t heads, size_t tosses) {
    double k = (double)heads, n = (double)tosses;
    return exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * log(2));
}

interval median_interval(double *values, size_t count, double alpha) {
    interval result = {0, quantile(values, count, 0.5), INFINITY};
    /* Each value is below the true median with probability 1/2, so their count is binomial. */
    double missed = 0;
    for (size_t outside = 0; outside < count / 2; outside++) {
        missed += 2 * binomial(outside, count);
        if (missed > alpha)
            break;
        result.low = values[outside];
        result.high = values[count - 1 - outside];
    }
    return result;
}

interval ratio_of(interval numerator, interval denominator) {
    return (interval){numerator.low / denominator.high, numerator.middle / denominator.middle,
                      denominator.low > 0 ? numerator.high / denominator.low : INFINITY};
}

change classify(interval ratio, double threshold) {
    double limit = 1 + threshold;
    if (ratio.middle > limit && ratio.low > 1)
        return CHANGE_SLOWER;
    if (ratio.middle < 1 / limit && ratio.high < 1)
        return CHANGE_FASTER;
    return ratio.low >= 1 / limit && ratio.high <= limit ? CHANGE_SAME : CHANGE_UNSURE;
}

bool is_settled(interval ratio, double threshold) {
    double limit = 1 + threshold;
    return ratio.low > limit || ratio.high < 1 / limit || classify(ratio, threshold) == CHANGE_SAME;
}
