/* `gridpath bench`: times kernels or programs, or one kernel file over a range of commits. */
#include "bench/reports/reports.h"
#include "commands.h"
#include "harness/subjects/user_oracles.h"
#include "support/text.h"

timing_request timing_request_of(const options *chosen) {
    require_one_source_of_grids(chosen);
    if (chosen->grids.input && chosen->given[OPTION_DIVERGENCE])
        fail("--divergence is for generated pairs, so it cannot go with --input or --pair");
    return (timing_request){.asked = &chosen->asked,
                            .kernels = chosen->kernels,
                            .grids = chosen->grids,
                            .out = chosen->out,
                            .programs = chosen->programs,
                            .problem_word = chosen->problem_word,
                            .base = chosen->base,
                            .build = chosen->build,
                            .seconds = chosen->given[OPTION_TIME] ? chosen->seconds : -1,
                            .allows_missing = chosen->given[OPTION_ALLOW_MISSING]};
}

static void require_fit_for_history(const options *chosen) {
    if (!chosen->history && (chosen->build || chosen->given[OPTION_THRESHOLD]))
        fail("--%s goes with --history", chosen->build ? "build" : "threshold");
    if (chosen->history && (chosen->kernels.files.count != 1 || chosen->given[OPTION_PROGRAM]))
        fail("--history times one kernel file, as in: gridpath bench mine.c --history "
             "HEAD~10..HEAD");
}

static exit_status run_history(const options *chosen, const timing_request *job, results *timed) {
    static history past; /* static, so that its memory stays reachable until exit */
    past = (history){.range = chosen->history, .steps.threshold = chosen->threshold_percent / 100};
    exit_status status = race_history(job, &past, timed);
    conclude_oracle(job->asked->oracle);
    report_history(&past, timed, status, &chosen->reports);
    return status;
}

static exit_status run(options *chosen) {
    bool with_programs = chosen->given[OPTION_PROGRAM];
    bool with_kernels =
        !with_programs || chosen->given[OPTION_LOAD] || chosen->given[OPTION_KERNEL];
    require_fit_for_history(chosen);
    require_reports(&chosen->reports);
    if (with_programs && chosen->given[OPTION_DIVERGENCE])
        fail("--divergence is for kernels of two series, so it cannot go with --program");
    chosen->asked.pairs.is_set |= chosen->given[OPTION_DIVERGENCE];
    /* With --input, the user must name a problem, unless a kernel file does. The built-in kernels
     * solve every problem, so they do not tell which one is meant. */
    bool needs_problem = with_programs || (chosen->grids.input && !chosen->given[OPTION_LOAD]);
    const question *asked = resolve_question(chosen, first_argument(chosen),
                                             TIMES_KERNELS | (needs_problem ? NEEDS_PROBLEM : 0) |
                                                 (with_programs ? JUDGES_PROGRAMS : 0) |
                                                 (with_kernels ? JUDGES_KERNELS : 0));
    chosen->grids.for_plot = chosen->reports.html && !with_programs && !chosen->history;

    static results timed; /* static, so that its memory stays reachable until exit */
    timed.context = current_context(asked->seed, chosen->command_line);
    timing_request job = timing_request_of(chosen);
    if (chosen->history)
        return run_history(chosen, &job, &timed);
    exit_status status = with_kernels ? race_kernels(&job, &timed) : EXIT_PASSED;
    if (with_programs)
        status = graver(status, race_programs(&job, &timed));
    conclude_oracle(asked->oracle);
    if (timed.all.count > 0)
        report_results(&timed, status, &chosen->reports);
    else if (status != EXIT_FINDING)
        fail("nothing was timed: %s",
             timed.notes.count ? printable(timed.notes.items[0]) : "every kernel declined");
    return status;
}

const command bench_command = {
    .name = "bench",
    .arguments = "[PROBLEM] [FILE[:NAME]]... [OPTION]...",
    .summary = "time kernels or programs",
    .details =
        "Each FILE is a kernel file. Its kernels are checked, and then timed beside the plain "
        "loop and gridpath's best. Kernels are timed with Google Benchmark, and programs "
        "with hyperfine.",
    .example = "mine.c\nmine.c --size 100x100 4000x4000 --html report.html\n"
               "mine.c --history HEAD~10..HEAD\ngoldmine --program ./solution",
    .accepts = ACCEPTS(
        KERNEL_OPTIONS, GRID_OPTIONS, {.id = OPTION_MIN}, {.id = OPTION_PATH},
        {.id = OPTION_INPUT, .argument = "FILE", .help = "Time the grids in this file."},
        READING_OPTIONS, PAIR_OPTIONS, {.id = OPTION_PAIR}, {.id = OPTION_DIVERGENCE},
        TIMED_PARAM_OPTIONS, {.id = OPTION_PROGRAM}, {.id = OPTION_TOLERANCE},
        {.id = OPTION_ALLOW_LEAKS},
        {.id = OPTION_REFERENCE,
         .help = "Take the right answers from this kernel of yours or, with --program, from this "
                 "shell command. Default: gridpath's own reference."},
        {.id = OPTION_HISTORY},
        {.id = OPTION_BUILD,
         .help = "With --history: run this shell command in each commit to build the kernel "
                 "file. Default: gridpath compiles the file itself."},
        {.id = OPTION_THRESHOLD,
         .help = "With --history: the smallest change in time to report. Default: 5."},
        REPORT_OPTIONS,
        {.id = OPTION_TIME_LIMIT,
         .help = "Report a hang if one call takes longer than this. Default: 2, or 5 for a "
                 "program."},
        {.id = OPTION_OUT}),
    .max_arguments = 1,
    .run = run,
};
