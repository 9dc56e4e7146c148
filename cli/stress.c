#include "checking/stress.h"
#include "checking/test_set.h"
#include "commands.h"
#include "running/user_reference.h"
#include "support/files.h"

static exit_status run(options *chosen) {
    take_problem(chosen, !chosen->grids.input);
    bool has_program = chosen->program_words && *chosen->program_words;
    if (!has_program && !chosen->save)
        fail("name the program after --, as in `gridpath stress maze -- ./a.out`");
    if (chosen->save && chosen->grids.input)
        fail("--save writes new inputs, so it cannot go with --input");
    require_folder(chosen->checking.out);

    stress_options test = {
        .tested = {chosen->program_words, program_time_limit(chosen), chosen->memory_limit_mib,
                   NULL},
        .domain = judge_domain(&chosen->problem),
        .has_problem = chosen->kernels.problem,
        .seed = chosen->checking.seed,
        .seconds = chosen->seconds,
        .out = chosen->checking.out,
        .input = chosen->grids.input,
        .reading = chosen->grids.reading,
    };
    if (test.has_problem)
        require_writable_grids(chosen);
    if (chosen->reference && chosen->problem.route[0])
        note("with --reference, routes are compared like any other output, so a tie can fail");
    if (chosen->reference)
        use_reference_program(chosen->reference, &test.tested);
    else
        take_reference(chosen);
    survive_interrupts();
    if (chosen->save) {
        save_test_set(&test, chosen->save);
        conclude_reference();
    }
    return has_program ? stress(&test) : EXIT_PASSED;
}

const command stress_command = {
    .name = "stress",
    .arguments = "PROBLEM [OPTION]... -- COMMAND [ARG]...",
    .summary = "test a program that reads a judge file on standard input",
    .example = "goldmine -- python3 solution.py",
    .accepts =
        ACCEPTS({.id = OPTION_TIME, .help = "how long to go on; the fixed inputs always run (10)"},
                {.id = OPTION_TIME_LIMIT, .help = "the most that one run may take (5)"},
                {.id = OPTION_MEMORY_LIMIT}, {.id = OPTION_MAX_SIDE}, {.id = OPTION_MIN},
                {.id = OPTION_VALUES}, {.id = OPTION_SEED}, {.id = OPTION_OUT},
                {.id = OPTION_INPUT}, {.id = OPTION_ROW_LABELS}, {.id = OPTION_SAVE},
                {OPTION_REFERENCE, "take the right output from this shell command", "COMMAND"}),
    .max_arguments = 1,
    .runs_program = true,
    .run = run,
};
