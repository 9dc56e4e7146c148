/* The end of a run: each kernel's verdict, whether the run proved anything, and what it covered. */
#include "check_run.h"

#include "harness/subjects/user_oracles.h"
#include "plans.h"
#include "support/table.h"
#include "support/text.h"
#include "verdict_file.h"

#include <stdlib.h>

/* Why an entry has not passed, and what the user can do about it. */
typedef struct {
    const char *why, *advice;
} shortfall;

static const char *advice_on_one_answer(const kernel *tested) {
    if (tested->domain.problem.cells == CELLS_PACKED && tested->entry.form == GRID_AS_LISTS)
        return "packed cells come as numbers; for one-character strings, give form=\"judge\" to "
               "the kernel and the reference";
    return in_its_words(&tested->entry,
                        "see that the reference reads the cells, and that .min_cell and .max_cell, "
                        "or the problem's \"values\", let them matter",
                        "see that the reference reads the cells, and that values=, or the "
                        "problem's \"values\", let them matter");
}

/* `why` is NULL if the entry has passed. */
static shortfall shortfall_of(const check_run *run, size_t which, bool inputs_were_ours) {
    const kernel *tested = &run->kernels.items[which];
    const coverage *met = &run->tallies[which].met;
    const char *few_grids = "for a kernel that takes few grids, give `check` some with --input";
    if (run->tallies[which].seen == TOO_BUSY)
        return (shortfall){"it ran out of time, but the machine is too busy to tell why", NULL};
    if (run->tallies[which].seen == CANNOT_JUDGE)
        return (shortfall){"a path alone cannot be judged by this reference", NULL};
    if (run->tallies[which].seen == MAY_LEAK)
        return (shortfall){"its memory kept growing, which may be a leak", NULL};
    if (poll_interrupt())
        return (shortfall){"interrupted", NULL};
    if (run->untaken_input)
        return (shortfall){"a given grid is outside the domain of every kernel",
                           run->untaken_input};
    if (met->passed == 0 && met->declined)
        return (shortfall){"declined every grid", few_grids};
    if (met->passed == 0 && (inputs_were_ours || met->only_run))
        return (shortfall){met->only_run ? "met no grid that has a right answer" : "met no grid",
                           NULL};
    if (met->passed && tested->entry.gives_path && met->paths_checked == 0)
        return (shortfall){
            in_its_words(&tested->entry, "its best_path declined every grid", "it gave no path"),
            NULL};
    if (!inputs_were_ours || !is_users(tested))
        return (shortfall){0};
    if (has_judged_too_few(met, run->asked->oracle))
        return (shortfall){
            format("only %zu grid%s judged", met->passed, plural(met->passed)),
            met->left_out   ? "it is too slow for the rest, so raise --time or --time-limit"
            : met->declined ? few_grids
                            : "the reference skipped the rest, so raise --time-limit or its "
                              "limits, or give grids with --input"};
    if (has_one_answer(met, &tested->domain))
        return (shortfall){"every answer was the same", advice_on_one_answer(tested)};
    return (shortfall){0};
}

/* The entries that share a label, added up. */
typedef struct {
    coverage met;
    size_t failed, unproven;
    shortfall first; /* of those that failed, or else of the unproven */
    const kernel *first_kernel;
} summary;

static summary summarise(const check_run *run, const char *label, bool inputs_were_ours) {
    summary sum = {0};
    for (size_t i = 0; i < run->kernels.count; i++) {
        if (strcmp(run->kernels.items[i].label, label) != 0)
            continue;
        add_coverage(&sum.met, &run->tallies[i].met);
        bool failed = has_failed(run, i);
        shortfall lack = failed ? (shortfall){run->tallies[i].named, NULL}
                                : shortfall_of(run, i, inputs_were_ours);
        if (lack.why && !sum.failed && (failed || !sum.unproven)) {
            sum.first = lack;
            sum.first_kernel = &run->kernels.items[i];
        }
        sum.failed += failed;
        sum.unproven += !failed && lack.why;
    }
    sum.unproven += run->were_named && !sum.first_kernel && !sum.met.passed;
    return sum;
}

static const char *verdict_text(const summary *sum) {
    size_t count = sum->failed ? sum->failed : sum->unproven;
    if (!sum->first_kernel)
        return sum->met.passed ? "ok" : "skipped: no grid is in its domain";
    return format("%s: %s (%s%s)", sum->failed ? "FAILED" : "NOT PASSED", sum->first.why,
                  combination_name(&sum->first_kernel->domain),
                  count > 1 ? format(" and %zu more", count - 1) : "");
}

static const char *sizes_not_met(const coverage *met, const task_domain *domain) {
    size_t claimed = smaller(domain->rows.most * domain->cols.most, GRIDPATH_MAX_CELLS);
    return met->most_cells >= claimed
               ? NULL
               : format("grids of over %s cell%s, though it takes up to %s",
                        grouped(met->most_cells), plural(met->most_cells), grouped(claimed));
}

static const char *range_text(count_range range) {
    return range.least < range.most ? format("%zu..%zu", range.least, range.most)
                                    : format("%zu", range.least);
}

static void print_bands(const coverage *met) {
    if (met->banded)
        printf(", band%s %s%s", met->radii.least < met->radii.most ? "s" : "",
               range_text(met->radii), met->unbanded ? " and none" : "");
}

void print_coverage(const char *label, const coverage *met, const task_domain *domain,
                    const kernel_entry *entry, const oracle *judge) {
    printf("%s%sjudged on up to %zu row%s and %zu column%s, squares to %zux%zu, values %d..%d",
           label ? printable(label) : "", label ? ": " : "", met->most.rows, plural(met->most.rows),
           met->most.cols, plural(met->most.cols), met->square, met->square, met->values.low,
           met->values.high);
    print_bands(met);
    if (met->dims.most)
        printf(", dims %s", range_text(met->dims));
    if (met->only_run)
        printf("; only run, with no right answer, on %s more up to %zux%zu", grouped(met->only_run),
               met->largest_run.rows, met->largest_run.cols);
    if (area(met->too_slow_from))
        printf("; it ran past the time limit on an unjudged %zux%zu grid", met->too_slow_from.rows,
               met->too_slow_from.cols);
    const char *const gaps[] = {
        entry && entry->gives_path ? unjudged_about_paths(judge) : NULL, sizes_not_met(met, domain),
        met->lacks_giant ? format("a pair of %s x %s, whose cells an int cannot count, since %s",
                                  grouped(GIANT_SIDE), grouped(GIANT_SIDE),
                                  met->lacks_giant == LACKS_TIME ? "that would take too long"
                                                                 : "its table could take 32 GiB")
                         : NULL,
        entry && domain->may_leak ? in_its_words(entry, "memory leaks, because of --allow-leaks",
                                                 "memory leaks, which are not checked in Python")
                                  : NULL,
        entry && entry->form == GRID_AS_ARRAY && domain_kind(domain)->stores_cells
            ? "arrays not in C order (see takes=[\"strides\"])"
            : NULL};
    const char *before = "\n  not judged: ";
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i]) {
            printf("%s%s", before, gaps[i]);
            before = "; ";
        }
    }
    putchar('\n');
}

/* The library's kernels all meet the same grids, so one line serves for them. */
static void print_coverages(const check_run *run, bool inputs_were_ours) {
    string_list shown = {0};
    FOR_EACH (each, &run->kernels) {
        const char *label = is_users(each) ? each->label : "the library";
        summary sum = summarise(run, each->label, inputs_were_ours);
        if (sum.met.passed && !list_has(&shown, label)) {
            APPEND(&shown, label);
            print_coverage(label, &sum.met, &each->domain, &each->entry, run->asked->oracle);
        }
    }
    free(shown.items);
}

static void note_unjudged_values(const check_run *run) {
    string_list notes = {0};
    FOR_EACH (each, &run->kernels) {
        value_range taken = each->domain.values,
                    judged = judged_part(run->asked->oracle, &each->domain).values;
        if (judged.low > taken.low || judged.high < taken.high)
            add_once(&notes,
                     "%s takes the values %d..%d, but the reference only %d..%d, so the rest are "
                     "not judged",
                     printable(each->label), taken.low, taken.high, judged.low, judged.high);
    }
    FOR_EACH (text, &notes)
        note("%s", *text);
    free(notes.items);
}

/* Prints the table, and returns the sum of all its rows. */
static summary print_verdicts(const check_run *run, bool inputs_were_ours,
                              const string_list *skipped) {
    table verdicts = {.alignment = "lrrl"};
    TABLE_ROW(&verdicts, "kernel", "passed", "declined", "verdict");
    string_list shown = {0};
    summary all = {0};
    FOR_EACH (each, &run->kernels) {
        if (list_has(&shown, each->label))
            continue;
        APPEND(&shown, each->label);
        summary sum = summarise(run, each->label, inputs_were_ours);
        TABLE_ROW(&verdicts, each->label, grouped(sum.met.passed), grouped(sum.met.declined),
                  verdict_text(&sum));
        record_verdict(each->label,
                       sum.failed                        ? FAILED
                       : sum.unproven || !sum.met.passed ? UNDECIDED
                                                         : PASSED,
                       sum.met.passed + sum.failed, sum.first.why);
        add_coverage(&all.met, &sum.met);
        all.unproven += sum.unproven;
        all.first = all.first.advice ? all.first : sum.first;
    }
    FOR_EACH (name, skipped)
        TABLE_ROW(&verdicts, *name, "0", "0", "skipped: this CPU lacks its instructions");
    table_print(stdout, &verdicts);
    table_free(&verdicts);
    free(shown.items);
    return all;
}

exit_status conclude_check_run(const check_run *self, bool inputs_were_ours,
                               const string_list *skipped) {
    note_unjudged_values(self);
    if (!self->findings || self->asked->oracle->answered) /* a crash is a finding even so */
        conclude_oracle(self->asked->oracle);
    summary all = print_verdicts(self, inputs_were_ours, skipped);
    const char *scope = format("%s grid%s, the largest %zux%zu", grouped(self->grids),
                               plural(self->grids), self->largest.rows, self->largest.cols);
    if (self->findings) {
        printf("%s in %s\n",
               coloured(RED, format("%zu finding%s", self->findings, plural(self->findings))),
               scope);
        return EXIT_FINDING;
    }
    fflush(stdout);
    if (poll_interrupt())
        fail("interrupted, with no finding in %s", scope);
    require_quiet_machine(self);
    if (all.unproven || !all.met.passed)
        fail("%s, so this is no pass%s%s",
             all.first.advice && all.met.passed ? all.first.why
             : all.met.passed                   ? "not every kernel was checked"
                                                : "nothing was checked",
             all.first.advice ? "; " : "", all.first.advice ? all.first.advice : "");
    print_coverages(self, inputs_were_ours);
    printf("%s in %s\n", coloured(GREEN, "no finding"), scope);
    return EXIT_PASSED;
}
