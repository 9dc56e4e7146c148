/* Runs test cases on the code under test, and retries them after a timeout or an intermittent
 * failure. A trial is one test case. The subject is the kernel or program under test. */
#include "subject.h"

#include "support/stopwatch.h"
#include "support/text.h"

subject kernel_subject(const question *asked, const kernel *tested, host_kind host) {
    return (subject){.oracle = asked->oracle,
                     .domain = tested->domain,
                     .time_limit = asked->kernel_seconds,
                     .label = tested->label,
                     .kernel = tested,
                     .process = new_runner(host, tested->file, asked->kernel_seconds)};
}

subject program_subject(const question *asked, const program *tested, const task_domain *domain) {
    return (subject){.oracle = asked->oracle,
                     .domain = *domain,
                     .time_limit = tested->time_limit,
                     .label = "the program",
                     .program = tested};
}

static verdict make_calls(subject *self, const trial *input) {
    verdict outcome = {0};
    self->process.time_limit = self->time_limit;
    for (size_t i = 0; i < input->count && outcome.kind == NO_FAULT; i++) {
        outcome = (verdict){.call = i};
        expected right = self->known
                             ? *self->known
                             : ask_oracle(self->oracle, &self->domain, &input->items[i].cells);
        runner_judge(&self->process, self->kernel, &input->items[i], &right, &outcome);
    }
    return outcome;
}

verdict try_trial(subject *self, const trial *input) {
    if (self->kernel) {
        runner_stop(&self->process);
        return make_calls(self, input);
    }
    program limited = *self->program;
    limited.time_limit = self->time_limit;
    return judge_program(&limited, self->oracle, &self->domain, input, self->input_text);
}

static verdict repeat_after_timeout(attempt_fn *attempt, void *context, const char *label) {
    enum { MOST_RUNS = 20000, SECONDS = 2 };
    verdict outcome;
    size_t runs = 0;
    const double deadline = work_seconds_now() + SECONDS;
    do
        outcome = attempt(context);
    while (++runs < MOST_RUNS && outcome.kind == NO_FAULT && !outcome.declined &&
           work_seconds_now() < deadline);
    if (is_fault(outcome.kind) && runs > 1)
        outcome.rate = (failure_rate){2, runs + 1};
    if (outcome.kind == NO_FAULT && label && !poll_interrupt())
        note("%s ran past the time limit once, and not in %s more runs of that input; going on",
             printable(label), grouped(runs));
    return outcome;
}

verdict with_second_chance(attempt_fn *attempt, void *context, const char *label) {
    verdict outcome = attempt(context);
    return is_timeout(outcome.kind) ? repeat_after_timeout(attempt, context, label) : outcome;
}

typedef struct {
    subject *tested;
    const trial *input;
} trial_attempt;

static verdict attempt_trial(void *context) {
    const trial_attempt *self = context;
    return self->tested->kernel ? make_calls(self->tested, self->input)
                                : try_trial(self->tested, self->input);
}

verdict try_fairly(subject *self, const trial *input) {
    return with_second_chance(attempt_trial, &(trial_attempt){self, input}, self->label);
}

verdict retry_timeout(subject *self, const trial *input) {
    return repeat_after_timeout(attempt_trial, &(trial_attempt){self, input}, self->label);
}

void require_verdict(fault kind, const char *label) {
    if (kind == TOO_BUSY)
        fail("the machine is too busy to tell whether %s keeps to the time limit: it was stopped, "
             "or kept from the CPU; run this again when the machine is quieter",
             printable(label));
    if (kind == MAY_LEAK)
        fail("the memory of %s kept growing while it was called again and again on one input, but "
             "its calls are too slow to prove a leak; if it keeps that memory on purpose, give "
             "--allow-leaks",
             printable(label));
    if (kind == CANNOT_JUDGE)
        fail("nothing can be said about the paths of %s, since they are not cells that add up to "
             "the reference's total; give the reference a score_path, which says what a path is "
             "worth, or let the kernel give only its total",
             printable(label));
}

verdict try_trial_warm(subject *self, const trial *input) {
    if (self->process.child && input->count == 1) {
        verdict outcome = make_calls(self, input);
        if (outcome.kind == NO_FAULT)
            return outcome;
    }
    return try_trial(self, input);
}

repeats repeat_trial(subject *self, const trial *input, fault kind, repeat_limits limits) {
    repeats seen = {.is_regular = true};
    double deadline = seconds_now() + limits.seconds;
    size_t age = 0, age_at_failure = 0; /* runs since the process started */
    while (seen.rate.runs < limits.runs && seen.rate.failures < limits.failures &&
           (seen.rate.runs < 2 || seconds_now() < deadline)) {
        verdict outcome = age++ && self->kernel ? make_calls(self, input) : try_trial(self, input);
        if (poll_interrupt())
            break;
        seen.rate.runs++;
        if (outcome.kind == NO_FAULT)
            continue;
        if (kind == NO_FAULT ? !is_timeout(outcome.kind) : outcome.kind == kind) {
            seen.is_regular &= seen.rate.failures++ == 0 || age == age_at_failure;
            seen.failure = outcome;
            age_at_failure = age;
        }
        age = 0;
    }
    return seen;
}

verdict replay_trial(subject *self, const trial *input, const verdict *saved) {
    const failure_rate rate = saved->rate;
    enum { EXPECTED_FAILURES = 50, LONGEST_SECONDS = 20 };
    verdict outcome = try_fairly(self, input);
    if (!rate.runs || outcome.declined || outcome.kind == CANNOT_JUDGE || is_timeout(outcome.kind))
        return outcome;
    repeats seen = {{1, 0}, true, outcome};
    if (outcome.kind == NO_FAULT)
        seen = repeat_trial(
            self, input, is_timeout(saved->kind) ? saved->kind : NO_FAULT,
            (repeat_limits){EXPECTED_FAILURES * rate.runs / rate.failures, 1, LONGEST_SECONDS});
    if (!seen.rate.failures) {
        note("this failure came and went, and did not show in %zu more runs", seen.rate.runs);
        return outcome;
    }
    seen.failure.rate = (failure_rate){1, 1 + seen.rate.runs};
    return seen.failure;
}

void release_subject(subject *self) {
    runner_stop(&self->process);
}
