/* Parses a fuzzer input as a recipe, which is a list of steps, and builds the grids it
 * describes. */
#include "recipe.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "recipes are read as they lie in memory");
_Static_assert(sizeof(recipe_step) == 24, "the size of a step is part of the corpus format");

/* The number of fill patterns that STEP_PATTERN chooses from. The step's argument is taken modulo
 * this count, so changing the count would change the grids of saved fuzzer inputs. */
enum { RECIPE_PATTERNS = PATTERN_RIVALS + 1 };

recipe recipe_from_bytes(const uint8_t *bytes, size_t size) {
    recipe self = {0};
    size = smaller(size, MAX_RECIPE_BYTES);
    if (size > 0)
        memcpy(&self, bytes, size);
    self.count = (uint32_t)((larger(size, sizeof self.combination) - sizeof self.combination) /
                            sizeof(recipe_step));
    return self;
}

size_t recipe_bytes(const recipe *self) {
    return sizeof self->combination + self->count * sizeof(recipe_step);
}

static const recipe_step *first_step(const recipe *self, step_kind kind) {
    for (const recipe_step *step = self->steps; step < self->steps + self->count; step++)
        if (step->kind == kind)
            return step;
    return NULL;
}

task_key recipe_key(const recipe *self) {
    uint32_t number = self->combination % COMBINATIONS;
    const recipe_step *step = first_step(self, STEP_TASK);
    return (task_key){(gridpath_problem)(step ? step->words[0] % 256 : number / 4),
                      (gridpath_goal)(number % 2),
                      (gridpath_cell_type)(step ? step->words[1] % 256 : number / 2 % 2),
                      first_step(self, STEP_PAIR) != NULL};
}

recipe recipe_for(task_key key, uint32_t rules_seed) {
    return (recipe){(uint32_t)key.goal,
                    {{.kind = STEP_GRID},
                     {.kind = STEP_PATTERN},
                     {.kind = STEP_TASK, .words = {key.problem, key.type, rules_seed}},
                     {.kind = STEP_PAIR}},
                    key.takes_pairs ? 4 : 3};
}

static uint32_t draw_moves(rng *random, int32_t reach, bool by_columns, gridpath_move *moves) {
    uint32_t count = 0;
    for (size_t tries =
             1 + random_magnitude(random, random_below(random, 4) ? 4 : GRIDPATH_MAX_MOVES - 1);
         tries > 0; tries--) {
        int8_t onward = (int8_t)random_between(random, 0, random_below(random, 2) ? 1 : reach);
        int8_t aside = (int8_t)random_between(random, onward ? -reach : 1, reach);
        moves[count] = by_columns ? (gridpath_move){aside, onward} : (gridpath_move){onward, aside};
        count += !memmem(moves, count * sizeof *moves, &moves[count], sizeof *moves);
    }
    moves[count % GRIDPATH_MAX_MOVES] =
        count < GRIDPATH_MAX_MOVES ? (gridpath_move){0, 0} : moves[0];
    return count;
}

task_domain with_drawn_rules(const task_domain *domain, const recipe *self) {
    static const int32_t reaches[] = {1, 1, 2, 3, GRIDPATH_MAX_REACH};
    const recipe_step *step = first_step(self, STEP_TASK);
    rng random = {step ? step->words[2] : self->combination};
    task_domain drawn = *domain;
    gridpath_rules *rules = &drawn.problem.rules;
    int32_t reach = RANDOM_ITEM(&random, reaches);
    bool by_columns = random_below(&random, 3) == 0;
    rules->move_count = draw_moves(&random, reach, by_columns, rules->moves);
    if (random_below(&random, 4) == 0)
        rules->odd_move_count = draw_moves(&random, reach, by_columns, rules->odd_moves);
    rules->start = (gridpath_start)random_below(&random, 3);
    rules->end = (gridpath_end)random_below(&random, 3);
    rules->has_wall = random_below(&random, 3) == 0;
    rules->wall = rules->has_wall ? random_between(&random, -1, 3) : 0;
    rules->listed_ties = first_step(self, STEP_TIES) != NULL;
    return drawn;
}

shape step_shape(const recipe_step *step) {
    size_t cols = smaller(larger(step->words[1], 1), MAX_RECIPE_CELLS);
    return (shape){smaller(larger(step->words[0], 1), MAX_RECIPE_CELLS / cols), cols};
}

static int32_t cell_value(const task_domain *domain, uint32_t word) {
    return clamp_value((int32_t)word, domain->values);
}

/* Generates a grid, after applying the steps that hold for the whole recipe: STEP_PAIR, STEP_PARAMS
 * and STEP_VARIATION. */
static grid recipe_grid(const recipe *self, const task_domain *domain, grid_spec spec) {
    const recipe_step *step = first_step(self, STEP_PAIR);
    if (step) {
        spec.frames = (frame_form){
            smaller(step->words[0], MAX_RECIPE_CELLS / area(without_empty_sides(spec.size))),
            .metric = (gridpath_metric)(step->words[1] % METRIC_COUNT)};
        spec.relation =
            step->words[2] < RELATION_COUNT ? (relation)step->words[2] : RELATION_BY_SEED;
    }
    const recipe_step *params = first_step(self, STEP_PARAMS),
                      *variation = first_step(self, STEP_VARIATION);
    if (params)
        spec.params = random_params(&domain->params, &(rng){params->words[0]});
    if (variation && domain_kind(domain)->vary)
        domain_kind(domain)->vary(domain, &spec, &(rng){variation->words[0]});
    return domain_grid(domain, &spec);
}

static void start_call(const recipe *self, const recipe_step *step, const task_domain *domain,
                       trial *calls) {
    int32_t zero = cell_value(domain, 0);
    grid_spec blank = {domain_fit(domain, step_shape(step)),
                       PATTERN_CONSTANT,
                       {zero, zero},
                       0,
                       .dressing = DRESSING_OPEN};
    APPEND(calls,
           (call){recipe_grid(self, domain, blank), layout_from_bits(step->words[2], domain)});
}

static void repaint(const recipe *self, const recipe_step *step, const task_domain *domain,
                    grid *cells) {
    if (step->kind == STEP_FIGURE && step->words[0] >= PATTERN_COUNT)
        return;
    int32_t one = cell_value(domain, step->words[1]), other = cell_value(domain, step->words[2]);
    grid_spec spec = {shape_of(cells),
                      (pattern)(step->words[0] % RECIPE_PATTERNS),
                      one < other ? (value_range){one, other} : (value_range){other, one},
                      step->words[3],
                      .dressing = DRESSING_BY_SEED,
                      .band = cells->band};
    if (step->kind == STEP_FIGURE) {
        spec.pattern = (pattern)step->words[0];
        spec.seed = figure_seed(step->words[3], step->words[4]);
    }
    grid_free(cells);
    *cells = recipe_grid(self, domain, spec);
}

/* Sets one cell. Returns false, and does nothing, if the position is outside the grid. */
static bool paint(grid *cells, size_t row, size_t col, int32_t value) {
    bool inside = row < cells->rows && col < cells->cols;
    if (inside)
        set_cell(cells, row * cells->cols + col, value);
    return inside;
}

/* Turns a step's 32-bit argument into an index below `side`. A negative argument counts from the
 * end, as in Python. */
static size_t position(uint32_t word, size_t side) {
    return (int32_t)word < 0 ? side - 1 - ~word % side : word % side;
}

static void draw(const recipe_step *step, const task_domain *domain, const grid *whole) {
    grid values = stored_values(whole), *cells = &values;
    const uint32_t *words = step->words;
    size_t row = position(words[0], cells->rows), col = position(words[1], cells->cols);
    int32_t value = cell_value(domain, words[2]);
    if (step->kind == STEP_POKE) {
        paint(cells, row, col, value);
    } else if (step->kind == STEP_FILL) {
        for (size_t down = 0; down < smaller(words[3], cells->rows - row); down++)
            for (size_t right = 0; right < smaller(words[4], cells->cols - col); right++)
                paint(cells, row + down, col + right, value);
    } else if (step->kind == STEP_RIDGE) {
        static const int down[] = {0, 1, 1, -1}, right[] = {1, 0, 1, 1};
        for (size_t i = 0; i < words[4] && paint(cells, row, col, value); i++) {
            row += (size_t)down[words[3] % 4];
            col += (size_t)right[words[3] % 4];
        }
    } else if (step->kind == STEP_RUN) {
        size_t size = size_of_cell(domain->type), vertical = step->run_is_vertical % 2;
        for (size_t i = 0; i < smaller(step->run_length, RUN_BYTES / size); i++) {
            uint32_t word = size == 1 ? ((const uint8_t *)&words[2])[i] : words[2 + i];
            paint(cells, row + i * vertical, col + i * (1 - vertical), cell_value(domain, word));
        }
    }
}

void expand_recipe(const recipe *self, const task_domain *domain, trial *calls) {
    size_t before = calls->count;
    if (self->count == 0 || self->steps[0].kind != STEP_GRID)
        start_call(self, &(recipe_step){0}, domain, calls);
    for (const recipe_step *step = self->steps; step < self->steps + self->count; step++) {
        if (step->kind == STEP_GRID && calls->count - before == MAX_CALLS)
            break;
        if (step->kind == STEP_GRID) {
            start_call(self, step, domain, calls);
            continue;
        }
        grid *cells = &calls->items[calls->count - 1].cells;
        if (step->kind == STEP_PATTERN || step->kind == STEP_FIGURE)
            repaint(self, step, domain, cells);
        else if (step->kind == STEP_BAND)
            cells->band = domain_fit_band(domain, shape_of(cells), band_of_radius(step->words[0]));
        else if (value_count(cells) > 0)
            draw(step, domain, cells);
    }
    for (size_t i = before; i < calls->count; i++)
        domain_kind(domain)->mend(domain, &calls->items[i].cells);
}
