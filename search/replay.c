/* Checks kernels on inputs from files: the user's own grids, and findings, which are failing inputs
 * that an earlier run saved. */
#include "check.h"

#include "inputs/formats/cases.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

bool takes_finding(kernel *tested, const question *asked, const finding *saved) {
    const problem_spec *problem = &saved->domain.problem;
    question about = asked->problem.is_from_file ? *asked : question_about(asked, problem);
    binding bound = bind_entry(&tested->entry, &about);
    const task_domain *domain = &bound.domain;
    if (bound.refusal == BOUND)
        settle_params(&bound.domain, asked, tested->label);
    tested->domain = *domain;
    return bound.refusal == BOUND && same_problem(&domain->problem, problem) &&
           domain->goal == saved->domain.goal &&
           (saved->of_program ? !is_real(domain->type) : domain->type == saved->domain.type) &&
           domain_has_trial(domain, &saved->input);
}

typedef enum { NOT_TAKEN, TAKEN, PASSES_NOW } replay_result;

/* Replays the finding on one kernel, and reports it if it fails. A pass is counted in `met`. */
static replay_result replay_on(check_run *self, size_t which, const char *path,
                               const finding *saved, coverage *met) {
    kernel bound = self->kernels.items[which];
    if (poll_interrupt() || !takes_finding(&bound, self->asked, saved))
        return NOT_TAKEN;
    const bool is_sanitized = saved->sanitized && !is_python(bound.file);
    subject tested =
        kernel_subject(self->asked, &bound, is_sanitized ? HOST_SANITIZED : HOST_WORKER);
    verdict outcome = replay_trial(&tested, &saved->input, &saved->outcome);
    release_subject(&tested);
    if (outcome.kind != NO_FAULT) {
        trial shown = saved->input;
        /* A program's test cases are independent, so show only the case that failed. */
        if (saved->of_program) {
            shown = (trial){&shown.items[outcome.call], 1};
            outcome.call = 0;
        }
        report_replayed(self, which, &tested, &shown, outcome, path);
        return TAKEN;
    }
    if (poll_interrupt())
        return TAKEN;
    count_input(met, &bound.domain, &saved->input, &outcome);
    const bool was_looked_for = saved->outcome.kind != FAULT_LEAK || !bound.domain.may_leak;
    return was_looked_for && !outcome.declined ? PASSES_NOW : TAKEN;
}

static shape last_shape(const finding *saved) {
    return shape_of(&saved->input.items[saved->input.count - 1].cells);
}

static void replay_finding(check_run *self, const char *path, const finding *saved) {
    bool has_taker = false;
    for (size_t i = 0; i < self->kernels.count; i++)
        has_taker |= replay_on(self, i, path, saved, &self->tallies[i].met) != NOT_TAKEN;
    if (has_taker)
        count_grid(self, last_shape(saved));
    else
        note("%s: skipped, since it is outside every chosen kernel's domain", printable(path));
}

void replay_saved_findings(check_run *self) {
    string_list paths = is_folder(self->out) ? files_in(self->out, ".in") : (string_list){0};
    FOR_EACH (path, &paths) {
        const char *owner = owner_of_finding(*path);
        finding saved = {0};
        for (size_t i = 0; owner && i < self->kernels.count; i++) {
            if (!is_in_running(self, i) ||
                strcmp(owner, printable(self->kernels.items[i].label)) != 0 ||
                !(saved.input.count || load_finding(&saved, *path)))
                continue;
            /* If the kernel passes, count the grid in a throwaway struct. The number of grids
             * reported then does not depend on what earlier runs saved. */
            if (replay_on(self, i, *path, &saved, &(coverage){0}) == PASSES_NOW)
                APPEND(&self->tallies[i].fixed, *path);
            if (has_failed(self, i))
                count_grid(self, last_shape(&saved));
        }
        trial_free(&saved.input);
    }
    free(paths.items);
}

static bool is_taken(const check_run *self, grid cells) {
    FOR_EACH (each, &self->kernels) {
        grid completed = cells;
        domain_complete(&each->domain, &completed);
        if (domain_has(&each->domain, &completed))
            return true;
    }
    return false;
}

static void count_cases(check_run *self, const char *path, const trial *cases) {
    FOR_EACH (each, cases) {
        const grid *cells = &each->cells;
        if (is_taken(self, *cells)) {
            count_grid(self, shape_of(cells));
            continue;
        }
        const value_range values = counted_values(&self->kernels.items->domain, cells);
        note("%s: no chosen kernel takes case %zu, which is %zux%zu with values %d..%d",
             printable(path), (size_t)(each - cases->items) + 1, cells->rows, cells->cols,
             values.low, values.high);
        self->untaken_input = format("leave out %s, or widen the kernel's limits, which `gridpath "
                                     "list` shows",
                                     printable(path));
    }
}

static void check_cases(check_run *self, const trial *cases) {
    for (size_t i = 0; i < self->kernels.count; i++) {
        subject tested = kernel_subject(self->asked, &self->kernels.items[i], HOST_WORKER);
        trial history = {0};
        for (size_t c = 0; c < cases->count && is_in_running(self, i) && !poll_interrupt(); c++) {
            call next = cases->items[c];
            domain_complete(&tested.domain, &next.cells);
            if (!domain_has(&tested.domain, &next.cells))
                continue;
            append_copy(&history, &next, tested.domain.type);
            const trial last = {&history.items[history.count - 1], 1};
            verdict outcome = try_fairly(&tested, &last);
            tally_outcome(self, i, &tested.domain, &last, &outcome);
            if (outcome.kind != NO_FAULT)
                follow_up(self, i, &history, &outcome);
        }
        release_subject(&tested);
        trial_free(&history);
    }
}

/* Returns the problem that the user named, or else the problem that all the kernels solve, or NULL
 * if they solve different problems. */
static const problem_spec *common_problem(const check_run *self) {
    if (self->asked->has_problem)
        return &self->asked->problem;
    const problem_spec *first = &self->kernels.items->domain.problem;
    FOR_EACH (each, &self->kernels)
        if (!same_problem(&each->domain.problem, first))
            return NULL;
    return first;
}

void check_file(check_run *self, const char *path, read_options reading) {
    finding saved = {0};
    if (load_finding(&saved, path)) {
        replay_finding(self, path, &saved);
    } else if (common_problem(self)) {
        append_cases(&saved.input, path, common_problem(self), reading);
        count_cases(self, path, &saved.input);
        check_cases(self, &saved.input);
    } else {
        fail("%s has no finding's .json beside it to name its problem; write `check PROBLEM "
             "--input ...`",
             path);
    }
    trial_free(&saved.input);
}
