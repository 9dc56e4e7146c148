#include "search/stress.h"
#include "commands.h"
#include "harness/subjects/user_oracles.h"
#include "search/verdict_file.h"
#include "support/files.h"

static exit_status run(options *chosen) {
    begin_verdict_file(chosen->reports.json);
    const question *asked =
        resolve_question(chosen, first_argument(chosen),
                         JUDGES_PROGRAMS | (chosen->grids.input ? 0 : NEEDS_PROBLEM));
    bool has_program = chosen->program_words && *chosen->program_words;
    if (!has_program && !chosen->save)
        fail("name the program after --, as in `gridpath stress maze -- ./a.out`");
    if (chosen->save && chosen->grids.input)
        fail("--save writes new inputs, so it cannot go with --input");
    require_folder(chosen->out);

    stress_options test = stress_options_for(asked, chosen->program_words);
    test.seconds = chosen->seconds;
    test.out = chosen->out;
    test.input = chosen->grids.input;
    test.reading = chosen->grids.reading;
    if (chosen->reference && asked->problem.route[0] && !asked->checker)
        note("with --reference, routes are compared like any other output, so a tie can fail; see "
             "--checker");
    survive_interrupts();
    if (chosen->save) {
        save_test_set(&test, chosen->save);
        if (!has_program)
            conclude_oracle(asked->oracle);
    }
    exit_status status = has_program ? stress(&test) : EXIT_PASSED;
    finish_verdict_file();
    return status;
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
                {.id = OPTION_BAND}, {.id = OPTION_VALUES}, {.id = OPTION_SEED}, {.id = OPTION_OUT},
                {.id = OPTION_INPUT}, READING_OPTIONS, {.id = OPTION_SAVE}, {.id = OPTION_CHECKER},
                {.id = OPTION_JSON, .help = "write the verdicts as JSON"},
                {OPTION_REFERENCE, "take the right output from this shell command", "COMMAND"}),
    .max_arguments = 1,
    .runs_program = true,
    .run = run,
};
