#include "commands.h"

static exit_status run(options *chosen) {
    take_problem(chosen, true);
    const grid_choice *grids = &chosen->grids;
    gridpath_problem problem = chosen->kernels.problem;
    size_t sizes = larger(grids->sizes.count, 1), patterns = larger(grids->patterns.count, 1);
    if (sizes * patterns > 1 && !file_has_cases(problem))
        fail("a %s file holds one grid, so give one --size and one --pattern",
             problem_names[problem]);

    write_opening(stdout, problem, sizes * patterns);
    for (size_t i = 0; i < sizes * patterns; i++) {
        grid_spec spec = {
            grids->sizes.count ? grids->sizes.items[i / patterns] : (shape){1000, 1000},
            grids->patterns.count ? grids->patterns.items[i % patterns] : PATTERN_RANDOM,
            grids->values, grids->seed + i};
        grid cells = generate(&spec, type_for(spec.values));
        write_case(stdout, problem, &cells);
        grid_free(&cells);
    }
    return EXIT_HELD;
}

const command gen_command = {
    .name = "gen",
    .arguments = "PROBLEM [OPTION]...",
    .summary = "write a judge file, the same for the same arguments",
    .example = "maze --size 5x8 --pattern ridges",
    .accepts = ACCEPTS(GRID_OPTIONS),
    .max_arguments = 1,
    .run = run,
};
