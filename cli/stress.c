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
    .summary = "test a whole program, such as a solution for an online judge",
    .details = "COMMAND reads a grid on standard input, and prints the best total. The first input "
               "that it gets wrong is shrunk and saved.",
    .example = "maze -- ./a.out\ngoldmine -- python3 solution.py\nproblem.json --save tests",
    .accepts = ACCEPTS(
        {.id = OPTION_TIME,
         .help = "How long to try random inputs. The sample and the edge cases always run. "
                 "Default: 10."},
        {.id = OPTION_TIME_LIMIT,
         .help = "Fail the program if one run takes longer than this. Default: 5."},
        {.id = OPTION_MEMORY_LIMIT}, {.id = OPTION_MAX_SIDE}, {.id = OPTION_MIN},
        {.id = OPTION_BAND}, {.id = OPTION_VALUES}, {.id = OPTION_SEED}, {.id = OPTION_OUT},
        {.id = OPTION_INPUT}, READING_OPTIONS, {.id = OPTION_SAVE}, {.id = OPTION_CHECKER},
        {.id = OPTION_JSON, .help = "Write the verdicts as JSON."},
        {OPTION_REFERENCE,
         "Take the right output from this shell command. Default: gridpath's own reference.",
         "COMMAND"}),
    .max_arguments = 1,
    .runs_program = true,
    .run = run,
};
