/* Builds the reports of `bench` and `compare` from their samples and verdicts. */
#include "reports.h"

#include "support/text.h"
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

static const char *duration(double seconds) {
    return scaled(seconds * 1e9, ARGV(" ns", " µs", " ms", " s"));
}

static const char *time_ratio(const sample_set *numerator, const sample_set *denominator) {
    return numerator && denominator
               ? scaled(time_quantile(numerator, 0.5) / time_quantile(denominator, 0.5), ARGV("x"))
               : "";
}

static section grid_section(const results *run, const sample_set *first, bool with_plot) {
    bool of_programs = ends_with(first->variant, PROGRAM_SUFFIX);
    const char *baseline_name = first->may_skip_cells             ? BASELINE_REFERENCE
                                : of_programs                     ? BASELINE_PROGRAM
                                : strstr(first->variant, "/path") ? BASELINE_PATH_KERNEL
                                                                  : BASELINE_KERNEL;
    const sample_set *baseline = find_samples(run, first, baseline_name),
                     *floor = find_samples(run, first, FLOOR_NAME);
    section part = {grid_name(first),
                    {.alignment = first->may_skip_cells || of_programs ? "lrrrr" : "lrrrrr"},
                    NULL};
    /* A row has only as many cells as the alignment has letters. */
    const char *versus = baseline ? format("vs %s", baseline_name) : "";
    bar_list bars = {0};
    TABLE_ROW(&part.rows, of_programs ? "program" : "kernel", "median", "spread", "cells/s", versus,
              "of read floor");
    for (const sample_set *each = first; each < run->all.items + run->all.count; each++) {
        if (!same_grid(each, first))
            continue;
        double median = time_quantile(each, 0.5);
        double spread = (time_quantile(each, 0.75) - time_quantile(each, 0.25)) / 2 / median;
        TABLE_ROW(&part.rows, each->kernel, duration(median),
                  each->samples.count < MIN_SAMPLES ? "unknown" : format("±%.1f%%", 100 * spread),
                  scaled((double)each->cells / median, ARGV("", " k", " M", " G")),
                  time_ratio(baseline, each), time_ratio(each, floor));
        if (baseline)
            APPEND(&bars,
                   (bar){each->kernel, each == baseline ? exactly(1)
                                                        : ratio_of(median_time(baseline, 0.025),
                                                                   median_time(each, 0.025))});
    }
    if (with_plot && bars.count)
        part.svg =
            plot_ratios(format("speed-up over %s, with 95%% intervals", baseline_name), &bars);
    free(bars.items);
    return part;
}

void report_results(const results *run, const report_paths *paths) {
    page report = {.title = "gridpath bench", .notes = run->notes, .context = run->context};
    if (paths->json)
        write_report(&report, paths->json, results_text(run, NULL));
    const sample_set *all = run->all.items;
    string_list plotted = {0};
    for (size_t i = 0; paths->html && i < run->all.count; i++) {
        const char *heading = format("%s %s, by size", all[i].problem, all[i].variant);
        bool is_baseline = is_floor(&all[i]) || strcmp(all[i].kernel, BASELINE_REFERENCE) == 0;
        if (is_baseline && !ends_with(all[i].variant, PROGRAM_SUFFIX) &&
            !list_has(&plotted, heading)) {
            APPEND(&plotted, heading);
            APPEND(&report.sections,
                   (section){.heading = heading, .svg = plot_scaling(run, &all[i])});
        }
    }
    free(plotted.items);
    for (size_t i = 0; i < run->all.count; i++)
        if (i == 0 || !same_grid(&all[i], &all[i - 1]))
            APPEND(&report.sections, grid_section(run, &all[i], paths->html));
    publish(&report, paths);
}

static const char *const change_names[] = {"unsure", "same", "faster", "slower"};

static const char *match_name(const matchup *match) {
    const char *was = match->old.times.kernel, *is = match->new.times.kernel;
    return was && is && strcmp(was, is) != 0 ? format("%s -> %s", was, is) : is ? is : was;
}

static const sample_set *either_side(const matchup *match) {
    return match->new.times.kernel ? &match->new.times : &match->old.times;
}

/* The verdicts with NEW's samples, so that the file can also be read as saved results. */
static const char *comparison_text(const comparison *self) {
    results new_side = {.context = self->context};
    json_t *list = json_array();
    FOR_EACH (match, &self->matches) {
        if (match->new.times.samples.count && !self->in_instructions)
            APPEND(&new_side.all, match->new.times);
        json_t *entry =
            json_pack("{s:s, s:s, s:s*, s:o*, s:s*}", "name",
                      printable(full_name(either_side(match))), "verdict",
                      match->gap == GAP_GONE ? "gone"
                      : match->gap           ? "not compared"
                                             : change_names[match->verdict],
                      "reason", match->remark, "on_unseen_grids",
                      match->new.on_twins ? json_true() : NULL, "old_fault", match->old_fault);
        if (!match->gap)
            json_object_update_new(
                entry,
                json_pack("{s:s, s:f, s:f, s:f, s:o*}", "unit",
                          self->in_instructions ? "instructions" : "s", "old", match->old_cost,
                          "new", match->new_cost, "ratio", match->ratio.middle, "interval",
                          isfinite(match->ratio.high)
                              ? json_pack("[f, f]", match->ratio.low, match->ratio.high)
                              : NULL));
        json_array_append_new(list, entry);
    }
    const char *text = results_text(&new_side, list);
    free(new_side.all.items);
    return text;
}

static const char *cost(const comparison *self, double value) {
    return self->in_instructions ? grouped((size_t)value) : duration(value);
}

void report_comparison(const comparison *self, const report_paths *paths) {
    page report = {.title = "gridpath compare",
                   .conclusion = self->conclusion,
                   .notes = self->notes,
                   .context = self->context};
    if (paths->json)
        write_report(&report, paths->json, comparison_text(self));
    const char *unit = self->in_instructions ? "instructions" : "time";
    section part = {format("%s against %s: %s per call", self->new_name, self->old_name, unit),
                    {.alignment = "llrrrrl"},
                    NULL};
    bar_list bars = {0};
    TABLE_ROW(&part.rows, "kernel", "grid", "old", "new", "new/old", "interval", "verdict");
    FOR_EACH (match, &self->matches) {
        const char *name = match_name(match), *where = grid_name(either_side(match));
        if (match->gap) {
            TABLE_ROW(&part.rows, name, where, "", "", "", "", match->remark);
            continue;
        }
        const char *range = self->in_instructions ? "exact"
                            : isfinite(match->ratio.high)
                                ? format("%.3f..%.3f", match->ratio.low, match->ratio.high)
                                : "too few samples";
        TABLE_ROW(&part.rows, name, where, cost(self, match->old_cost), cost(self, match->new_cost),
                  format("%.3f", match->ratio.middle), range,
                  format("%s%s%s%s", change_names[match->verdict],
                         match->new.on_twins ? " on unseen grids" : "",
                         match->old_fault ? ", but not gated; OLD: " : "",
                         match->old_fault ? match->old_fault : ""));
        APPEND(&bars, (bar){format("%s, %s", name, where), ratio_of(exactly(1), match->ratio)});
    }
    if (paths->html && bars.count)
        part.svg = plot_ratios("speed-up, with 99% intervals", &bars);
    free(bars.items);
    APPEND(&report.sections, part);
    publish(&report, paths);
}
