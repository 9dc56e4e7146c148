/* The report of `compare`: a table for each grid, and the sentence that states the result. */
#include "figures.h"
#include "reports.h"
#include "support/text.h"

#include <math.h>
#include <stdlib.h>

static const char *match_name(const matchup *match) {
    const char *was = match->old.times.kernel, *is = match->new.times.kernel;
    return was && is && strcmp(was, is) != 0 ? format("%s -> %s", was, is) : is ? is : was;
}

static const sample_set *either_side(const matchup *match) {
    return match->new.times.kernel ? &match->new.times : &match->old.times;
}

json_t *verdicts_json(const comparison *self) {
    json_t *list = json_array();
    FOR_EACH (match, &self->matches) {
        json_t *entry =
            json_pack("{s:s, s:s, s:s*, s:o*, s:s*}", "name",
                      printable(full_name(either_side(match))), "verdict",
                      match->gap == GAP_GONE ? "gone"
                      : match->gap           ? "not compared"
                                             : change_name(match->verdict),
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
    return list;
}

/* Returns the --json text. It includes NEW's samples, so that it also serves as saved results. */
static const char *comparison_text(const comparison *self) {
    results new_side = {.context = self->context};
    FOR_EACH (match, &self->matches)
        if (match->new.times.samples.count && !self->in_instructions)
            APPEND(&new_side.all, match->new.times);
    const char *text = results_text(&new_side, verdicts_json(self));
    free(new_side.all.items);
    return text;
}

static const char *cost(const comparison *self, double value) {
    return self->in_instructions ? grouped((size_t)value) : duration(value);
}

static void add_row(table *rows, const comparison *self, const matchup *match) {
    if (match->gap) {
        TABLE_ROW(rows, match_name(match), "", "", "", "", match->remark);
        return;
    }
    const interval speed = ratio_of(exactly(1), match->ratio);
    const char *range = self->in_instructions         ? "exact"
                        : isfinite(match->ratio.high) ? format("%s..%s", with_figures(3, speed.low),
                                                               with_figures(3, speed.high))
                                                      : "too few samples";
    TABLE_ROW(rows, match_name(match), cost(self, match->old_cost), cost(self, match->new_cost),
              format("%sx", with_figures(self->in_instructions ? 4 : 3, speed.middle)), range,
              format("%s%s%s%s", change_name(match->verdict),
                     match->new.on_twins ? " on unseen grids" : "",
                     match->old_fault ? ", but not gated; OLD: " : "",
                     match->old_fault ? match->old_fault : ""));
}

static section grid_section(const comparison *self, const sample_set *first, bool with_plot) {
    section part = {.heading = format("%s: %s per call", grid_name(first),
                                      self->in_instructions ? "instructions" : "time"),
                    .rows.alignment = "lrrrrl",
                    .verdict_column = 5};
    bar_list bars = {0};
    TABLE_ROW(&part.rows, "kernel", "old", "new", "speed-up", "interval", "verdict");
    FOR_EACH (match, &self->matches) {
        if (!same_grid(either_side(match), first))
            continue;
        add_row(&part.rows, self, match);
        if (!match->gap)
            APPEND(&bars, (bar){match_name(match), ratio_of(exactly(1), match->ratio)});
    }
    if (with_plot && bars.count)
        part.svg = plot_ratios("times as fast as the old side, with 99% intervals", &bars);
    free(bars.items);
    return part;
}

/* Returns the result as a sentence. If `compare` failed on speed, it quotes only the slowdowns. */
static const char *result_of(const comparison *self, exit_status status) {
    ratio_span all = {0}, slower = {0};
    size_t count[CHANGE_SLOWER + 1] = {0};
    FOR_EACH (match, &self->matches) {
        if (match->gap)
            continue;
        count[match->verdict]++;
        add_to_span(&all, 1 / match->ratio.middle);
        if (match->verdict == CHANGE_SLOWER && !match->old_fault)
            add_to_span(&slower, 1 / match->ratio.middle);
    }
    const char *new = self->new_name, *old = self->old_name;
    const char *measure = self->in_instructions ? ", counted in instructions" : "";
    if (status == EXIT_FINDING)
        return format("%s failed its check.", new);
    if (slower.count)
        return format("%s is only %s as %s%s%s.", new, times_as_fast(slower), old,
                      slower.count < all.count
                          ? format(" in %zu of %zu comparisons", slower.count, all.count)
                          : "",
                      measure);
    if (status == EXIT_SLOWER)
        return format("%s lacks a kernel that %s has, or no longer takes its grids.", new, old);
    if (!all.count)
        return format("NO SPEED WAS COMPARED between %s and %s.", new, old);
    if (count[CHANGE_SAME] == all.count)
        return format("%s is as fast as %s, to within %g%%%s.", new, old, self->threshold * 100,
                      measure);
    if (count[CHANGE_UNSURE] == all.count)
        return format("%s seems %s as %s, but the evidence is too weak for a verdict.", new,
                      times_as_fast(all), old);
    return format("%s is %s as %s%s.", new, times_as_fast(all), old, measure);
}

static void explain_columns(table *legend, const comparison *self) {
    TABLE_ROW(legend, "old, new",
              format("The %s of one call, in %s and in %s.",
                     self->in_instructions ? "instructions" : "median time", self->old_name,
                     self->new_name));
    TABLE_ROW(
        legend, "speed-up",
        "The new speed as a multiple of the old. 2x is twice as fast, and 0.5x half as fast.");
    TABLE_ROW(legend, "interval", "Where the true speed-up lies, with 99% confidence.");
    TABLE_ROW(
        legend, "verdict",
        "Faster or slower: the speed-up is beyond the threshold, and its interval excludes 1. "
        "Same: the whole interval is within the threshold. Otherwise it is unsure.");
}

void report_comparison(const comparison *self, exit_status status, const report_paths *paths) {
    page report = new_page("gridpath compare", status, self->notes, self->context);
    report.verdict = status == EXIT_PASSED ? "PASS" : status == EXIT_CANNOT ? "INCOMPLETE" : "FAIL";
    report.tally = self->tally;
    APPEND(&report.conclusion, result_of(self, status));
    if (paths->json)
        write_report(&report, paths->json, comparison_text(self));
    results sides = {0};
    FOR_EACH (match, &self->matches)
        APPEND(&sides.all, *either_side(match));
    const grid_list grids = grids_in_order(&sides);
    FOR_EACH (first, &grids)
        APPEND(&report.sections, grid_section(self, *first, paths->html));
    free(grids.items);
    free(sides.all.items);
    explain_columns(&report.legend, self);
    publish(&report, paths);
}
