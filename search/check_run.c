/* Reproduces, shrinks and reports kernels' failures. A failure that is saved is a finding. */
#include "check_run.h"

#include "harness/subjects/catalog.h"
#include "harness/subjects/runtimes.h"
#include "report.h"
#include "search/shrinker/shrink.h"
#include "support/text.h"
#include "verdict_file.h"

check_run begin_check_run(const question *asked, kernel_list kernels, const char *out) {
    return (check_run){.asked = asked,
                       .out = out,
                       .kernels = kernels,
                       .tallies = keep_until_exit(allocate(kernels.count, sizeof(tally)))};
}

void count_grid(check_run *self, shape size) {
    self->grids++;
    if (area(size) > area(self->largest))
        self->largest = size;
}

/* Records the failure, and returns whether to report it. One function may be registered as several
 * kernels, and each kind of fault is reported only once per function. */
static bool record_failure(check_run *self, size_t which, fault kind) {
    const kernel *tested = &self->kernels.items[which];
    if (!is_fault(kind)) {
        self->tallies[which].seen = kind;
        return false;
    }
    for (size_t i = 0; i < self->kernels.count; i++) {
        const kernel *other = &self->kernels.items[i];
        if (self->tallies[i].seen == kind && other->file == tested->file &&
            other->entry.function == tested->entry.function) {
            self->tallies[which].seen = kind;
            self->tallies[which].named = self->tallies[i].named;
            if (self->tallies[i].saved)
                record_finding(tested->label, self->tallies[i].saved);
            return false;
        }
    }
    self->tallies[which].seen = kind;
    self->tallies[which].named = fault_name(kind);
    self->findings++;
    return self->out;
}

static finding announce(check_run *self, size_t which, const subject *failed, trial input,
                        verdict outcome) {
    const kernel *tested = &self->kernels.items[which];
    input.count = outcome.call + 1;
    if (input.count > 1 && outcome.kind == FAULT_WRONG_TOTAL && !outcome.rate.runs)
        outcome.kind = FAULT_STATEFUL;
    self->tallies[which].named = verdict_name(&outcome);
    self->tallies[which].is_announced = true;
    finding found = {.tested = tested->label,
                     .short_name = tested->label,
                     .entry = &tested->entry,
                     .sanitized = failed->process.host.kind == HOST_SANITIZED,
                     .domain = failed->domain,
                     .oracle = self->asked->oracle,
                     .input = input,
                     .outcome = outcome};
    subject witness = kernel_subject(self->asked, failed->kernel, failed->process.host.kind);
    gather_evidence(&found, &witness);
    print_finding(&found);
    return found;
}

/* Prints how to replay and debug the finding whose .in file is `input`. */
static void print_next_steps(const check_run *self, size_t which, const char *input) {
    const kernel *tested = &self->kernels.items[which];
    const char *command = command_for(tested, self->asked->oracle),
               *choosing = options_choosing(tested);
    self->tallies[which].saved = input;
    record_finding(tested->label, input);
    printf("  replay: %s check%s%s --input %s\n", command, choosing,
           options_asking(self->asked, false), shell_word(input));
    printf("  debug: %s call%s --input %s -- gdb --args\n", command, choosing, shell_word(input));
    if (is_python(self->kernels.items[which].file))
        puts("         for pdb, put breakpoint() in the kernel, and leave out `-- gdb --args`");
    putchar('\n');
    fflush(stdout);
}

static void shrink_and_report(check_run *self, size_t which, subject *tested, trial failing,
                              verdict outcome) {
    failing.count = outcome.call + 1;
    trial smallest = trial_copy(&failing);
    shrink(tested, &smallest, &outcome);
    finding found = announce(self, which, tested, smallest, outcome);
    print_next_steps(self, which, save_and_say(&found, self->out));
    trial_free(&smallest);
}

bool reproduce(check_run *self, size_t which, host_kind host, const trial *history) {
    subject tested = kernel_subject(self->asked, &self->kernels.items[which], host);
    verdict outcome = {0};
    trial recent = {0};
    /* Reset the reference's time budget, or it might refuse grids that it has answered once. */
    renew_budget(&self->asked->oracle->effort);
    while (recent.count < history->count && outcome.kind == NO_FAULT && !poll_interrupt()) {
        recent.count = smaller(larger(recent.count * 4, 1), history->count);
        recent.items = history->items + history->count - recent.count;
        outcome = try_trial(&tested, &recent);
    }
    if (is_fault_of_runtime(&tested, &recent, &outcome)) {
        release_subject(&tested);
        return true;
    }
    /* Sanitizers slow a kernel down and enlarge its stack frames, so under them a timeout or a
     * stack overflow proves nothing. */
    if (host == HOST_SANITIZED &&
        (is_timeout(outcome.kind) || outcome.kind == FAULT_STACK_OVERFLOW))
        outcome.kind = NO_FAULT;
    if (outcome.kind != NO_FAULT && record_failure(self, which, outcome.kind))
        shrink_and_report(self, which, &tested, recent, outcome);
    release_subject(&tested);
    return outcome.kind != NO_FAULT;
}

void report_unrepeatable(check_run *self, size_t which, call *last, const verdict *outcome) {
    const kernel *failed = &self->kernels.items[which];
    /* If memory does not grow again in a new process, the cause was a cache and not a leak. */
    if (outcome->kind == FAULT_LEAK || outcome->kind == MAY_LEAK)
        return;
    subject tested = kernel_subject(self->asked, failed, HOST_WORKER);
    const trial input = {last, 1};
    repeats seen = is_timeout(outcome->kind)
                       ? (repeats){.failure = retry_timeout(&tested, &input)}
                       : repeat_trial(&tested, &input, NO_FAULT, (repeat_limits){2000, 1, 3});
    if (seen.failure.kind != NO_FAULT && record_failure(self, which, seen.failure.kind))
        shrink_and_report(self, which, &tested, input, seen.failure);
    release_subject(&tested);
    if (seen.failure.kind != NO_FAULT || is_timeout(outcome->kind))
        return;

    verdict once = *outcome;
    once.call = 0;
    once.rate = (failure_rate){!poll_interrupt(), poll_interrupt() ? 0 : 1 + seen.rate.runs};
    /* After Ctrl-C there was no chance to repeat the failure, so do not call it unrepeatable. */
    if (!poll_interrupt())
        set_fault(&once, FAULT_UNREPEATABLE, "%s%s%s", fault_name(outcome->kind),
                  outcome->detail[0] ? ": " : "", outcome->detail);
    if (record_failure(self, which, once.kind)) {
        finding found = announce(self, which, &tested, (trial){last, 1}, once);
        print_next_steps(self, which, save_and_say(&found, self->out));
    }
}

void report_replayed(check_run *self, size_t which, const subject *failed, const trial *input,
                     verdict outcome, const char *path) {
    self->tallies[which].seen = outcome.kind;
    if (!is_fault(outcome.kind))
        return;
    self->findings++;
    announce(self, which, failed, *input, outcome);
    printf("  from: %s\n", printable(path));
    print_next_steps(self, which, path);
}

void require_quiet_machine(const check_run *self) {
    for (size_t i = 0; i < self->kernels.count; i++)
        require_verdict(self->tallies[i].seen, self->kernels.items[i].label);
}

void tally_outcome(check_run *self, size_t which, const task_domain *domain, const trial *input,
                   const verdict *outcome) {
    if (outcome->kind == NO_FAULT && !poll_interrupt())
        count_input(&self->tallies[which].met, domain, input, outcome);
}

void follow_up(check_run *self, size_t which, const trial *history, const verdict *outcome) {
    if (!reproduce(self, which, HOST_WORKER, history))
        report_unrepeatable(self, which, &history->items[history->count - 1], outcome);
}
