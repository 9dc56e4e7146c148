/* Generates a grid of cells: fills it with a pattern, and then adds fractions and walls (blocked
 * cells) if the kernel accepts them. */
#include "real_cells.h"
#include "stored.h"

#include <math.h>
#include <stdlib.h>

typedef enum { WALLS_NONE, WALLS_FEW, WALLS_MANY, WALLS_BARRIER, WALLS_KINDS } wall_kind;

/* Returns a best path, ignoring walls. Its `length` is 0 if there is none. The caller frees
 * `path`. */
static gridpath_answer open_path(const problem_spec *problem, gridpath_goal goal,
                                 const grid *cells) {
    gridpath_answer found = answer_with_room(problem, shape_of(cells));
    ruled_task posed = problem_task(problem, goal, cells);
    gridpath_rules rules = without_wall(&posed.rules);
    posed.task.problem = GRIDPATH_CUSTOM;
    if (!has_rules(problem) || gridpath_solve(&posed.task, &rules, &found) != GRIDPATH_OK)
        found.length = 0;
    return found;
}

static size_t index_of(const grid *cells, gridpath_position at) {
    return at.row * cells->cols + at.col;
}

/* Returns a grid whose maximum path follows one edge of the band, if the grid is long enough. The
 * band is the area around the diagonal that paths may use. */
static grid toward_edge(const grid_spec *spec) {
    grid cells = generate(&(grid_spec){.size = spec->size,
                                       .pattern = PATTERN_CONSTANT,
                                       .values = {-1, -1},
                                       .band = spec->band},
                          GRIDPATH_I32);
    bool is_left = spec->seed & FIGURE_OTHER_WAY;
    for (size_t row = 0; row < cells.rows; row++) {
        column_span open = open_columns(cells.band, spec->size, row);
        set_cell(&cells, row * cells.cols + (is_left ? open.first : open.end - 1), 0);
    }
    return cells;
}

static grid trail(const task_domain *domain, const grid_spec *spec, gridpath_cell_type type) {
    grid slopes = spec->band.is_set ? toward_edge(spec)
                                    : generate(&(grid_spec){.size = spec->size,
                                                            .pattern = PATTERN_TRAIL,
                                                            .values = {0, 1 << 20},
                                                            .seed = spec->seed},
                                               GRIDPATH_I32);
    gridpath_answer ridge = open_path(&domain->problem, GRIDPATH_MAX, &slopes);
    grid_free(&slopes);
    bool sunken = domain->goal == GRIDPATH_MIN;
    grid cells = generate(&(grid_spec){.size = spec->size,
                                       .pattern = sunken ? PATTERN_CONSTANT : PATTERN_LOWEST,
                                       .values = spec->values,
                                       .band = spec->band},
                          type);
    for (size_t i = 0; i < ridge.length; i++)
        set_cell(&cells, index_of(&cells, ridge.path[i]),
                 sunken ? spec->values.low : spec->values.high);
    free(ridge.path);
    return cells;
}

static bool is_walled(wall_kind kind, const grid *cells, size_t index, gridpath_position cross,
                      rng *random) {
    if (kind == WALLS_BARRIER)
        return index / cells->cols == cross.row || index % cells->cols == cross.col;
    return random_below(random, kind == WALLS_FEW ? 24 : 3) == 0;
}

static void add_walls(const task_domain *domain, const grid_spec *spec, double wall, grid *cells) {
    rng random = {~spec->seed};
    wall_kind kind = spec->dressing == DRESSING_BY_SEED
                         ? (wall_kind)random_below(&random, WALLS_KINDS)
                     : spec->dressing == DRESSING_USUAL && !isinf(wall) ? WALLS_FEW
                                                                        : WALLS_NONE;
    double instead = wall < domain->values.high ? wall + 1 : wall - 1;
    for (size_t i = 0; i < cell_count(cells); i++)
        if (cell_at(cells, i) == wall)
            set_cell(cells, i, instead);
    if (kind == WALLS_NONE)
        return;

    /* Keep the worst path free of walls, so that a path exists but the walls force a detour. */
    bool *stays_open = allocate(cell_count(cells), sizeof *stays_open);
    if (spec->dressing == DRESSING_USUAL || !(domain->takes & GRIDPATH_TAKES_NO_PATH) ||
        random_below(&random, 3)) {
        gridpath_answer worst = open_path(
            &domain->problem, domain->goal == GRIDPATH_MAX ? GRIDPATH_MIN : GRIDPATH_MAX, cells);
        for (size_t i = 0; i < worst.length; i++)
            stays_open[index_of(cells, worst.path[i])] = true;
        free(worst.path);
    }
    gridpath_position cross;
    cross.row = (uint32_t)random_below(&random, cells->rows);
    cross.col = (uint32_t)random_below(&random, cells->cols);
    for (size_t i = 0; i < cell_count(cells); i++)
        if (is_walled(kind, cells, i, cross, &random) && !stays_open[i])
            set_cell(cells, i, wall);
    free(stays_open);
}

static grid whole_grid(const task_domain *domain, const grid_spec *spec, gridpath_cell_type type) {
    return spec->pattern == PATTERN_TRAIL ? trail(domain, spec, type) : generate(spec, type);
}

/* Fills the cells that paths may not use, those outside the diagonal band, with the most attractive
 * value. A kernel that uses one then gets a wrong total. About a quarter of grids are left alone,
 * to test that a kernel ignores other values there too. */
static void bait_closed_cells(const task_domain *domain, const grid_spec *spec, grid *cells) {
    if (!cells->band.is_set || spec->dressing == DRESSING_USUAL ||
        random_below(&(rng){spec->seed ^ 0xba17}, 4) == 0)
        return;
    int32_t best = domain->goal == GRIDPATH_MAX ? spec->values.high : spec->values.low;
    for (size_t row = 0; row < cells->rows; row++) {
        column_span open = open_columns(cells->band, shape_of(cells), row);
        for (size_t col = 0; col < cells->cols; col++)
            if (col < open.first || col >= open.end)
                set_cell(cells, row * cells->cols + col, best);
    }
}

grid generate_stored(const task_domain *domain, const grid_spec *spec) {
    grid cells;
    if (is_real(domain->type)) {
        real_plan plan = plan_reals(domain, spec);
        grid units = whole_grid(domain, &plan.units, GRIDPATH_I32);
        cells = real_grid(domain, &plan, &units);
        grid_free(&units);
    } else {
        cells = whole_grid(domain, spec, domain->type);
    }
    bait_closed_cells(domain, spec, &cells);
    double wall = 0;
    if (domain_wall(domain, &wall))
        add_walls(domain, spec, wall, &cells);
    clear_unused_cells(&domain->problem, &cells);
    return cells;
}
