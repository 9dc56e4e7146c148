/* Works out which grid shapes have a path, mostly by solving a grid of zeros. */
#include "shapes.h"

#include <stdlib.h>

gridpath_rules without_wall(const gridpath_rules *rules) {
    gridpath_rules open = *rules;
    open.has_wall = open.wall = 0;
    return open;
}

bool has_path(const problem_spec *problem, shape size) {
    static const uint8_t unread = 0;
    if (!has_rules(problem))
        return !takes_labels(problem) || size.rows >= size.cols;
    gridpath_rules rules = without_wall(&problem->rules);
    gridpath_task task = {gridpath_problem_of(&rules), GRIDPATH_MIN, .cells = &unread,
                          .rows = size.rows, .cols = size.cols};
    if (task.problem != GRIDPATH_CUSTOM)
        return gridpath_path_capacity(&task) > 0;
    grid zeros = grid_new(size, GRIDPATH_U8);
    task.cells = zeros.cells;
    gridpath_status status = gridpath_solve(&task, &rules, &(gridpath_answer){0});
    grid_free(&zeros);
    return status != GRIDPATH_NO_PATH;
}

/* Solves a grid of zeros and returns its table of totals, in which 0 marks each reachable cell. */
static int64_t *reach_table(const problem_spec *problem, shape size) {
    gridpath_rules rules = without_wall(&problem->rules);
    grid zeros = grid_new(size, GRIDPATH_U8);
    gridpath_task task = {GRIDPATH_CUSTOM, .cells = zeros.cells, .rows = size.rows,
                          .cols = size.cols};
    int64_t *totals = allocate(cell_count(&zeros), sizeof *totals);
    gridpath_solve_table(&task, &rules, totals);
    grid_free(&zeros);
    return totals;
}

shape largest_with_path(const problem_spec *problem, shape least, shape size) {
    if (has_path(problem, size))
        return size;
    /* Try one column fewer. A band widens by the difference between the grid's sides, so this
     * widens a square grid's band by one cell. Even at radius 0, that makes room for a path with no
     * diagonal moves. */
    shape narrower = {size.rows, size.cols - 1};
    if (problem->rules.has_band && !has_equal_sides(problem) && narrower.cols >= least.cols &&
        has_path(problem, narrower))
        return narrower;
    /* Cut the grid down so that a reachable cell becomes its bottom right corner, keeping the
     * largest area. The path to that cell might leave the smaller grid, so check the result with
     * has_path. */
    int64_t *totals = reach_table(problem, size);
    shape best = {0, 0};
    for (size_t rows = least.rows; rows <= size.rows; rows++) {
        for (size_t cols = size.cols; cols >= least.cols && rows * cols > area(best); cols--)
            if (totals[(rows - 1) * size.cols + cols - 1] == 0 &&
                (!has_equal_sides(problem) || rows == cols))
                best = (shape){rows, cols};
    }
    free(totals);
    return best.rows && has_path(problem, best) ? best : size;
}

/* Returns the least width (or height, unless `is_width`) at which this shape has a path, or 0 if
 * there is none. Bisection needs a longer side never to remove a path, which is known only for
 * built-in problems, so other problems get 0. */
static size_t least_side(const problem_spec *problem, shape size, bool is_width) {
    size_t *side = is_width ? &size.cols : &size.rows, too_short = *side;
    size_t enough = *side =
        smaller(GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS / (is_width ? size.rows : size.cols));
    if (problem->id == GRIDPATH_CUSTOM || enough <= too_short || !has_path(problem, size))
        return 0;
    while (enough - too_short > 1) {
        *side = too_short + (enough - too_short) / 2;
        *(has_path(problem, size) ? &enough : &too_short) = *side;
    }
    return enough;
}

static const char *why_shape_has_none(const problem_spec *problem, shape size) {
    size_t width = least_side(problem, size, true), height = least_side(problem, size, false);
    if (width)
        return format("a %s of %zu rows needs a width of %zu, and this one has %zu", problem->name,
                      size.rows, width, size.cols);
    if (height)
        return format("%s needs %zu rows for %zu columns, and this grid has %zu", problem->name,
                      height, size.cols, size.rows);
    return format("the moves cannot cross a %zux%zu grid", size.rows, size.cols);
}

const char *why_no_path(const problem_spec *problem, shape size) {
    if (takes_labels(problem))
        return "there are too few frames: each label needs one, and so does a blank between two "
               "equal labels";
    if (has_path(problem, size))
        return "walls close every one";
    if (problem->rules.has_band) {
        const problem_spec open = with_band(problem, NO_BAND);
        return has_path(&open, size)
                   ? format("the moves cannot cross a %zux%zu grid within a band of %u", size.rows,
                            size.cols, problem->rules.band)
                   : why_shape_has_none(&open, size);
    }
    return why_shape_has_none(problem, size);
}

double share_on_paths(const problem_spec *problem, shape size) {
    if (!has_rules(problem))
        return 0;
    /* A cell is on a path if the start reaches it and it reaches the end. To find the cells that
     * reach the end, solve the grid rotated by 180 degrees, where the same moves lead backward from
     * the end. */
    problem_spec turned = *problem;
    turned.rules.start = (gridpath_start)problem->rules.end;
    size_t cells = area(size), count = 0;
    int64_t *from_start = reach_table(problem, size), *from_end = reach_table(&turned, size);
    for (size_t i = 0; i < cells; i++)
        count += from_start[i] == 0 && from_end[cells - 1 - i] == 0;
    free(from_start);
    free(from_end);
    return (double)count / (double)cells;
}
