/* Times whole programs by running hyperfine on them in rounds, and checks what they print. */
#include "hyperfine.h"

#include "harness/subjects/subject.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 5, MIN_RUNS = 3, MAX_RUNS = 40 };
#define SHELL_ERROR_SECONDS 5e-4
#define ROUND_SECONDS 0.25
/* The shortest time that is recorded for a run. hyperfine subtracts the shell's start-up time, and
 * so may report 0 for a very short run. */
#define SHORTEST_SECONDS 1e-5

/* Returns whether other processes are keeping every CPU busy at this moment. */
static bool is_machine_full(void) {
    const char *load = read_file("/proc/loadavg"), *slash = strchr(load, '/');
    const char *running = slash ? memrchr(load, ' ', (size_t)(slash - load)) : NULL;
    return running && strtod(running, NULL) - 1 >= usable_cpus();
}

/* Adds the run times from hyperfine's JSON. If the machine was fully busy, a run that took much
 * longer than the mean CPU time was probably preempted, and is dropped. */
static void add_samples(sample_set *times, const char *json_path, bool was_full) {
    json_t *root = read_json(json_path);
    json_t *result = json_array_get(json_object_get(root, "results"), 0),
           *runs = json_object_get(result, "times");
    if (json_array_size(runs) == 0)
        fail("hyperfine reported no times for %s", printable(times->kernel));
    double cpu = json_number_value(json_object_get(result, "user")) +
                 json_number_value(json_object_get(result, "system"));
    for (size_t i = 0; i < json_array_size(runs); i++) {
        double wall = fmax(json_number_value(json_array_get(runs, i)), SHORTEST_SECONDS);
        if (!was_full || wall < 1.25 * cpu + SHELL_ERROR_SECONDS)
            APPEND(&times->samples, (timing){wall, cpu, 1});
    }
    json_decref(root);
}

/* Judges the output of every run. In the file, a zero byte comes before each run's output. */
static void judge_runs(const char *path, const program_workload *work, verdict *outcome) {
    size_t size = 0;
    const char *all = read_bytes(path, &size), *judged = NULL;
    for (const char *at = all + 1; at <= all + size && outcome->kind == NO_FAULT;
         at += strlen(at) + 1) {
        if (!judged || strcmp(at, judged) != 0)
            judge_output(at, strlen(at), &work->right, &work->domain, work->cases, outcome);
        judged = at;
    }
}

/* Times several runs of one program, adds their samples, and returns the verdict on those runs.
 * hyperfine 1.15 cannot give a program input, so the shell redirects it. hyperfine has no time
 * limit either, so it runs under gridpath-launcher, which enforces one. */
static verdict run_hyperfine(void *context) {
    timed_program *self = context;
    const program_workload *work = self->work;
    size_t before = self->times.samples.count;
    const char *json_path = scratch_path("hyperfine.json"), *outputs = scratch_path("outputs");
    double runs = fmin(fmax(ceil(ROUND_SECONDS / self->seconds), MIN_RUNS), MAX_RUNS);
    program hyperfine = {ARGV("hyperfine", "--style=none", "--runs", format("%.0f", runs),
                              "--warmup", runs > 4 ? "2" : "0", "--export-json", json_path,
                              "--prepare", format("printf '\\000' >>%s", shell_word(outputs)),
                              format("exec <%s >>%s; %s", shell_word(work->path),
                                     shell_word(outputs), self->command)),
                         .time_limit = work->time_limit * (runs + 2) + 10,
                         .memory_limit_mib = DEFAULT_PROGRAM_MIB};
    program_run run;
    bool was_full = is_machine_full();
    run_program(&hyperfine, "/dev/null", &run);
    free(run.output);
    verdict outcome = {0};
    if (run.ending.time == PAST_LIMIT)
        set_fault(&outcome, FAULT_TLE, "it hung");
    else if (run.ending.out_of_memory)
        set_fault(&outcome, FAULT_MLE, "it passed the memory limit");
    else if (run.ending.time == WITHIN_LIMIT && run.ending.status != 0)
        set_fault(&outcome, FAULT_RE, "%.*s", (int)strcspn(run.errors.head, "\n"), run.errors.head);
    else if (run.ending.time == WITHIN_LIMIT)
        judge_runs(outputs, work, &outcome);
    if (outcome.kind == NO_FAULT && run.ending.time == WITHIN_LIMIT)
        add_samples(&self->times, json_path, was_full && is_machine_full());
    if (outcome.kind == NO_FAULT && self->times.samples.count == before)
        outcome.kind = TOO_BUSY;
    return outcome;
}

static void time_round(timed_program *self) {
    verdict outcome = with_second_chance(run_hyperfine, self, NULL);
    self->failed = is_fault(outcome.kind);
    if (!self->failed)
        return;
    end_progress();
    printf("%s %s: it passed its check, but gave %s when it was run again\n  %s\n\n",
           coloured(RED, "FAIL"), printable(self->command), fault_name(outcome.kind),
           printable(outcome.detail));
}

void time_programs(timed_program *programs, size_t count, uint64_t seed) {
    size_t *order = allocate(count, sizeof *order);
    rng random = {seed};
    for (size_t round = 0; round < ROUNDS; round++) {
        random_order(&random, order, count);
        for (size_t i = 0; i < count; i++) {
            progress("timing programs: round %zu of %d", round + 1, ROUNDS);
            if (!programs[order[i]].failed)
                time_round(&programs[order[i]]);
        }
    }
    free(order);
    end_progress();
}
