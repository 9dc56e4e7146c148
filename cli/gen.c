#include "commands.h"

static exit_status run(options *chosen) {
    const question *asked = resolve_question(chosen, first_argument(chosen), NEEDS_PROBLEM);
    require_writable_grids(chosen);
    const grid_choice *grids = &chosen->grids;
    const problem_spec *problem = &asked->problem;
    size_t patterns = larger(grids->patterns.count, 1),
           kinds = larger(grids->sizes.count, 1) * patterns;
    if (kinds > 1 && problem->cases == CASES_ONE)
        fail("a %s file holds one grid, so give one --size and one --pattern",
             asked->pairs.is_set ? "pair's" : problem->name);

    task_domain domain = judge_domain(problem);
    const bool is_shipped = shipped_reference(problem->id);
    if (is_shipped) {
        const kernel reference = shipped_kernel(asked);
        domain = generated_domain(&reference, grids);
        if (asked->has_type && is_real(asked->type) != is_real(domain.type))
            fail("--type of %s is %s", problem->name,
                 is_real(domain.type) ? "f32 or f64" : "u8 or i32");
        domain.type = is_real(domain.type) ? domain.type : narrowest_type(problem, domain.values);
    } else if (asked->pairs.is_set) {
        frame_form frames = asked->pairs.frames;
        fix_frames(&domain, (frame_form){larger(frames.dims, 1), .metric = frames.metric});
        domain.type = asked->has_type ? domain.type : GRIDPATH_F64;
    }
    if (asked->has_type) {
        if (domain.type > asked->type || (is_real(asked->type) && problem->cells == CELLS_PACKED))
            fail("--type %s cannot hold these cells; see --values", type_names[asked->type]);
        domain.type = asked->type;
    }
    shape usual = is_shipped ? usual_size(&domain, 1000)
                  : problem->is_from_file
                      ? domain_fit(&domain, (shape){problem->rows.most, problem->cols.most})
                      : largest_with_path(problem, (shape){1, 1}, (shape){1000, 1000});
    size_t cases = larger(kinds, problem->case_count.least);
    write_opening(stdout, problem, cases);
    for (size_t i = 0; i < cases; i++) {
        grid_spec spec = {grids->sizes.count ? grids->sizes.items[i % kinds / patterns] : usual,
                          grids->patterns.count ? grids->patterns.items[i % patterns]
                                                : PATTERN_RANDOM,
                          domain.values, asked->seed + i, .dressing = DRESSING_USUAL};
        grid cells = domain_grid(&domain, &spec);
        write_case(stdout, problem, &cells);
        grid_free(&cells);
    }
    return EXIT_PASSED;
}

const command gen_command = {
    .name = "gen",
    .arguments = "PROBLEM [OPTION]...",
    .summary = "generate a grid, or a pair of series, as a test input",
    .details = "The same arguments always give the same output. For a problem file, the default "
               "size is its largest.",
    .example = "maze --size 5x8 --pattern ridges\ndtw --size 100x120 --dims 3 > pair.txt",
    .accepts = ACCEPTS(GRID_OPTIONS, PAIR_OPTIONS),
    .max_arguments = 1,
    .run = run,
};
