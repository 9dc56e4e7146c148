#include "programs.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 5, MIN_RUNS = 3, MAX_RUNS = 40 };
#define ROUND_SECONDS 0.25
#define SHORTEST_SECONDS 1e-5 /* hyperfine reads 0 for what is quicker than its shell varies */

program shell_program(const char *command, double time_limit) {
    const char *const words[] = {"sh", "-c", command, NULL};
    return (program){keep(memcpy(allocate(1, sizeof words), words, sizeof words)), time_limit,
                     DEFAULT_PROGRAM_MIB};
}

static void add_samples(series *times, const char *json_path) {
    json_t *root = read_json(json_path);
    json_t *result = json_array_get(json_object_get(root, "results"), 0),
           *runs = json_object_get(result, "times");
    if (json_array_size(runs) == 0)
        fail("hyperfine reported no times for %s", printable(times->kernel));
    double cpu = json_number_value(json_object_get(result, "user")) +
                 json_number_value(json_object_get(result, "system"));
    for (size_t i = 0; i < json_array_size(runs); i++)
        APPEND(
            &times->samples,
            (timing){fmax(json_number_value(json_array_get(runs, i)), SHORTEST_SECONDS), cpu, 1});
    json_decref(root);
}

/* hyperfine 1.15 cannot feed a program, so its shell does; it subtracts that shell's start-up. It
 * has no time limit either, so it runs under our launcher. */
static void run_hyperfine(timed_program *self, const char *input_path, double time_limit) {
    const char *json_path = scratch_path("hyperfine.json");
    double runs = fmin(fmax(ceil(ROUND_SECONDS / self->seconds), MIN_RUNS), MAX_RUNS);
    program hyperfine = {ARGV("hyperfine", "--style=none", "--runs", format("%.0f", runs),
                              "--warmup", runs > 4 ? "2" : "0", "--export-json", json_path,
                              format("exec <%s; %s", shell_word(input_path), self->command)),
                         time_limit * (runs + 2) + 10, DEFAULT_PROGRAM_MIB};
    program_run run;
    run_program(&hyperfine, "/dev/null", &run);
    free(run.output);
    self->failed =
        run.ending.time != WITHIN_LIMIT || run.ending.out_of_memory || run.ending.status != 0;
    if (!self->failed) {
        add_samples(&self->times, json_path);
        return;
    }
    end_progress();
    printf("%s %s: it passed its check, but %s when it was run again\n", coloured(RED, "FAIL"),
           printable(self->command),
           run.ending.time != WITHIN_LIMIT ? "hung"
           : run.ending.out_of_memory      ? "passed the memory limit"
                                           : "failed");
    put_indented(stdout, last_lines(&run.errors, 3));
}

void time_programs(timed_program *programs, size_t count, const char *input_path, double time_limit,
                   uint64_t seed) {
    size_t *order = allocate(count, sizeof *order);
    rng random = {seed};
    for (size_t round = 0; round < ROUNDS; round++) {
        random_order(&random, order, count);
        for (size_t i = 0; i < count; i++) {
            progress("timing programs: round %zu of %d", round + 1, ROUNDS);
            if (!programs[order[i]].failed)
                run_hyperfine(&programs[order[i]], input_path, time_limit);
        }
    }
    free(order);
    end_progress();
}
