/* Plots, drawn by gnuplot, as SVG text for a page. */
#pragma once

#include "bench/results.h"

typedef struct {
    const char *label;
    interval value;
} bar;

typedef LIST_OF(bar) bar_list;

/* A point with its interval for each bar, on a logarithmic axis with a line at 1. */
const char *plot_ratios(const char *axis_title, const bar_list *bars);

/* Cells per second against size, with a line for each kernel that has `like`'s problem and variant.
 */
const char *plot_scaling(const results *run, const sample_set *like);
