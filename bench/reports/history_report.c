/* The report of `bench --history`: speed by commit, and the commits at which it changed. */
#include "figures.h"
#include "reports.h"
#include "support/text.h"

static bool is_change(const matchup *step) {
    return step && !step->gap && (step->verdict == CHANGE_FASTER || step->verdict == CHANGE_SLOWER);
}

static const char *change_cell(const history_point *point) {
    const matchup *step = point->step;
    if (!point->timed)
        return why_untimed(point);
    if (is_change(step))
        return format("%s, %sx", change_name(step->verdict),
                      with_figures(3, 1 / step->ratio.middle));
    return !step ? "" : change_name(step->gap ? CHANGE_UNSURE : step->verdict);
}

static const char *line_name(const history_line *line) {
    return format("%s on %s", line->last->tested->entry.name, grid_name(&line->last->times));
}

static section line_section(const history_line *line, bool with_plot) {
    section part = {.heading = line_name(line),
                    .rows.alignment = "lrrll",
                    .svg = with_plot ? plot_history(line) : NULL,
                    .verdict_column = 3};
    TABLE_ROW(&part.rows, "commit", "median", "vs first", "change", "subject");
    FOR_EACH (point, &line->points) {
        const sample_set *times = point->timed ? &point->timed->times : NULL;
        TABLE_ROW(&part.rows, point->at->commit.short_hash,
                  times ? duration(time_quantile(times, 0.5)) : "",
                  times ? speed_cell(times, &line->first->times) : "", change_cell(point),
                  point->at->commit.subject);
    }
    return part;
}

/* Adds a sentence if any benchmark's speed changed at commit `index`, and returns true if so. */
static bool name_change(string_list *sentences, const history *self, size_t index) {
    const history_line *changed = NULL;
    ratio_span span = {0};
    bool follows_gap = false;
    FOR_EACH (line, &self->lines) {
        const history_point *point = &line->points.items[index];
        if (!is_change(point->step))
            continue;
        add_to_span(&span, 1 / point->step->ratio.middle);
        follows_gap |= !point[-1].timed;
        changed = line;
    }
    if (!changed)
        return false;
    const git_commit *commit = &self->versions.items[index].commit;
    const char *where = span.count == self->lines.count ? ""
                        : span.count == 1
                            ? format(" (%s)", line_name(changed))
                            : format(" in %zu of %zu tables", span.count, self->lines.count);
    APPEND(sentences,
           format("Speed changed at %s \"%s\"%s: it is %s as before%s.", commit->short_hash,
                  commit->subject, follows_gap ? ", or at an untimed commit just before it" : "",
                  times_as_fast(span), where));
    return true;
}

static void name_changes(string_list *sentences, const history *self) {
    size_t changes = 0, unsure = 0;
    for (size_t i = 0; i < self->versions.count; i++)
        changes += name_change(sentences, self, i);
    FOR_EACH (step, &self->steps.matches)
        unsure += step->gap || step->verdict == CHANGE_UNSURE;
    if (unsure)
        APPEND(sentences, format("%zu of %zu steps between commits are too noisy for a verdict.",
                                 unsure, self->steps.matches.count));
    else if (!changes && self->steps.matches.count)
        APPEND(sentences, format("No single commit changed the speed by more than %g%%.",
                                 self->steps.threshold * 100));
}

/* Adds a sentence that compares the kernel's last timed commit with its first, over all grids. */
static void state_overall(string_list *sentences, const history *self, const history_line *of) {
    const char *first = of->first->times.kernel, *last = of->last->times.kernel;
    ratio_span span = {0};
    FOR_EACH (line, &self->lines)
        if (line->first->tested == of->first->tested && line->last->tested == of->last->tested)
            add_to_span(&span, speed_against(&line->last->times, &line->first->times).middle);
    if (of->first == of->last)
        add_once(sentences, "%s has no other commit to be compared with.", last);
    else
        add_once(sentences, "%s is %s as %s.", last, times_as_fast(span), first);
}

static void conclude(page *report, const history *self) {
    const version *newest = &self->versions.items[self->versions.count - 1];
    if (report->status != EXIT_PASSED) {
        report->verdict = newest->is_wrong ? "FAIL" : "INCOMPLETE";
        APPEND(&report->conclusion,
               newest->trouble
                   ? format("the last commit, %s, %s: %s.", newest->commit.short_hash,
                            newest->is_wrong ? "is wrong" : "was not timed", newest->trouble)
                   : "not everything was timed; the notes say why.");
    }
    name_changes(&report->conclusion, self);
    FOR_EACH (line, &self->lines)
        state_overall(&report->conclusion, self, line);
}

static const char *history_text(const history *self, const results *run) {
    json_t *commits = json_array();
    FOR_EACH (each, &self->versions)
        json_array_append_new(
            commits, json_pack("{s:s, s:s, s:s, s:b, s:s*}", "commit", each->commit.hash, "short",
                               each->commit.short_hash, "subject", printable(each->commit.subject),
                               "wrong", each->is_wrong, "reason", each->trouble));
    json_object_set_new(run->context, "history", commits);
    return results_text(run, verdicts_json(&self->steps));
}

void report_history(const history *self, const results *run, exit_status status,
                    const report_paths *paths) {
    page report =
        new_page(format("gridpath bench, over %s", self->range), status, run->notes, run->context);
    if (paths->json)
        write_report(&report, paths->json, history_text(self, run));
    FOR_EACH (line, &self->lines)
        APPEND(&report.sections, line_section(line, paths->html));
    conclude(&report, self);
    TABLE_ROW(&report.legend, "median", "The median time of one call.");
    TABLE_ROW(&report.legend, "vs first",
              "Speed as a multiple of that of the first commit with a time. 2x is twice as fast.");
    TABLE_ROW(&report.legend, "change",
              format("The verdict against the previous commit with a time, from a test of its own "
                     "in which the two take turns. Faster or slower means by more than %g%%, with "
                     "99%% confidence that it is not noise.",
                     self->steps.threshold * 100));
    publish(&report, paths);
}
