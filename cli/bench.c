#include "bench/race.h"
#include "bench/reports/summary.h"
#include "commands.h"
#include "running/user_reference.h"
#include "support/text.h"

#include <stdlib.h>

timing_request timing_request_of(const options *chosen) {
    if (chosen->given[OPTION_INPUT] &&
        (chosen->given[OPTION_SIZE] || chosen->given[OPTION_PATTERN] ||
         chosen->given[OPTION_VALUES]))
        fail("--input gives the grids, so it cannot go with --size, --pattern or --values");
    return (timing_request){.kernels = chosen->kernels,
                            .grids = chosen->grids,
                            .checking = chosen->checking,
                            .command_line = chosen->command_line,
                            .programs = chosen->programs,
                            .program_time_limit = program_time_limit(chosen),
                            .program_reference = chosen->reference,
                            .problem_word = chosen->problem_word,
                            .base = chosen->base,
                            .build = chosen->build,
                            .seconds = chosen->given[OPTION_TIME] ? chosen->seconds : -1,
                            .allows_missing = chosen->given[OPTION_ALLOW_MISSING]};
}

static exit_status run(options *chosen) {
    take_problem(chosen, chosen->given[OPTION_INPUT] || chosen->given[OPTION_PROGRAM]);
    require_reports(&chosen->reports);
    bool with_kernels = !chosen->given[OPTION_PROGRAM] || chosen->given[OPTION_LOAD] ||
                        chosen->given[OPTION_KERNEL];
    if (chosen->reference && with_kernels &&
        (chosen->given[OPTION_PROGRAM] || !chosen->given[OPTION_LOAD]))
        fail(
            "--reference goes with --load or with --program, and no built-in kernel can take part");
    if (with_kernels || !chosen->reference)
        take_reference(chosen);
    if (chosen->given[OPTION_PROGRAM])
        require_writable_grids(chosen);
    chosen->grids.for_plot = chosen->reports.html && !chosen->given[OPTION_PROGRAM];

    results timed = {
        .context = current_context(chosen->grids.seed, chosen->command_line, &(file_list){0})};
    string_list notes = {0};
    timing_request asked = timing_request_of(chosen);
    exit_status status = with_kernels ? race_kernels(&asked, &timed, &notes) : EXIT_PASSED;
    if (chosen->given[OPTION_PROGRAM])
        status = graver(status, race_programs(&asked, &timed, &notes));
    conclude_reference();
    if (timed.all.count > 0)
        report_results(&timed, &notes, &chosen->reports);
    else if (status != EXIT_FINDING)
        fail("nothing was timed: %s",
             notes.count ? printable(notes.items[0]) : "every kernel declined");
    free_results(&timed);
    free(notes.items);
    return status;
}

const command bench_command = {
    .name = "bench",
    .arguments = "[PROBLEM] [OPTION]...",
    .summary = "time kernels with Google Benchmark, or programs with hyperfine",
    .example = "maze --load mine.c --html report.html",
    .accepts = ACCEPTS(
        KERNEL_OPTIONS, GRID_OPTIONS, {.id = OPTION_MIN}, {.id = OPTION_PATH},
        {.id = OPTION_INPUT, .argument = "FILE", .help = "time the grids in this file"},
        {.id = OPTION_ROW_LABELS}, {.id = OPTION_PROGRAM}, {.id = OPTION_TOLERANCE},
        {.id = OPTION_REFERENCE,
         .help = "take the right totals from this kernel; with --program, a command"},
        REPORT_OPTIONS,
        {.id = OPTION_TIME_LIMIT, .help = "the most that one call may take (2; a program, 5)"},
        {.id = OPTION_OUT}),
    .max_arguments = 1,
    .run = run,
};
