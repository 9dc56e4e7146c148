/* Ends a run: prints each kernel's verdict, and decides whether enough was tested for a pass. */
#include "check_run.h"

#include "coverage_text.h"
#include "harness/subjects/user_oracles.h"
#include "support/text.h"
#include "verdict_file.h"

#include <stdlib.h>

/* Why a kernel has not passed, and what the user can do about it. */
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

/* Returns why a kernel that has not failed still cannot pass. `why` is NULL if it passes. */
static shortfall shortfall_of(const check_run *run, size_t which, bool inputs_were_ours) {
    const kernel *tested = &run->kernels.items[which];
    const coverage *met = &run->tallies[which].met;
    const char *few_grids = "for a kernel that takes few grids, give `check` some with --input";
    if (run->tallies[which].seen == TOO_BUSY)
        return (shortfall){"it ran out of time, but the machine is too busy to tell why", NULL};
    if (run->tallies[which].seen == CANNOT_JUDGE)
        return (shortfall){"its path cannot be judged, since the reference has no score_path",
                           NULL};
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

/* The combined results of all the kernels that share a label, the name shown in the report. One
 * kernel may be registered several times, for different problems or cell types. */
typedef struct {
    coverage met;
    size_t failed, unproven;
    shortfall
        first; /* why the first failed kernel, or else the first undecided one, did not pass */
    const kernel *first_kernel;
    bool is_announced; /* whether a failure has been printed under this label */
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
        sum.is_announced |= run->tallies[i].is_announced;
        sum.failed += failed;
        sum.unproven += !failed && lack.why;
    }
    sum.unproven += run->were_named && !sum.first_kernel && !sum.met.passed;
    return sum;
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

static void print_verdict(const kernel *tested, const summary *sum) {
    const char *label = printable(tested->label);
    const size_t count = sum->failed ? sum->failed : sum->unproven;
    if (sum->first_kernel)
        print_wrapped("",
                      format("%s %s (%s%s): %s",
                             sum->failed ? coloured(RED, "FAIL") : coloured(YELLOW, "UNDECIDED"),
                             label, combination_name(&sum->first_kernel->domain),
                             count > 1 ? format(" and %zu more", count - 1) : "", sum->first.why));
    else if (sum->met.passed)
        print_pass(label, sum->met.passed,
                   domain_kind(&tested->domain)->stores_cells || !is_users(tested) ? "grid"
                                                                                   : "pair");
    else
        printf("%s %s: it takes none of these grids.\n", coloured(YELLOW, "SKIPPED"), label);
}

static void print_fixed_findings(const check_run *run, const char *label) {
    for (size_t i = 0; i < run->kernels.count; i++)
        FOR_EACH (path, &run->tallies[i].fixed)
            if (strcmp(run->kernels.items[i].label, label) == 0)
                printf("  Now fixed in %s: %s\n", printable(label), printable(*path));
}

/* Prints each kernel's verdict, and returns the results of all kernels added up. */
static summary print_verdicts(const check_run *run, bool inputs_were_ours) {
    string_list shown = {0};
    summary all = {0};
    /* One built-in kernel that passed. They all get the same grids, so the summary of what was
     * tested is printed only for this one, after the loop. */
    const kernel *builtin = NULL;
    FOR_EACH (each, &run->kernels) {
        if (list_has(&shown, each->label))
            continue;
        APPEND(&shown, each->label);
        const summary sum = summarise(run, each->label, inputs_were_ours);
        const bool has_passed = !sum.failed && !sum.unproven && sum.met.passed;
        if (!sum.is_announced)
            print_verdict(each, &sum);
        if (has_passed && is_users(each))
            print_coverage(&sum.met, &each->domain, &each->entry, run->asked->oracle);
        else if (has_passed)
            builtin = each;
        print_fixed_findings(run, each->label);
        record_verdict(each->label,
                       sum.failed   ? FAILED
                       : has_passed ? PASSED
                                    : UNDECIDED,
                       sum.met.passed + sum.failed, sum.first.why);
        add_coverage(&all.met, &sum.met);
        all.unproven += sum.unproven;
        all.first = all.first.advice ? all.first : sum.first;
    }
    if (builtin) {
        const summary sum = summarise(run, builtin->label, inputs_were_ours);
        print_coverage(&sum.met, &builtin->domain, &builtin->entry, run->asked->oracle);
    }
    free(shown.items);
    return all;
}

exit_status conclude_check_run(const check_run *self, bool inputs_were_ours,
                               const string_list *skipped) {
    note_unjudged_values(self);
    /* conclude_oracle() exits with an error if the reference answered nothing. Skip the call if
     * that exit would hide a fault, such as a crash, that was found without the reference. */
    if (!self->findings || self->asked->oracle->answered)
        conclude_oracle(self->asked->oracle);
    summary all = print_verdicts(self, inputs_were_ours);
    FOR_EACH (name, skipped)
        printf("%s %s: this CPU lacks its instructions.\n", coloured(YELLOW, "SKIPPED"), *name);
    const char *scope = format("%s grid%s", grouped(self->grids), plural(self->grids));
    if (self->findings) {
        printf("%s in %s.\n",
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
    return EXIT_PASSED;
}
