#include "commands.h"
#include "fuzz/campaign.h"
#include "search/verdict_file.h"

#include "support/text.h"

#include <inttypes.h>
#include <time.h>

#define DEFAULT_SECONDS 30

static exit_status run(options *chosen) {
    begin_verdict_file(chosen->reports.json);
    if (!chosen->given[OPTION_SEED])
        chosen->asked.seed = (uint64_t)time(NULL) % 1000000;
    check_run search = open_check_run(chosen, !chosen->given[OPTION_LOAD]);
    file_list files = files_of(&search.kernels);
    for (size_t i = 0; i < files.count; i++)
        if (!is_builtin(files.items[i]) && !needs_compiling(files.items[i]))
            note("%s is %s, so the search has no coverage to guide it, and no sanitizers",
                 printable(files.items[i]->name),
                 is_python(files.items[i]) ? "Python" : "prebuilt");

    campaign_options campaign = {chosen->given[OPTION_TIME] ? chosen->seconds : DEFAULT_SECONDS,
                                 chosen->jobs, chosen->corpus};
    if (campaign.jobs == 1)
        note("fuzzing for %g s with --seed %" PRIu64, campaign.seconds, chosen->asked.seed);
    else if (chosen->given[OPTION_SEED])
        note("--seed repeats a run only with one job");
    const char *unreached_lines = run_campaign(&search, &campaign);
    exit_status status = close_check_run(chosen, &search);
    fputs(unreached_lines, stdout);
    return status;
}

const command fuzz_command = {
    .name = "fuzz",
    .arguments = "[PROBLEM] [FILE[:NAME]]... [OPTION]...",
    .summary = "search for rare wrong answers and memory errors",
    .details = "Each FILE is a kernel file. C and C++ run under libFuzzer, with the address and "
               "undefined-behaviour sanitizers. Python gets random grids.",
    .example = "mine.c\nmine.c --time 600 --jobs 4 --corpus corpus",
    .accepts =
        ACCEPTS(KERNEL_OPTIONS, {.id = OPTION_REFERENCE}, {.id = OPTION_TOLERANCE},
                {.id = OPTION_ALLOW_LEAKS}, {.id = OPTION_PARAM},
                {.id = OPTION_MIN,
                 .help = "Test only the kernels that find the least total. With a problem file, "
                         "make that its goal."},
                {.id = OPTION_BAND,
                 .help = "Test only with paths kept within N cells of the diagonal, and only the "
                         "kernels that take a band. Default: such kernels get many bands."},
                {.id = OPTION_SEED,
                 .help = "The seed for all random choices. Default: a new one for each run."},
                FINDING_OPTIONS, {.id = OPTION_TIME, .help = "How long to search. Default: 30."},
                {.id = OPTION_JOBS}, {.id = OPTION_CORPUS},
                {.id = OPTION_JSON, .help = "Write the verdicts as JSON."}, PAIR_OPTIONS),
    .max_arguments = 1,
    .run = run,
};
