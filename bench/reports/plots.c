/* Draws the plots of a report as SVG, with gnuplot. */
#include "reports.h"

#include "figures.h"
#include "gnuplot.h"

#include <math.h>
#include <stdlib.h>

static bool is_bounded(interval value) {
    return value.low > 0 && isfinite(value.high);
}

const char *plot_ratios(const char *axis_title, const bar_list *bars) {
    plot self;
    FILE *out = begin_plot(&self, 90 + 24 * bars->count);
    double least = 1, most = 1;
    FOR_EACH (each, bars) {
        least = fmin(least, is_bounded(each->value) ? each->value.low : each->value.middle);
        most = fmax(most, is_bounded(each->value) ? each->value.high : each->value.middle);
    }
    double margin = pow(fmax(most / least, 1.2), 0.14);
    fputs("$bars << END\n", out);
    for (size_t i = 0; i < bars->count; i++) {
        interval value = bars->items[i].value;
        bool has_ends = is_bounded(value);
        /* Draw an unbounded interval across the whole plot. */
        fprintf(out, "%zu %g %g %g %s %g\n", i, value.middle, has_ends ? value.low : least / margin,
                has_ends ? value.high : most * margin,
                placeholder(&self, format("%s%s", bars->items[i].label,
                                          has_ends ? "" : " (too few samples)")),
                has_ends ? value.high : value.middle);
    }
    fprintf(out,
            "END\nset lmargin %zu\nset xlabel '%s'\nset logscale x\nset xrange [%g:%g]\nset yrange "
            "[%g:-0.7]\n",
            self.longest * 7 / 8 + 4, axis_title, least / margin, most * margin,
            (double)bars->count - 0.3);
    fputs(most / least > 4
              ? "set xtics (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)\n"
              : "unset logscale x\n",
          out);
    fputs("unset key\nset arrow from 1, graph 0 to 1, graph 1 nohead linecolor '#666666'\n"
          "plot $bars using 2:1:3:4:ytic(5) with xerrorbars pointtype 7 pointsize 0.6 linewidth "
          "1.5 linecolor '#0072b2', "
          "'' using 6:1:(sprintf($2 < 99.5 ? '%.3gx' : '%.0fx', $2)) with labels left offset 1,0\n",
          out);
    return finish_plot(&self);
}

/* Returns whether `each` belongs on the same curve as `like`, in a plot of speed against size. The
 * long, thin grid that `bench` adds by default for two series is kept off a curve of square
 * grids. */
static bool is_alike(const sample_set *each, const sample_set *like) {
    bool is_unequal_among_squares =
        like->size.rows == like->size.cols && each->size.cols == UNEQUAL_RATIO * each->size.rows;
    return same_but_for_size(each, like) && !is_unequal_among_squares;
}

/* Returns the benchmark's x coordinate: its value of `param_name`, or its cell count if that is
 * NULL. Returns NAN if it does not belong on the same plot as `like`. */
static double place_of(const sample_set *each, const sample_set *like, const char *param_name) {
    if (param_name)
        return same_but_for_param(each, like, param_name) ? param_in_name(each, param_name)
                                                          : (double)NAN;
    return is_alike(each, like) ? (double)each->cells : (double)NAN;
}

const char *plot_speeds(const results *run, const sample_set *like, const char *param_name) {
    plot self;
    FILE *out = begin_plot(&self, 380);
    string_list kernels = {0};
    const char *lines = "";
    double least = INFINITY, most = -INFINITY;
    FOR_EACH (first, &run->all) {
        if (isnan(place_of(first, like, param_name)) || list_has(&kernels, first->kernel))
            continue;
        APPEND(&kernels, first->kernel);
        fprintf(out, "$line%zu << END\n", kernels.count);
        for (const sample_set *each = first; each < run->all.items + run->all.count; each++) {
            const double place = place_of(each, like, param_name);
            if (isnan(place) || strcmp(each->kernel, first->kernel) != 0)
                continue;
            fprintf(out, "%.15g %g\n", place, (double)each->cells / time_quantile(each, 0.5));
            least = fmin(least, place);
            most = fmax(most, place);
        }
        fputs("END\n", out);
        lines = format(
            "%s%s $line%zu using 1:2 smooth unique with linespoints linewidth 2 "
            "pointsize 0.6 %s title '%s'",
            lines, *lines ? "," : "", kernels.count,
            is_floor(first) ? "dashtype 2 linecolor 'black'" : "",
            placeholder(&self, format("%s%s", first->kernel, first->is_users ? " (yours)" : "")));
    }
    fputs(!param_name                      ? "set logscale x\nset format x '%.0s%c'\n"
          : least > 0 && most >= 8 * least ? "set logscale x 2\n"
                                           : "",
          out);
    fprintf(
        out,
        "set logscale y\nset format y '%%.0s%%c'\nset xlabel '%s'\nset ylabel 'cells per second'\n"
        "set rmargin %zu\nset key at graph 1.02, 1 left top Left reverse samplen 2\nplot%s\n",
        param_name ? placeholder(&self, param_name) : "cells in the grid", self.longest + 12,
        lines);
    free(kernels.items);
    return finish_plot(&self);
}

const char *plot_history(const history_line *line) {
    enum { MOST_LABELS = 30 };
    const size_t count = line->points.count, stride = 1 + (count - 1) / MOST_LABELS;
    plot self;
    FILE *out = begin_plot(&self, 380);
    const char *rows = "";
    double most = 1;
    fputs("set xtics () rotate by 60 right\n", out);
    for (size_t i = 0; i < count; i++) {
        const history_point *point = &line->points.items[i];
        const change step = point->step && !point->step->gap ? point->step->verdict : CHANGE_SAME;
        bool has_changed = step == CHANGE_FASTER || step == CHANGE_SLOWER;
        /* These labels hold only a commit hash or fixed text, never a user's text, so they are safe
         * to give to gnuplot without placeholder(). */
        if (i % stride == 0 || has_changed)
            fprintf(out, "set xtics add ('%s' %zu)\n", point->at->commit.short_hash, i);
        if (!point->timed) {
            fprintf(out, "set label '%s' at %zu, graph 0.03 rotate by 90 textcolor '#c62828'\n",
                    why_untimed(point), i);
            /* A blank line in the data makes gnuplot break the curve. */
            rows = ends_with(rows, "\n\n") ? rows : format("%s\n", rows);
            continue;
        }
        interval speed = speed_against(&point->timed->times, &line->first->times);
        speed = is_bounded(speed) ? speed : exactly(speed.middle);
        most = fmax(most, speed.high);
        rows = format("%s%zu %g %g %g\n", rows, i, speed.middle, speed.low, speed.high);
        if (has_changed)
            fprintf(out, "set label '%s' at %zu, %g center offset 0,1 front textcolor '%s'\n",
                    change_name(step), i, speed.high,
                    step == CHANGE_FASTER ? "#2e7d32" : "#c62828");
    }
    fprintf(out,
            "$speeds << END\n%sEND\nunset key\nset xrange [-0.5:%g]\nset yrange [0:%g]\n"
            "set ylabel 'times as fast as the first commit'\n"
            "plot $speeds with yerrorlines pointtype 7 pointsize 0.6 linewidth 1.5 linecolor "
            "'#0072b2'\n",
            rows, (double)count - 0.5, most * 1.15);
    return finish_plot(&self);
}
