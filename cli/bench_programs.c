#include "bench/programs.h"
#include "commands.h"
#include "fuzz/stress.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"
#include "trials/finding.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { SHELL_CANNOT_RUN = 126, SHELL_CANNOT_FIND = 127 };

/* The judge's largest file, unless a size is given. */
static trial make_input(const options *chosen, const domain *tasks, const shape *size,
                        pattern kind) {
    trial input = {0};
    size_t cases = !size && file_has_cases(tasks->problem) ? JUDGE_MAX_CASES : 1;
    while (input.count < cases) {
        grid_spec spec = {size ? *size : (shape){tasks->max_side, tasks->max_side}, kind,
                          tasks->values, chosen->grids.seed + input.count};
        APPEND(&input, (call){.cells = generate(&spec, tasks->type)});
    }
    return input;
}

static bool passes_check(stress_options *test, const trial *input, timed_program *candidate) {
    test->subject = shell_program(candidate->command, test->subject.time_limit);
    verdict outcome;
    launch_report ending =
        judge_program_fairly(&test->subject, &test->tasks, input, NULL, &outcome);
    if (WIFEXITED(ending.status) && (WEXITSTATUS(ending.status) == SHELL_CANNOT_RUN ||
                                     WEXITSTATUS(ending.status) == SHELL_CANNOT_FIND))
        fail("cannot start %s: %s", printable(candidate->command), outcome.errors);
    if (outcome.kind != NO_FAULT)
        report_program_failure(test, input, outcome, NULL);
    candidate->seconds = ending.seconds;
    return outcome.kind == NO_FAULT;
}

/* Takes the trial. */
static bool time_on(const options *chosen, domain tasks, trial input, const char *variant,
                    results *run) {
    const char *problem = problem_names[tasks.problem];
    assert(input.count > 0);
    for (size_t i = 0; i < input.count; i++) {
        value_range values = grid_values(&input.items[i].cells);
        tasks.values =
            (value_range){values.low < tasks.values.low ? values.low : tasks.values.low,
                          values.high > tasks.values.high ? values.high : tasks.values.high};
    }
    tasks.type = type_for(tasks.values);
    stress_options test = {.tasks = tasks,
                           .out = chosen->hunting.out,
                           .subject.time_limit = program_time_limit(chosen)};
    series times = {.problem = problem,
                    .size = shape_of(&input.items[0].cells),
                    .cells = trial_cells(&input),
                    .variant = format("%s%s" PROGRAM_SUFFIX, variant,
                                      input.count > 1 ? format("/%zu-cases", input.count) : "")};

    LIST_OF(timed_program) programs = {0};
    for (size_t i = 0; i <= chosen->programs.count; i++) {
        timed_program candidate = {.times = times};
        candidate.command = i ? chosen->programs.items[i - 1]
                              : format("%s solve %s%s", shell_word(own_path()), problem,
                                       chosen->grids.minimise ? " --min" : "");
        candidate.times.kernel = i ? candidate.command : BASELINE_PROGRAM;
        if (passes_check(&test, &input, &candidate))
            APPEND(&programs, candidate);
    }
    time_programs(programs.items, programs.count, trial_as_file(tasks.problem, &input, NULL),
                  test.subject.time_limit, chosen->grids.seed);
    size_t before = run->all.count;
    FOR_EACH (each, &programs) {
        if (each->failed)
            free(each->times.samples.items);
        else
            APPEND(&run->all, each->times);
    }
    free(programs.items);
    trial_free(&input);
    return run->all.count - before == chosen->programs.count + 1;
}

bool bench_programs(const options *chosen, results *run) {
    require_tool("hyperfine", "hyperfine");
    const grid_choice *grids = &chosen->grids;
    domain tasks = judge_domain(chosen->kernels.problem);
    tasks.goal = chosen_goal(chosen);
    tasks.values = grids->values;
    tasks.type = type_for(tasks.values);
    if (grids->input) {
        trial input = {0};
        append_cases(&input, grids->input, tasks.problem, (layout){0});
        return time_on(chosen, tasks, input,
                       variant_name(file_name(grids->input), tasks.goal, JUDGE_VALUES), run);
    }
    bool all_passed = true;
    size_t patterns = larger(grids->patterns.count, 1);
    for (size_t i = 0; i < larger(grids->sizes.count, 1) * patterns; i++) {
        pattern kind = grids->patterns.count ? grids->patterns.items[i % patterns] : PATTERN_RANDOM;
        trial input = make_input(
            chosen, &tasks, grids->sizes.count ? &grids->sizes.items[i / patterns] : NULL, kind);
        all_passed &= time_on(chosen, tasks, input,
                              variant_name(pattern_names[kind], tasks.goal, tasks.values), run);
    }
    return all_passed;
}
