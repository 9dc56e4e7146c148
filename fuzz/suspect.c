#include "suspect.h"

suspect kernel_suspect(const kernel *subject, host_kind host, double time_limit) {
    return (suspect){
        .tasks = subject->entry.tasks,
        .time_limit = time_limit,
        .kernel = subject,
        .worker = {
            .host = host, .files = &subject->file, .file_count = 1, .time_limit = time_limit}};
}

suspect program_suspect(const program *subject, const domain *tasks) {
    return (suspect){.tasks = *tasks, .time_limit = subject->time_limit, .program = subject};
}

static verdict make_calls(suspect *self, const trial *input) {
    verdict outcome = {0};
    self->worker.time_limit = self->time_limit;
    for (size_t i = 0; i < input->count && outcome.kind == NO_FAULT; i++) {
        outcome = (verdict){.call = i};
        runner_judge(&self->worker, self->kernel, &input->items[i],
                     right_total(&self->tasks, &input->items[i].cells), &outcome);
    }
    return outcome;
}

verdict try_trial(suspect *self, const trial *input) {
    if (self->kernel) {
        runner_stop(&self->worker);
        return make_calls(self, input);
    }
    program limited = *self->program;
    limited.time_limit = self->time_limit;
    verdict outcome;
    judge_program(&limited, &self->tasks, input, &outcome);
    return outcome;
}

verdict try_trial_warm(suspect *self, const trial *input) {
    if (self->worker.child && input->count == 1) {
        verdict outcome = make_calls(self, input);
        if (outcome.kind == NO_FAULT)
            return outcome;
    }
    return try_trial(self, input);
}

void release_suspect(suspect *self) {
    runner_stop(&self->worker);
}
