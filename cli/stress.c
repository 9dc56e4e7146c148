#include "checking/stress.h"
#include "commands.h"
#include "support/files.h"

static exit_status run(options *chosen) {
    take_problem(chosen, true);
    if (!chosen->program_words || !*chosen->program_words)
        fail("name the program after --, as in `gridpath stress maze -- ./a.out`");
    require_folder(chosen->checking.out);

    stress_options test = {
        .tested = {chosen->program_words, program_time_limit(chosen), chosen->memory_limit_mib},
        .tasks = judge_domain(chosen->kernels.problem),
        .seed = chosen->checking.seed,
        .seconds = chosen->seconds,
        .out = chosen->checking.out,
        .input = chosen->grids.input,
    };
    test.tasks.goal = chosen_goal(chosen);
    test.tasks.values = chosen->grids.values;
    test.tasks.type = type_for(test.tasks.values);
    if (chosen->max_side) {
        test.tasks.max_side = chosen->max_side;
        test.tasks.min_side = smaller(test.tasks.min_side, chosen->max_side);
    }
    survive_interrupts();
    return stress(&test);
}

const command stress_command = {
    .name = "stress",
    .arguments = "PROBLEM [OPTION]... -- COMMAND [ARG]...",
    .summary = "test a program that reads a judge file on standard input",
    .example = "goldmine -- python3 solution.py",
    .accepts = ACCEPTS({OPTION_TIME, "how long to go on; the fixed inputs always run (10)"},
                       {OPTION_TIME_LIMIT, "the most that one run may take (5)"},
                       {.id = OPTION_MEMORY_LIMIT}, {.id = OPTION_MAX_SIDE}, {.id = OPTION_MIN},
                       {.id = OPTION_VALUES}, {.id = OPTION_SEED}, {.id = OPTION_OUT},
                       {.id = OPTION_INPUT}),
    .max_arguments = 1,
    .runs_program = true,
    .run = run,
};
