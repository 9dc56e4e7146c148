/* Turns the options into a `question`: the problem, goal, limits and reference to use. */
#include "harness/subjects/user_oracles.h"
#include "inputs/domains/problem.h"
#include "inputs/domains/problem_file.h"
#include "inputs/formats/cases.h"
#include "options.h"
#include "support/text.h"

static void require_size(const problem_spec *problem, shape size) {
    if (has_equal_sides(problem) && size.rows != size.cols)
        fail("--size: %s has as many rows as columns, unlike %zux%zu", problem->name, size.rows,
             size.cols);
    if (!problem->no_path[0] && !has_path(problem, size))
        fail("--size: no path: %s", why_no_path(problem, size));
}

/* Returns the range of side lengths `sides`, with its upper limit set to `most` (--max-side). If
 * `sides` holds only one length, `most` can lower that length but not raise it. */
static count_range with_most(count_range sides, size_t most) {
    return (count_range){smaller(sides.least, most),
                         sides.least == sides.most ? smaller(sides.most, most) : most};
}

static void resolve_problem(options *chosen, bool required) {
    const char *word = chosen->problem_word;
    if (word && is_kernel_file_name(word))
        fail("\"%s\" is not a problem; name one first, as in `gridpath stress maze -- ./a.out` or "
             "`gridpath solve maze --load mine.c`",
             printable(word));
    if (!word && required)
        fail("name a problem: %s, or a problem file", joined(problem_names(), ", "));
    if (!word)
        return;

    problem_spec *problem = &chosen->asked.problem;
    *problem = find_problem(word);
    chosen->asked.has_problem = true;
    /* A JSON problem file may include a sample input. Parse it here, so that every command reports
     * a malformed sample. */
    if (problem->is_from_file && problem->sample) {
        trial sample = {0};
        append_text(&sample, format("%s: \"sample\"", printable(word)), problem->sample, problem);
        trial_free(&sample);
    }
    if (chosen->given[OPTION_MIN] && goal_of(problem->id, GRIDPATH_MIN) != GRIDPATH_MIN)
        fail("%s always seeks the greatest total, so it takes no --min", problem->name);
    if (chosen->given[OPTION_MIN])
        problem->goal = GRIDPATH_MIN;
    identify_problem(problem);
    chosen->asked.goal = problem->goal;
    if (same_band(chosen->asked.band, band_in(&problem->rules)))
        chosen->asked.band = NO_BAND;
    if (chosen->asked.band.is_set)
        set_band(&problem->rules, chosen->asked.band);
    if (chosen->given[OPTION_VALUES])
        problem->values = chosen->grids.values;
    if (chosen->max_side) {
        problem->rows = with_most(problem->rows, chosen->max_side);
        problem->cols = with_most(problem->cols, chosen->max_side);
    }
    FOR_EACH (size, &chosen->grids.sizes)
        require_size(problem, *size);
}

void require_writable_grids(const options *chosen) {
    problem_spec widened = chosen->asked.problem;
    const task_domain judge = judge_domain(&widened);
    shape largest = domain_fit(
        &judge, (shape){smaller(widened.rows.most, 1000), smaller(widened.cols.most, 1000)});
    if (!widened.no_path[0] && chosen->grids.sizes.count == 0 && !has_path(&widened, largest))
        fail("%s: the moves cross no grid within its \"rows\" and \"cols\"",
             printable(chosen->problem_word));
    FOR_EACH (size, &chosen->grids.sizes) {
        widened.rows = (count_range){smaller(widened.rows.least, size->rows),
                                     larger(widened.rows.most, size->rows)};
        widened.cols = (count_range){smaller(widened.cols.least, size->cols),
                                     larger(widened.cols.most, size->cols)};
    }
    const char *error = layout_error(&widened);
    if (error && chosen->grids.sizes.count && widened.header != HEADER_ROWS_COLS &&
        widened.cells != CELLS_PACKED)
        fail("--size: the \"header\" of %s has no room for another size than its \"rows\" and "
             "\"cols\" fix",
             widened.name);
    if (error)
        fail("%s cannot be written with that --size or --values: %s", widened.name, error);
}

void require_one_source_of_grids(const options *chosen) {
    if (chosen->grids.input && (chosen->given[OPTION_SIZE] || chosen->given[OPTION_PATTERN] ||
                                chosen->given[OPTION_VALUES]))
        fail("--%s gives the grids, so it cannot go with --size, --pattern or --values",
             chosen->given[OPTION_PAIR] ? "pair" : "input");
}

static void resolve_pairs(options *chosen, unsigned needs) {
    const grid_choice *grids = &chosen->grids;
    problem_spec *problem = &chosen->asked.problem;
    if (chosen->given[OPTION_PAIR] && !grids->reading.y_path)
        fail("--pair takes exactly two files, as in --pair x.csv y.csv");
    if (chosen->given[OPTION_PAIR] && strcmp(grids->input, "-") == 0 &&
        strcmp(grids->reading.y_path, "-") == 0)
        fail("--pair can take only one of its series from standard input");
    if (needs & JUDGES_PROGRAMS)
        fail("a program reads a judge file of one grid, so it takes no %s",
             shipped_reference(problem->id) ? problem->name : "--metric, --dims or --pair");
    if (chosen->given[OPTION_FORMAT])
        fail("--format is for a file of cells; a pair is one file of its own, or two after --pair");
    if (has_growing_rows(problem))
        fail("%s is a triangle, which two series cannot make", problem->name);
    drop_judge_layout(problem);
}

/* Chooses the source of expected answers: the user's --reference, or our own. */
static oracle *choose_oracle(const options *chosen, unsigned needs) {
    const question *asked = &chosen->asked;
    if (chosen->reference && needs & JUDGES_PROGRAMS && needs & JUDGES_KERNELS)
        fail(
            "--reference goes with --load or with --program, and no built-in kernel can take part");
    if (chosen->reference)
        return needs & JUDGES_PROGRAMS ? program_oracle(chosen->reference, asked->program_seconds)
                                       : kernel_oracle(chosen->reference, asked->kernel_seconds);
    if (needs & (JUDGES_KERNELS | JUDGES_PROGRAMS) && asked->has_problem &&
        !is_stated(&asked->problem))
        fail("%s has no \"moves\", so it needs --reference for its answers",
             printable(chosen->problem_word));
    const string_list *files = &chosen->kernels.files;
    return needs & JUDGES_NOTHING && files->count && !list_has(files, BUILTIN_FILE)
               ? silent_oracle()
               : our_oracle();
}

const question *resolve_question(options *chosen, const char *word, unsigned needs) {
    question *asked = &chosen->asked;
    chosen->problem_word = chosen->problem_word ? chosen->problem_word : word;
    asked->goal = chosen->given[OPTION_MIN] ? GRIDPATH_MIN : GRIDPATH_MAX;
    FOR_EACH (choice, &asked->params)
        if (choice->values.count > 1 && !(needs & TIMES_KERNELS))
            fail("--param %s: only `bench` and `compare` take a list of values",
                 printable(choice->name));
    if (!(needs & JUDGES_KERNELS) && needs & JUDGES_PROGRAMS &&
        (chosen->given[OPTION_PARAM] || chosen->given[OPTION_BATCH]))
        fail("--param and --batch are for kernels, and a program takes neither");
    asked->rules_come_later = needs & BRINGS_RULES;
    resolve_problem(chosen, needs & NEEDS_PROBLEM);
    if (asked->has_problem && shipped_reference(asked->problem.id))
        asked->pairs.is_set = chosen->grids.reading.pairs.is_set = true;
    if (asked->pairs.is_set)
        resolve_pairs(chosen, needs);
    if (word && shipped_reference(asked->problem.id) && needs & (JUDGES_KERNELS | JUDGES_NOTHING) &&
        !chosen->given[OPTION_LOAD])
        fail("gridpath has only a reference for %s, so name a kernel file of yours; `gridpath new "
             "%s mine.c` writes one",
             word, word);
    if (needs & JUDGES_PROGRAMS && asked->has_problem)
        require_writable_grids(chosen);
    asked->oracle = choose_oracle(chosen, needs);
    if (asked->oracle->effort.seconds > 0)
        asked->oracle->effort.seconds = fmax(asked->oracle->effort.seconds, asked->plan_seconds);
    return asked;
}
