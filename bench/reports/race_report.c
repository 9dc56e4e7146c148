/* The report of `bench`: a table for each grid, and the sentences that state the result. */
#include "figures.h"
#include "reports.h"

#include <stdlib.h>

static const char *baseline_name(const sample_set *of) {
    return of->may_skip_cells                       ? BASELINE_REFERENCE
           : ends_with(of->variant, PROGRAM_SUFFIX) ? BASELINE_PROGRAM
           : strstr(of->variant, "/path")           ? BASELINE_PATH_KERNEL
                                                    : BASELINE_KERNEL;
}

static bool is_named_as(const sample_set *self, const char *name) {
    return strcmp(self->kernel, name) == 0;
}

static bool is_baseline(const sample_set *self) {
    return !self->is_users && is_named_as(self, baseline_name(self));
}

static const char *marked_name(const sample_set *self) {
    return format("%s%s", self->kernel,
                  self->is_users      ? " (yours)"
                  : is_baseline(self) ? " (baseline)"
                                      : "");
}

static section grid_section(const results *run, const sample_set *first, bool with_plot) {
    bool of_programs = ends_with(first->variant, PROGRAM_SUFFIX);
    const sample_set *baseline = find_samples(run, first, baseline_name(first)),
                     *floor = find_samples(run, first, FLOOR_NAME);
    section part = {.heading = grid_name(first), .rows.alignment = floor ? "lrrrrr" : "lrrrr"};
    bar_list bars = {0};
    /* TABLE_ROW drops the last column if `alignment` has no letter for it. */
    TABLE_ROW(&part.rows, of_programs ? "program" : "kernel", "median", "spread", "cells/s",
              baseline ? format("vs %s", baseline->kernel) : "", "vs read floor");
    FOR_EACH (each, &run->all) {
        if (!same_grid(each, first))
            continue;
        double median = time_quantile(each, 0.5);
        double spread = (time_quantile(each, 0.75) - time_quantile(each, 0.25)) / 2 / median;
        TABLE_ROW(&part.rows, marked_name(each), duration(median),
                  each->samples.count < MIN_SAMPLES ? "unknown" : format("±%.1f%%", 100 * spread),
                  rate((double)each->cells / median), speed_cell(each, baseline),
                  speed_cell(each, floor));
        if (baseline)
            APPEND(&bars, (bar){marked_name(each), speed_against(each, baseline)});
    }
    if (with_plot && bars.count)
        part.svg = plot_ratios(
            format("times as fast as %s, with 95%% intervals", baseline_name(first)), &bars);
    free(bars.items);
    return part;
}

/* Builds a table of each kernel's fastest and slowest value of the parameter `name`, among the
 * benchmarks that differ from `first` only in that parameter. */
static section sweep_section(const results *run, const sample_set *first, const char *name,
                             bool with_plot) {
    section part = {.heading = format("%s: speed by %s", grid_name_without(first, name), name),
                    .rows.alignment = "lrrr"};
    TABLE_ROW(&part.rows, "kernel", format("fastest %s", name), format("slowest %s", name),
              "speed-up");
    FOR_EACH (own, &run->all) {
        if (!own->is_users || !same_grid(own, first))
            continue;
        const sample_set *fastest = own, *slowest = own;
        FOR_EACH (each, &run->all) {
            if (!is_named_as(each, own->kernel) || !same_but_for_param(each, first, name))
                continue;
            fastest = time_quantile(each, 0.5) < time_quantile(fastest, 0.5) ? each : fastest;
            slowest = time_quantile(each, 0.5) > time_quantile(slowest, 0.5) ? each : slowest;
        }
        TABLE_ROW(&part.rows, own->kernel, format("%.15g", param_in_name(fastest, name)),
                  format("%.15g", param_in_name(slowest, name)), speed_cell(fastest, slowest));
    }
    part.svg = with_plot ? plot_speeds(run, first, name) : NULL;
    return part;
}

static void add_sweeps(page *report, const results *run, bool with_plots) {
    FOR_EACH (name, &run->swept) {
        string_list done = {0};
        FOR_EACH (each, &run->all) {
            if (list_has(&done, grid_name_without(each, *name)))
                continue;
            APPEND(&done, grid_name_without(each, *name));
            APPEND(&report->sections, sweep_section(run, each, *name, with_plots));
        }
        free(done.items);
    }
}

static void add_grids(page *report, const results *run, bool with_plots) {
    const grid_list grids = grids_in_order(run);
    for (size_t i = 0; i < grids.count; i++) {
        const sample_set *each = grids.items[i];
        bool starts_sizes = (i == 0 || !same_but_for_size(grids.items[i - 1], each)) &&
                            i + 1 < grids.count && same_but_for_size(grids.items[i + 1], each);
        if (with_plots && starts_sizes && !ends_with(each->variant, PROGRAM_SUFFIX))
            APPEND(
                &report->sections,
                (section){.heading = format("%s %s: speed by size", each->problem, each->variant),
                          .svg = plot_speeds(run, first_like(run, each), NULL)});
        APPEND(&report->sections, grid_section(run, each, with_plots));
    }
    free(grids.items);
}

/* Returns a sentence on one kernel's speed, over all the grids on which it was timed. */
static const char *result_of(const results *run, const sample_set *first) {
    ratio_span over_baseline = {0}, of_best = {0};
    const char *baseline_words = NULL;
    FOR_EACH (each, &run->all) {
        if (!is_named_as(each, first->kernel))
            continue;
        const sample_set *baseline = find_samples(run, each, baseline_name(each)),
                         *best = find_samples(run, each, BEST_KERNEL);
        if (baseline && baseline != each) {
            const char *words = is_named_as(baseline, BASELINE_KERNEL) ? "the plain loop"
                                : is_named_as(baseline, BASELINE_PATH_KERNEL)
                                    ? "the scalar baseline"
                                    : baseline->kernel;
            baseline_words =
                !baseline_words || strcmp(words, baseline_words) == 0 ? words : "its baseline";
            add_to_span(&over_baseline, speed_against(each, baseline).middle);
        }
        if (best && each->is_users && !best->is_users)
            add_to_span(&of_best, speed_against(best, each).middle);
    }
    const char *name = first->is_users ? first->kernel : format("gridpath's %s", first->kernel);
    if (!over_baseline.count)
        return format("%s takes %s on %s.", first->kernel, duration(time_quantile(first, 0.5)),
                      grid_name(first));
    const char *text = format("%s is %s as %s%s", name, times_as_fast(over_baseline),
                              baseline_words, over_baseline.count > 1 ? " on these grids" : "");
    if (!of_best.count)
        return format("%s.", text);
    bool is_between = over_baseline.least > 1.2 && of_best.least > 1.2;
    return format("%s; gridpath's best is %s %s.", text, times_as_fast(of_best),
                  is_between ? "again" : format("as %s", name));
}

/* Returns a sentence that compares two user kernels, or NULL if they have no grid in common. */
static const char *race_between(const results *run, const char *name, const char *rival_name) {
    ratio_span over_rival = {0};
    FOR_EACH (each, &run->all) {
        const sample_set *rival = find_samples(run, each, rival_name);
        if (is_named_as(each, name) && rival)
            add_to_span(&over_rival, speed_against(each, rival).middle);
    }
    return over_rival.count ? format("%s is %s as %s.", name, times_as_fast(over_rival), rival_name)
                            : NULL;
}

/* Returns a kernel's rank of interest to the user, from 4 for the user's own down to 0. The
 * report's conclusion covers only the kernels of the highest rank present. */
static int interest(const sample_set *self) {
    return self->is_users                   ? 4
           : is_named_as(self, BEST_KERNEL) ? 3
           : is_floor(self)                 ? 0
           : is_baseline(self)              ? 1
                                            : 2;
}

static void conclude(page *report, const results *run) {
    if (report->status == EXIT_FINDING)
        APPEND(&report->conclusion, "A kernel or program failed its check, and so was not timed.");
    if (report->status == EXIT_CANNOT) {
        report->verdict = "INCOMPLETE";
        APPEND(&report->conclusion, "not everything was timed; the notes say why.");
    }
    int most = 1;
    FOR_EACH (each, &run->all)
        most = interest(each) > most ? interest(each) : most;
    /* If the run did not pass and no user's kernel (rank 4) was timed, state no speeds. */
    if (report->status != EXIT_PASSED && most < 4)
        return;
    string_list named = {0};
    FOR_EACH (each, &run->all) {
        if (interest(each) == most && !list_has(&named, each->kernel)) {
            APPEND(&named, each->kernel);
            APPEND(&report->conclusion, result_of(run, each));
        }
    }
    for (size_t i = 1; most == 4 && i < named.count; i++) {
        const char *result = race_between(run, named.items[i], named.items[0]);
        if (result)
            APPEND(&report->conclusion, result);
    }
    free(named.items);
}

static void explain_columns(table *legend, const results *run) {
    bool has_floor = false;
    FOR_EACH (each, &run->all)
        has_floor |= is_floor(each);
    TABLE_ROW(legend, "median", "The median time of one call.");
    TABLE_ROW(legend, "spread",
              "How much the time varied: half the interquartile range, as a share of the median.");
    TABLE_ROW(legend, "cells/s",
              "Cells solved per second; k is thousands, M millions and G billions.");
    TABLE_ROW(legend, format("vs %s", baseline_name(run->all.items)),
              "Speed as a multiple of the baseline's. 2x is twice as fast, and 0.5x half as fast.");
    if (has_floor)
        TABLE_ROW(legend, "vs read floor",
                  "Speed as a multiple of the read floor's, which only reads each cell once and "
                  "solves nothing. No kernel that reads its cells gets far above 1x.");
}

void report_results(const results *run, exit_status status, const report_paths *paths) {
    page report = new_page("gridpath bench", status, run->notes, run->context);
    if (paths->json)
        write_report(&report, paths->json, results_text(run, NULL));
    add_grids(&report, run, paths->html);
    add_sweeps(&report, run, paths->html);
    conclude(&report, run);
    explain_columns(&report.legend, run);
    publish(&report, paths);
}
