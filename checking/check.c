#include "check.h"

#include "judging/cases.h"
#include "judging/finding.h"
#include "running/catalog.h"
#include "support/text.h"

#include <malloc.h>
#include <stdlib.h>

static call make_call(const task_domain *domain, const call_spec *spec) {
    return (call){domain_grid(domain, &spec->cells), spec->layout};
}

static void tally_outcome(check_run *self, size_t which, const verdict *outcome) {
    if (outcome->kind == NO_FAULT && !poll_interrupt())
        count_call(&self->tallies[which].calls, outcome);
}

static void follow_up(check_run *self, size_t which, const trial *history, const verdict *outcome) {
    if (!reproduce(self, which, HOST_WORKER, history))
        report_unrepeatable(self, which, &history->items[history->count - 1], outcome);
}

typedef struct {
    size_t which;
    subject tested;
    budget effort;
    size_t skipped;
    bool takes_grid; /* whether it gets the current grid */
} indexed_subject;

static indexed_subject subject_at(const check_run *self, size_t which) {
    subject tested = kernel_subject(self->asked, &self->kernels.items[which], HOST_WORKER);
    return (indexed_subject){.which = which,
                             .tested = tested,
                             .effort = {.seconds = traits_of(&tested.process.host)->plan_seconds,
                                        .time_limit = tested.time_limit,
                                        .is_cautious = true}};
}

/* Tries the last grid of `so_far` on each kernel in the group. The earlier grids are needed only to
 * reproduce a failure. */
static void check_step(check_run *self, indexed_subject *group, size_t size, call_plan so_far) {
    const call_spec *spec = &so_far.items[so_far.count - 1];
    bool is_wanted = false;
    for (indexed_subject *each = group; each < group + size; each++) {
        bool is_running = is_in_running(self, each->which);
        is_wanted |= each->takes_grid = is_running && can_afford(&each->effort, spec->cells.size);
        each->skipped += is_running && !each->takes_grid;
    }
    if (!is_wanted)
        return;
    call next = make_call(&group->tested.domain, spec);
    expected right = ask_oracle(self->asked->oracle, &group->tested.domain, &next.cells);
    if (is_answered(right))
        count_grid(self, spec->cells.size);
    for (indexed_subject *each = group; each < group + size && is_answered(right); each++) {
        if (!each->takes_grid)
            continue;
        verdict outcome = {0};
        kernel called = *each->tested.kernel;
        if (!can_afford_threads(&each->effort, spec->cells.size))
            called.domain.takes &= ~(unsigned)GRIDPATH_TAKES_THREADS;

        runner_judge(&each->tested.process, &called, &next, &right, &outcome);
        if (!outcome.declined)
            record_call(&each->effort, spec->cells.size, outcome.seconds);
        tally_outcome(self, each->which, &outcome);
        if (outcome.kind == NO_FAULT)
            continue;
        trial history = {0};
        FOR_EACH (earlier, &so_far)
            APPEND(&history, make_call(&each->tested.domain, earlier));
        follow_up(self, each->which, &history, &outcome);
        trial_free(&history);
    }
    grid_free(&next.cells);
}

static void finish_group(indexed_subject *group, size_t size) {
    for (indexed_subject *each = group; each < group + size; each++) {
        runner_finish(&each->tested.process);
        free(each->effort.calls.items);
    }
}

/* Kernels of one domain share their grids and the reference's work, but each has its own process,
 * so that what one corrupts cannot be blamed on another. */
static void check_group(check_run *self, indexed_subject *group, size_t size, plan_depth depth) {
    call_plan plan = kernel_plan(&group->tested.domain, self->asked->seed, depth);
    const char *name = combination_name(&group->tested.domain);
    for (size_t done = 1; done <= plan.count && !poll_interrupt(); done++) {
        progress("checking %s: grid %zu of %zu", name, done, plan.count);
        check_step(self, group, size, (call_plan){plan.items, done});
    }
    for (indexed_subject *each = group; each < group + size && depth == PLAN_THOROUGH; each++)
        if (each->skipped)
            note("%s is too slow for %s of the plan's %s grids, which were left out",
                 printable(each->tested.kernel->label), grouped(each->skipped),
                 grouped(plan.count));
    finish_group(group, size);
    free(plan.items);
}

void check_at_random(check_run *self, size_t which, double seconds) {
    enum { GRIDS_PER_PLAN = 500 };
    indexed_subject one = subject_at(self, which);
    rng random = {self->asked->seed};
    one.effort.seconds = seconds;
    for (double deadline = seconds_now() + seconds;
         seconds_now() < deadline && is_in_running(self, which) && !poll_interrupt();) {
        call_plan plan = random_plan(&one.tested.domain, random_bits(&random), GRIDS_PER_PLAN);
        /* Until a small grid has shown the kernel's speed, no large one is safe. */
        plan.items[0].cells.size = domain_fit(&one.tested.domain, (shape){4, 4});
        for (size_t done = 1; done <= plan.count && seconds_now() < deadline && !poll_interrupt();
             done++)
            check_step(self, &one, 1, (call_plan){plan.items, done});
        progress("fuzzing: %zu grids, %zu findings", self->grids, self->findings);
        free(plan.items);
    }
    finish_group(&one, 1);
    end_progress();
}

/* By default malloc returns each large grid's pages to the system, and the next grid has to fault
 * them in again. Keeping them is quicker. */
static void keep_freed_pages(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

void check_planned(check_run *self, plan_depth depth) {
    keep_freed_pages();
    const kernel *kernels = self->kernels.items;
    size_t count = self->kernels.count;
    bool *grouped_already = allocate(count, sizeof *grouped_already);
    indexed_subject *group = allocate(count, sizeof *group);
    for (size_t first = 0; first < count && !poll_interrupt(); first++) {
        size_t size = 0;
        bool only_library = true;
        for (size_t i = first; i < count; i++) {
            if (grouped_already[i] || !same_domain(&kernels[i].domain, &kernels[first].domain))
                continue;
            grouped_already[i] = true;
            only_library &= kernels[i].entry.is_library;
            group[size++] = subject_at(self, i);
        }
        if (size)
            check_group(self, group, size, only_library && depth > PLAN_QUICK ? PLAN_QUICK : depth);
    }
    free(group);
    free(grouped_already);
    end_progress();
}

bool check_call(check_run *self, size_t which, call *input, const expected *right,
                bool needs_path) {
    subject tested = kernel_subject(self->asked, &self->kernels.items[which], HOST_WORKER);
    tested.known = right;
    verdict outcome = try_fairly(&tested, &(trial){input, 1});
    release_subject(&tested);
    tally_outcome(self, which, &outcome);
    if (outcome.kind != NO_FAULT)
        follow_up(self, which, &(trial){input, 1}, &outcome);
    require_quiet_machine(self);
    return outcome.kind == NO_FAULT && (needs_path ? outcome.path_checked : !outcome.declined);
}

/* Binds the kernel to the finding's problem, and says whether it then takes the finding's grids. A
 * problem file that the user named takes priority, since its limits may differ from the saved
 * ones. */
static bool takes_finding(kernel *tested, const question *asked, const finding *saved) {
    const problem_spec *problem = &saved->domain.problem;
    question about = asked->problem.is_from_file ? *asked : question_about(asked, problem);
    binding bound = bind_entry(&tested->entry, &about);
    const task_domain *domain = &bound.domain;
    tested->domain = *domain;
    return bound.refusal == BOUND && same_problem(&domain->problem, problem) &&
           domain->goal == saved->domain.goal &&
           (saved->of_program ? !is_real(domain->type) : domain->type == saved->domain.type) &&
           domain_has_trial(domain, &saved->input);
}

static void replay_finding(check_run *self, const char *path, const finding *saved) {
    size_t takers = 0;
    for (size_t i = 0; i < self->kernels.count && !poll_interrupt(); i++) {
        kernel bound = self->kernels.items[i];
        if (!takes_finding(&bound, self->asked, saved))
            continue;
        takers++;
        subject tested =
            kernel_subject(self->asked, &bound, saved->sanitized ? HOST_SANITIZED : HOST_WORKER);
        tested.process.host.names_source_lines = true;
        verdict outcome = replay_trial(&tested, &saved->input, saved->outcome.rate);
        release_subject(&tested);
        tally_outcome(self, i, &outcome);
        if (outcome.kind != NO_FAULT) {
            trial shown = saved->input;
            if (saved->of_program) { /* its cases are independent */
                shown = (trial){&shown.items[outcome.call], 1};
                outcome.call = 0;
            }
            report_replayed(self, i, &bound.domain, &shown, outcome);
            printf("  from: %s\n\n", printable(path));
        }
    }
    if (takers)
        count_grid(self, shape_of(&saved->input.items[saved->input.count - 1].cells));
    else
        note("%s: skipped, since it is outside every chosen kernel's domain", path);
}

static void check_cases(check_run *self, const trial *cases) {
    for (size_t c = 0; c < cases->count; c++)
        count_grid(self, shape_of(&cases->items[c].cells));
    for (size_t i = 0; i < self->kernels.count; i++) {
        subject tested = kernel_subject(self->asked, &self->kernels.items[i], HOST_WORKER);
        trial history = {0};
        for (size_t c = 0; c < cases->count && is_in_running(self, i) && !poll_interrupt(); c++) {
            if (!domain_has(&tested.domain, &cases->items[c].cells))
                continue;
            append_copy(&history, &cases->items[c], tested.domain.type);
            verdict outcome = try_fairly(&tested, &(trial){&history.items[history.count - 1], 1});
            tally_outcome(self, i, &outcome);
            if (outcome.kind != NO_FAULT)
                follow_up(self, i, &history, &outcome);
        }
        release_subject(&tested);
        trial_free(&history);
    }
}

void check_file(check_run *self, const char *path, read_options reading) {
    finding saved = {0};
    if (load_finding(&saved, path)) {
        replay_finding(self, path, &saved);
    } else if (self->asked->has_problem) {
        append_cases(&saved.input, path, &self->asked->problem, reading);
        check_cases(self, &saved.input);
    } else {
        fail("%s has no .json beside it to name its problem; write `check PROBLEM --input ...`",
             path);
    }
    trial_free(&saved.input);
}
