/* `bench` for programs: checks their answers, and then times the correct programs side by side. */
#include "hyperfine.h"
#include "inputs/formats/cases.h"
#include "request.h"
#include "search/stress.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"
#include "timers.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { SHELL_CANNOT_RUN = 126, SHELL_CANNOT_FIND = 127, MOST_CELLS = 1 << 24 };

/* Generates the input to time: the largest that the problem allows, unless `size` is given. */
static trial make_input(const timing_request *job, const task_domain *domain, const shape *size,
                        pattern kind) {
    trial input = {0};
    const problem_spec *problem = &domain->problem;
    shape each = size ? *size : domain_fit(domain, (shape){problem->rows.most, problem->cols.most});
    size_t cases = size ? 1 : smaller(problem->case_count.most, 1 + MOST_CELLS / (area(each)));
    while (input.count < larger(cases, problem->case_count.least)) {
        grid_spec spec = {each, kind, domain->values, job->asked->seed + input.count,
                          .dressing = DRESSING_USUAL};
        APPEND(&input, (call){.cells = domain_grid(domain, &spec)});
    }
    return input;
}

static bool passes_check(stress_options *test, const trial *input, timed_program *candidate) {
    test->tested.argv = shell_program(candidate->command, 0).argv;
    subject tested = program_subject(test->asked, &test->tested, &test->domain);
    verdict outcome = try_fairly(&tested, input);
    require_verdict(outcome.kind, candidate->command);
    int status = WIFEXITED(outcome.wait_status) ? WEXITSTATUS(outcome.wait_status) : 0;
    if (status == SHELL_CANNOT_RUN || status == SHELL_CANNOT_FIND)
        fail("cannot start %s: %s", printable(candidate->command), outcome.errors);
    if (outcome.declined || outcome.is_unjudged)
        fail("the input has no path, or the reference has no answer for it; choose a smaller "
             "--size");
    if (outcome.kind != NO_FAULT)
        report_program_failure(test, input, outcome, NULL);
    candidate->seconds = outcome.seconds;
    return outcome.kind == NO_FAULT;
}

static const char *solve_command(const timing_request *job) {
    return format("%s solve %s%s%s", shell_word(own_path()), shell_word(job->problem_word),
                  job->asked->goal == GRIDPATH_MIN ? " --min" : "", band_option(job->asked));
}

static size_t open_cells_of(const trial *input) {
    size_t count = 0;
    FOR_EACH (each, input)
        count += open_cell_count(each->cells.band, shape_of(&each->cells));
    return count;
}

/* Checks and times every program on `input`. Takes ownership of `input`, and frees it. */
static exit_status time_on(const timing_request *job, task_domain domain, trial input,
                           const char *variant, results *run) {
    assert(input.count > 0);
    domain.values = range_union(domain.values, trial_values(&domain, &input));
    domain.type = narrowest_type(&domain.problem, domain.values);
    stress_options test = stress_options_for(job->asked, NULL);
    test.domain = domain;
    test.out = job->out;
    /* Program 0 is the baseline, `gridpath solve`. With --reference, program 0 is skipped, and the
     * user's reference solver is the baseline. */
    oracle *judge = job->asked->oracle;
    size_t first = judge->name ? 1 : 0;
    sample_set times = {.problem = format("%s", domain.problem.name),
                        .size = shape_of(&input.items[0].cells),
                        .cells = open_cells_of(&input),
                        .may_skip_cells = judge->name,
                        .variant =
                            format("%s%s" PROGRAM_SUFFIX, variant,
                                   input.count > 1 ? format("/%zu-cases", input.count) : "")};

    program_workload work = {domain, &input, .time_limit = test.tested.time_limit};
    LIST_OF(timed_program) programs = {0};
    for (size_t i = first; i <= job->programs.count; i++) {
        timed_program candidate = {i ? job->programs.items[i - 1] : solve_command(job), &work,
                                   .times = times};
        candidate.times.kernel = i ? candidate.command : BASELINE_PROGRAM;
        candidate.times.is_users = i > 0;
        if (passes_check(&test, &input, &candidate))
            APPEND(&programs, candidate);
    }
    work.path = trial_as_file(&domain.problem, &input, NULL);
    double start = seconds_now();
    work.right = ask_for_output(judge, &domain, &input, work.path);
    exit_status status =
        programs.count + first == job->programs.count + 1 ? EXIT_PASSED : EXIT_FINDING;
    times.kernel = BASELINE_REFERENCE;
    if (judge->name && programs.count)
        APPEND(&programs,
               (timed_program){judge->name, &work, seconds_now() - start, .times = times});
    time_programs(programs.items, programs.count, job->asked->seed);
    FOR_EACH (each, &programs) {
        if (!each->failed && each->times.samples.count >= MIN_SAMPLES) {
            APPEND(&run->all, each->times);
            continue;
        }
        if (!each->failed)
            add_once(
                &run->notes,
                "%s is left out: the machine is too busy, and too few of its runs kept the CPU",
                each->times.kernel);
        if (list_has(&job->programs, each->times.kernel) || (each->failed && !judge->name))
            status = graver(status, each->failed ? EXIT_FINDING : EXIT_CANNOT);
        free(each->times.samples.items);
    }
    free(programs.items);
    trial_free(&input);
    return status;
}

exit_status race_programs(const timing_request *job, results *run) {
    require_tool("hyperfine", "hyperfine");
    const grid_choice *grids = &job->grids;
    task_domain domain = judge_domain(&job->asked->problem);
    if (grids->input) {
        trial input = {0};
        append_cases(&input, grids->input, &domain.problem, grids->reading);
        return time_on(job, domain, input,
                       variant_name(file_name(grids->input), &domain, JUDGE_VALUES), run);
    }
    exit_status status = EXIT_PASSED;
    size_t patterns = larger(grids->patterns.count, 1);
    for (size_t i = 0; i < larger(grids->sizes.count, 1) * patterns; i++) {
        pattern kind = grids->patterns.count ? grids->patterns.items[i % patterns] : PATTERN_RANDOM;
        trial input = make_input(
            job, &domain, grids->sizes.count ? &grids->sizes.items[i / patterns] : NULL, kind);
        status =
            graver(status, time_on(job, domain, input,
                                   variant_name(pattern_names[kind], &domain, domain.values), run));
    }
    return status;
}
