/* Times and ratios as text. Every ratio in a report is one of speeds, so higher is faster. */
#pragma once

#include "bench/results.h"

/* To three significant figures, as "1.25 ms" and "800 M". */
const char *duration(double seconds);
const char *rate(double per_second);

/* At least this many significant figures, and no exponent. */
const char *with_figures(int figures, double value);

/* The speed of `timed` as a multiple of that of `other`, with a 95% interval. */
interval speed_against(const sample_set *timed, const sample_set *other);

/* The same as a cell of a table, such as "3.10x". It is empty if `other` is NULL. */
const char *speed_cell(const sample_set *timed, const sample_set *other);

/* The least and the greatest of some ratios. It starts as {0}. */
typedef struct {
    double least, most;
    size_t count;
} ratio_span;

void add_to_span(ratio_span *self, double ratio);

/* "3.1 times as fast", or "1.2 to 3.1 times as fast". */
const char *times_as_fast(ratio_span span);

const char *change_name(change which);
