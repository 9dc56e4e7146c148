#include "check.h"

#include "judging/finding.h"
#include "support/text.h"

#include <stdlib.h>

static call make_call(const domain *tasks, const call_spec *spec) {
    return (call){generate(&spec->cells, tasks->type), spec->place};
}

static void tally_outcome(hunt *self, size_t which, const verdict *outcome) {
    if (outcome->kind != NO_FAULT || interrupted())
        return;
    ++*(outcome->declined ? &self->tallies[which].declined : &self->tallies[which].passed);
    self->tallies[which].paths_checked += outcome->path_checked;
}

static void follow_up(hunt *self, size_t which, const trial *history, const verdict *outcome) {
    if (!pursue(self, which, HOST_WORKER, history))
        report_unrepeatable(self, which, &history->items[history->count - 1], outcome);
}

static void follow_up_plan(hunt *self, size_t which, call_plan done, const verdict *outcome) {
    trial history = {0};
    for (size_t i = 0; i < done.count; i++)
        APPEND(&history, make_call(&self->kernels.items[which].entry.tasks, &done.items[i]));
    follow_up(self, which, &history, outcome);
    trial_free(&history);
}

typedef struct {
    size_t which;
    suspect subject;
} member;

/* Kernels of one domain share their grids and the reference's work, but each has its own process,
 * so that what one corrupts cannot be blamed on another. */
static void check_group(hunt *self, member *group, size_t members, plan_depth depth) {
    const domain *tasks = &group->subject.tasks;
    call_plan plan = kernel_plan(tasks, self->options.seed, depth);
    const char *name = combination_name(tasks);
    for (size_t step = 0, running = members; step < plan.count && running && !interrupted();
         step++) {
        progress("checking %s: grid %zu of %zu", name, step + 1, plan.count);
        call next = make_call(tasks, &plan.items[step]);
        int64_t right = right_total(tasks, &next.cells);
        count_grid(self, shape_of(&next.cells));
        for (member *each = group; each < group + members; each++) {
            if (!is_in_running(self, each->which))
                continue;
            verdict outcome = {0};
            runner_judge(&each->subject.worker, each->subject.kernel, &next, right, &outcome);
            tally_outcome(self, each->which, &outcome);
            if (outcome.kind != NO_FAULT) {
                follow_up_plan(self, each->which, (call_plan){plan.items, step + 1}, &outcome);
                running -= !is_in_running(self, each->which);
            }
        }
        grid_free(&next.cells);
    }
    for (member *each = group; each < group + members; each++)
        runner_finish(&each->subject.worker);
    free(plan.items);
}

void check_planned(hunt *self, plan_depth depth) {
    const kernel *kernels = self->kernels.items;
    size_t count = self->kernels.count;
    bool *grouped_already = allocate(count, sizeof *grouped_already);
    member *group = allocate(count, sizeof *group);
    for (size_t first = 0; first < count && !interrupted(); first++) {
        size_t members = 0;
        bool only_library = true;
        for (size_t i = first; i < count; i++) {
            if (grouped_already[i] ||
                !same_domain(&kernels[i].entry.tasks, &kernels[first].entry.tasks))
                continue;
            grouped_already[i] = true;
            only_library &= kernels[i].file->is_library;
            group[members++] =
                (member){i, kernel_suspect(&kernels[i], HOST_WORKER, self->options.time_limit)};
        }
        if (members)
            check_group(self, group, members,
                        only_library && depth > PLAN_QUICK ? PLAN_QUICK : depth);
    }
    free(group);
    free(grouped_already);
    end_progress();
}

bool check_call(hunt *self, size_t which, call *input, int64_t right, bool needs_path) {
    suspect subject =
        kernel_suspect(&self->kernels.items[which], HOST_WORKER, self->options.time_limit);
    verdict outcome = {0};
    runner_judge(&subject.worker, subject.kernel, input, right, &outcome);
    if (is_timeout(outcome.kind))
        outcome = try_trial(&subject, &(trial){input, 1});
    release_suspect(&subject);
    tally_outcome(self, which, &outcome);
    if (outcome.kind != NO_FAULT)
        follow_up(self, which, &(trial){input, 1}, &outcome);
    require_quiet_machine(self);
    return outcome.kind == NO_FAULT && (needs_path ? outcome.path_checked : !outcome.declined);
}

static void replay_finding(hunt *self, const char *path, const finding *saved) {
    size_t takers = 0;
    for (size_t i = 0; i < self->kernels.count && !interrupted(); i++) {
        const domain *tasks = &self->kernels.items[i].entry.tasks;
        domain wanted = saved->tasks;
        wanted.type = saved->of_program ? tasks->type : wanted.type;
        if (!same_combination(tasks, &wanted) || !domain_has_trial(tasks, &saved->input))
            continue;
        takers++;
        suspect subject =
            kernel_suspect(&self->kernels.items[i], saved->sanitized ? HOST_SANITIZED : HOST_WORKER,
                           self->options.time_limit);
        subject.worker.names_source_lines = true;
        verdict outcome = replay_trial(&subject, &saved->input, saved->outcome.rate);
        release_suspect(&subject);
        tally_outcome(self, i, &outcome);
        if (outcome.kind != NO_FAULT) {
            report_replayed(self, i, &saved->input, outcome);
            printf("  from: %s\n\n", printable(path));
        }
    }
    if (takers)
        count_grid(self, shape_of(&saved->input.items[saved->input.count - 1].cells));
    else
        note("%s: skipped, since it is outside every chosen kernel's domain", path);
}

static void check_cases(hunt *self, const trial *cases) {
    for (size_t c = 0; c < cases->count; c++)
        count_grid(self, shape_of(&cases->items[c].cells));
    for (size_t i = 0; i < self->kernels.count; i++) {
        suspect subject =
            kernel_suspect(&self->kernels.items[i], HOST_WORKER, self->options.time_limit);
        trial history = {0};
        for (size_t c = 0; c < cases->count && is_in_running(self, i) && !interrupted(); c++) {
            call next = cases->items[c];
            if (!domain_has(&subject.tasks, &next.cells))
                continue;
            next.cells = grid_copy(&next.cells, subject.tasks.type);
            APPEND(&history, next);
            verdict outcome = {0};
            runner_judge(&subject.worker, subject.kernel, &next,
                         right_total(&subject.tasks, &next.cells), &outcome);
            tally_outcome(self, i, &outcome);
            if (outcome.kind != NO_FAULT)
                follow_up(self, i, &history, &outcome);
        }
        release_suspect(&subject);
        trial_free(&history);
    }
}

void check_file(hunt *self, const char *path, const gridpath_problem *problem) {
    finding saved = {0};
    if (load_finding(&saved, path)) {
        replay_finding(self, path, &saved);
    } else if (problem) {
        append_cases(&saved.input, path, *problem, (layout){0});
        check_cases(self, &saved.input);
    } else {
        fail("%s has no .json beside it to name its problem; write `check PROBLEM --input ...`",
             path);
    }
    trial_free(&saved.input);
}
