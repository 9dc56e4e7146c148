/* Formats times and ratios. Every ratio in a report compares speeds, so higher means faster. */
#pragma once

#include "bench/results.h"

/* These format a value to three significant figures, as in "1.25 ms" and "800 M". */
const char *duration(double seconds);
const char *rate(double per_second);

/* Formats a value with at least `figures` significant figures, and no exponent. */
const char *with_figures(int figures, double value);

/* Returns the speed of `timed` as a multiple of the speed of `other`, with a 95% interval. */
interval speed_against(const sample_set *timed, const sample_set *other);

/* Formats speed_against for a table, as in "3.10x". Returns "" if `other` is NULL. */
const char *speed_cell(const sample_set *timed, const sample_set *other);

/* The minimum and maximum of a set of ratios. Initialise it to {0}. */
typedef struct {
    double least, most;
    size_t count;
} ratio_span;

void add_to_span(ratio_span *self, double ratio);

/* Returns text such as "3.1 times as fast", or "1.2 to 3.1 times as fast". */
const char *times_as_fast(ratio_span span);

const char *change_name(change which);
