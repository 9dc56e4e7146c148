#include "cases.h"

#include "support/files.h"
#include "support/text.h"

#include <math.h>

void append_input(trial *calls, grid_file from, grid_layout layout) {
    for (const grid *cells = input_next(&from); cells; cells = input_next(&from))
        APPEND(calls, (call){grid_copy(cells, cells->type), layout});
}

/* Exits with an error if the grid has a NaN in a cell that a path could pass through. */
static void refuse_nan(const char *path, const problem_spec *problem, const grid *cells) {
    ruled_task posed = problem_task(problem, problem->goal, cells);
    for (size_t i = 0; is_real(cells->type) && i < value_count(cells); i++) {
        if (!isnan(cell_at(cells, i)) || is_closed(cells, i))
            continue;
        if (!has_rules(problem) ||
            gridpath_solve(&posed.task, &posed.rules, &(gridpath_answer){0}) == GRIDPATH_INVALID)
            fail("%s: row %zu, column %zu is NaN", printable(path), i / cells->cols + 1,
                 i % cells->cols + 1);
        return;
    }
}

static void refuse_bad_cells(const char *path, const problem_spec *problem, const trial *cases) {
    FOR_EACH (each, cases) {
        require_symbols(printable(path), problem, (size_t)(each - cases->items), &each->cells);
        refuse_nan(path, problem, &each->cells);
    }
}

void append_cases(trial *calls, const char *path, const problem_spec *problem,
                  read_options options) {
    append_input(calls, input_open(path, problem, options), (grid_layout){0});
    refuse_bad_cells(path, problem, calls);
}

void append_text(trial *calls, const char *name, const char *text, const problem_spec *problem) {
    append_input(
        calls,
        input_from_text(name, text, strlen(text), problem, (read_options){.format = FORMAT_JUDGE}),
        (grid_layout){0});
}

const char *read_program_input(trial *cases, const char *path, const problem_spec *problem,
                               read_options options) {
    size_t size = 0;
    const char *text = read_bytes(strcmp(path, "-") == 0 ? "/dev/stdin" : path, &size);
    /* If the problem comes from a JSON file, read a .in file only in that problem's judge format,
     * so that an error message does not suggest other formats. */
    if (ends_with(path, ".in") && problem->is_from_file && options.format == FORMAT_DETECT)
        options.format = FORMAT_JUDGE;
    grid_file from = input_from_text(path, text, size, problem, options);
    const grid *first = input_next(&from);
    bool is_judge_file = from.reader->is_judge_file;
    APPEND(cases, (call){.cells = grid_copy(first, first->type)});
    append_input(cases, from, (grid_layout){0});
    refuse_bad_cells(path, problem, cases);
    return is_judge_file ? text : NULL;
}
