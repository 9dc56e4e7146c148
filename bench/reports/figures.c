/* Formats the times, rates and speed ratios that reports show. */
#include "figures.h"

#include "support/tools.h"

#include <math.h>
#include <stdlib.h>

/* Formats the value to three significant figures, in the first unit that keeps it below 1000. Each
 * unit is 1000 times the one before. */
static const char *scaled(double value, const char *const *units) {
    for (; value >= 999.5 && units[1]; units++)
        value /= 1000;
    return format("%.*f%s", value < 9.995 ? 2 : value < 99.95 ? 1 : 0, value, *units);
}

const char *duration(double seconds) {
    return scaled(seconds * 1e9, ARGV(" ns", " µs", " ms", " s"));
}

const char *rate(double per_second) {
    return scaled(per_second, ARGV("", " k", " M", " G"));
}

const char *with_figures(int figures, double value) {
    double rounded = strtod(format("%.*e", figures - 1, value), NULL);
    return format("%.*f", (int)fmin(fmax(figures - 1 - floor(log10(rounded)), 0), 12), value);
}

interval speed_against(const sample_set *timed, const sample_set *other) {
    return timed == other ? exactly(1)
                          : ratio_of(median_time(other, 0.025), median_time(timed, 0.025));
}

const char *speed_cell(const sample_set *timed, const sample_set *other) {
    return other ? format("%sx", with_figures(3, speed_against(timed, other).middle)) : "";
}

void add_to_span(ratio_span *self, double ratio) {
    self->least = self->count++ ? fmin(self->least, ratio) : ratio;
    self->most = fmax(self->most, ratio);
}

/* Formats a ratio to two significant figures, or three near 1, where two would hide changes. */
static const char *spoken(double ratio) {
    return with_figures(ratio > 0.95 && ratio < 1.2 ? 3 : 2, ratio);
}

const char *times_as_fast(ratio_span span) {
    const char *least = spoken(span.least), *most = spoken(span.most);
    return strcmp(least, most) == 0 ? format("%s times as fast", most)
                                    : format("%s to %s times as fast", least, most);
}

const char *change_name(change which) {
    static const char *const names[] = {"unsure", "same", "faster", "slower"};
    return names[which];
}
