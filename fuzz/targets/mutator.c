/* Mutates the fuzzer's inputs, in place of libFuzzer's own mutator.
 * An input is a recipe: a list of steps that build grids (fuzz/recipe.h).
 * A step keeps its 32-bit arguments in the array `words`.
 * A mutation adds, removes or changes one step, or starts a new recipe. */
#include "constants.h"
#include "fuzz/recipe.h"
#include "libfuzzer.h"

#include <stdlib.h>

/* A grid of n * CHEAP_CELLS cells is left at that size with probability 1/n, and is otherwise
 * shrunk. Small and large grids then get about the same share of the time. */
enum { CHEAP_CELLS = 4096 };

static uint32_t near_constant(rng *random, uint32_t otherwise) {
    int64_t constant = 0;
    if (!pick_constants(random, &constant, 1))
        return otherwise;
    return (uint32_t)(constant + (random_below(random, 2) ? 0 : random_between(random, -1, 1)));
}

static uint32_t any_side(rng *random) {
    switch (random_below(random, 8)) {
    case 0:
        return (uint32_t)((2 << random_below(random, 12)) + random_between(random, -1, 2));
    case 1:
        return (uint32_t)random_magnitude(random, MAX_RECIPE_CELLS);
    case 2:
        return (uint32_t)random_between(random, 1, 1100);
    case 3:
    case 4:
        return near_constant(random, 1);
    default:
        return (uint32_t)random_magnitude(random, 300);
    }
}

/* Picks a cell value. The last three `edges` lie around 2^23, the largest cell that the library's
 * 32-bit SIMD code handles. */
static uint32_t any_cell(rng *random) {
    static const int32_t edges[] = {
        0,   0,         1,         -1,        100,           127,     128,
        255, INT32_MAX, INT32_MAX, INT32_MIN, (1 << 23) - 1, 1 << 23, -(1 << 23)};
    switch (random_below(random, 6)) {
    case 0:
        return (uint32_t)random_magnitude(random, INT32_MAX) *
               (random_below(random, 2) ? 1 : UINT32_MAX);
    case 1:
        return (uint32_t)random_below(random, 256);
    case 2:
        return near_constant(random, 9);
    default:
        return (uint32_t)RANDOM_ITEM(random, edges);
    }
}

static uint32_t any_position(rng *random) {
    uint32_t distance =
        random_below(random, 2) ? (uint32_t)random_below(random, 3) : any_side(random);
    return random_below(random, 4) ? distance : ~distance;
}

/* Fills a STEP_RUN, which sets consecutive cells, with constants from the kernel's comparisons.
 * Usually each cell gets one constant. Sometimes one wide constant is split into bytes, since the
 * compiler may merge several byte comparisons into one. */
static void fill_run(rng *random, recipe_step *step, bool wide_cells) {
    int64_t constants[RUN_BYTES];
    size_t count = pick_constants(random, constants, RUN_BYTES);
    uint8_t *bytes = (uint8_t *)&step->words[2];
    bool backwards = random_below(random, 8) == 0;
    step->run_length = (uint8_t)(1 + random_below(random, count ? count : RUN_BYTES));
    step->run_is_vertical = random_below(random, 4) == 0;
    for (size_t i = 0; i < (wide_cells ? RUN_BYTES / 4 : RUN_BYTES); i++) {
        size_t from = backwards ? step->run_length - 1U - i : i;
        uint32_t cell = from < count ? (uint32_t)constants[from] : any_cell(random);
        memcpy(bytes + i * (wide_cells ? 4 : 1), &cell, wide_cells ? 4 : 1);
    }
    if (count && constants[0] > UINT8_MAX && random_below(random, 2)) {
        memcpy(bytes, constants, sizeof *constants);
        step->run_length = 8;
    }
}

/* Guesses the row or column where a tiled kernel starts a new tile. The tile size and the overlap
 * between tiles are picked at random, or from constants in the kernel. The guess is size + k *
 * overlap, for a random k from -2 to 1. */
static uint32_t near_tile_edge(rng *random) {
    uint32_t one = any_side(random), other = any_side(random);
    uint32_t overlap = (uint32_t)smaller(one, other) * (uint32_t)random_between(random, -2, 1);
    uint32_t edge = (uint32_t)larger(one, other);
    return (int32_t)(edge + overlap) > 0 ? edge + overlap : edge;
}

static void fill_figure(rng *random, recipe_step *step) {
    uint32_t *words = step->words;
    words[0] = (uint32_t)random_between(random, PATTERN_ZIGZAG, PATTERN_COUNT - 1);
    words[1] = random_below(random, 2) ? 0 : any_cell(random);
    words[2] = any_cell(random);
    words[3] = (uint32_t)random_below(random, FIGURE_FLAGS);
    words[4] = near_tile_edge(random);
    if (words[0] != PATTERN_PATCHES && random_below(random, 2)) {
        words[1] = 0; /* 0..255 fits every cell type */
        words[2] = UINT8_MAX;
    } else if (words[0] == PATTERN_HUMP) {
        words[1] = 0 - words[2];
        words[4] = (uint32_t)random_magnitude(random, 300);
    }
}

/* Resizes the grid to hold a pattern, since a random shape is seldom large enough. `figure` is the
 * step that makes the pattern, and `size` is the step that sets the grid's shape. */
static void fit_shape_to(rng *random, const recipe_step *figure, recipe_step *size) {
    bool across = figure->words[3] & FIGURE_ACROSS;
    uint32_t *lines = &size->words[across], *width = &size->words[!across];
    if (figure->words[0] == PATTERN_ZIGZAG) {
        *width = figure->words[4] + (uint32_t)random_magnitude(random, 400);
        *lines = (uint32_t)random_between(random, 2, random_below(random, 2) ? 300 : 3000);
    } else if (figure->words[0] == PATTERN_LEAD) {
        int64_t rise = llabs((int64_t)(int32_t)figure->words[2] - (int32_t)figure->words[1]);
        int64_t length = lead_of(figure->words[4]) / (rise ? rise : 1);
        if (length > 1100)
            return;
        *lines = (uint32_t)length + (uint32_t)random_between(random, 1, 130);
        *width += random_below(random, 2) ? *lines : 0;
    }
}

static recipe_step any_pair_step(rng *random) {
    recipe_step step = {.kind = STEP_PAIR};
    step.words[0] = random_below(random, 2) ? 1 : (uint32_t)random_magnitude(random, 70);
    step.words[1] = random_below(random, 3) ? (uint32_t)random_below(random, METRIC_COUNT)
                                            : GRIDPATH_SQEUCLIDEAN;
    step.words[2] = (uint32_t)random_below(random, RELATION_COUNT);
    return step;
}

/* Returns a recipe for a random problem, goal and cell type. GRIDPATH_CUSTOM, which has random
 * rules, is picked twice as often as each named problem, since rules can vary in so many ways. */
static recipe any_task(rng *random) {
    task_key key;
    size_t problem = random_below(random, LIBRARY_PROBLEMS + 2);
    key.problem = problem < LIBRARY_PROBLEMS ? (gridpath_problem)problem : GRIDPATH_CUSTOM;
    key.goal = goal_of(key.problem, (gridpath_goal)random_below(random, 2));
    key.type = (gridpath_cell_type)random_below(random, CELL_TYPE_COUNT);
    key.takes_pairs = random_below(random, is_real(key.type) ? 2 : 8) == 0;
    if (key.takes_pairs && random_below(random, 2))
        key = (task_key){GRIDPATH_DTW, GRIDPATH_MIN, key.type, true};
    recipe self = recipe_for(key, (uint32_t)random_bits(random));
    if (key.takes_pairs)
        self.steps[self.count - 1] = any_pair_step(random);
    /* If no kernel matches `key`, the number `combination` picks a substitute kernel (choose_key in
     * kernel_target.c). Vary that number, so that the substitute varies. */
    self.combination += 2 * (uint32_t)random_below(random, 1 << 20);
    return self;
}

static recipe_step any_step(rng *random, step_kind kind, bool wide_cells) {
    recipe_step step = {.kind = (uint8_t)kind};
    uint32_t *words = step.words;
    if (kind == STEP_GRID) {
        words[0] = any_side(random);
        words[1] = any_side(random);
        words[2] = (uint32_t)random_bits(random);
    } else if (kind == STEP_PATTERN) {
        words[0] = random_below(random, 3) ? (uint32_t)random_below(random, PATTERN_ZIGZAG)
                                           : PATTERN_RANDOM;
        words[1] = any_cell(random);
        words[2] = any_cell(random);
        words[3] = (uint32_t)random_bits(random);
    } else if (kind == STEP_TASK) {
        step = any_task(random).steps[2];
    } else if (kind == STEP_PAIR) {
        step = any_pair_step(random);
    } else if (kind == STEP_BAND) {
        words[0] =
            random_below(random, 4) ? (uint32_t)random_magnitude(random, 70) - 1 : any_side(random);
    } else if (kind == STEP_PARAMS || kind == STEP_VARIATION) {
        words[0] = (uint32_t)random_bits(random);
    } else if (kind == STEP_FIGURE) {
        fill_figure(random, &step);
    } else {
        words[0] = any_position(random);
        words[1] = any_position(random);
        words[2] = any_cell(random);
        words[3] = any_side(random);
        words[4] = random_below(random, 2) ? any_side(random) : MAX_RECIPE_CELLS;
    }
    if (kind == STEP_RUN)
        fill_run(random, &step, wide_cells);
    return step;
}

static void insert_step(recipe *self, size_t at, recipe_step step) {
    self->count -= self->count == MAX_STEPS;
    at = smaller(at, self->count);
    memmove(self->steps + at + 1, self->steps + at, (self->count++ - at) * sizeof step);
    self->steps[at] = step;
}

static void change_step(rng *random, recipe_step *step, bool wide_cells) {
    const bool has_one_word =
        step->kind == STEP_BAND || step->kind == STEP_PARAMS || step->kind == STEP_VARIATION;
    const bool has_three = step->kind == STEP_GRID || step->kind == STEP_PAIR;
    size_t word = random_below(random, has_one_word ? 1 : has_three ? 3 : STEP_WORDS);
    if (step->kind == STEP_RUN && random_below(random, 4)) {
        /* Append a cell or change the last one. Coverage feedback can then lead the fuzzer, one
         * cell at a time, to a sequence of values that the kernel looks for. */
        step->run_length = (uint8_t)(step->run_length % RUN_BYTES + random_below(random, 2));
        size_t size = wide_cells ? 4 : 1,
               last = (larger(step->run_length, 1) - 1) % (RUN_BYTES / size);
        uint32_t cell = random_below(random, 2) ? near_constant(random, 0)
                                                : (uint32_t)random_below(random, 256);
        memcpy((uint8_t *)&step->words[2] + last * size, &cell, size);
    } else if (random_below(random, 3) == 0) {
        step->words[word] += (uint32_t)random_between(random, -2, 2);
    } else {
        step->words[word] = any_step(random, step->kind % STEP_KINDS, wide_cells).words[word];
    }
}

static void mutate(rng *random, recipe *self) {
    bool wide_cells = recipe_key(self).type != GRIDPATH_U8;
    size_t choice = random_below(random, 16), at = random_below(random, self->count);
    if (choice < 2 || self->count == 0) {
        *self = any_task(random);
        self->steps[0] = any_step(random, STEP_GRID, wide_cells);
        self->steps[1] =
            any_step(random, random_below(random, 3) ? STEP_PATTERN : STEP_FIGURE, wide_cells);
        if (self->steps[1].kind == STEP_FIGURE)
            fit_shape_to(random, &self->steps[1], &self->steps[0]);
        /* Put the band (the cells that a path may use) before the fill pattern, so that the pattern
         * can place values outside the band that tempt a faulty kernel. */
        if (random_below(random, 2))
            insert_step(self, 1, any_step(random, STEP_BAND, wide_cells));
        if (random_below(random, 4) == 0)
            insert_step(self, self->count, (recipe_step){.kind = STEP_TIES});
        insert_step(self, self->count, any_step(random, STEP_PARAMS, wide_cells));
        if (random_below(random, 2))
            insert_step(self, self->count, any_step(random, STEP_VARIATION, wide_cells));
    } else if (choice == 2) {
        self->combination = (uint32_t)random_below(random, COMBINATIONS);
    } else if (choice == 3) {
        memmove(self->steps + at, self->steps + at + 1, (--self->count - at) * sizeof *self->steps);
    } else if (choice == 4) {
        LLVMFuzzerMutate((uint8_t *)self->steps[at].words, sizeof self->steps[at].words,
                         sizeof self->steps[at].words);
    } else if (choice < 9) {
        step_kind kind = choice == 5 ? STEP_RUN : (step_kind)random_below(random, STEP_KINDS);
        insert_step(self, random_below(random, 2) ? self->count : at + 1,
                    any_step(random, kind, wide_cells));
    } else {
        change_step(random, &self->steps[choice < 11 ? 0 : at], wide_cells);
    }
}

/* Usually shrinks a large grid to about CHEAP_CELLS cells or fewer. Where it can, it changes only
 * one side, since a fault may depend on the exact length of the other. */
static void govern_size(rng *random, recipe_step *step) {
    shape size = step_shape(step);
    if (random_below(random, area(size)) < CHEAP_CELLS)
        return;
    size_t side = random_below(random, 2), kept = side ? size.rows : size.cols;
    if (kept > CHEAP_CELLS && random_below(random, kept) >= CHEAP_CELLS)
        kept = random_magnitude(random, 64);
    step->words[1 - side] = (uint32_t)kept;
    step->words[side] = (uint32_t)random_magnitude(random, larger(CHEAP_CELLS / kept, 1));
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed) {
    rng random = {seed};
    recipe self = recipe_from_bytes(bytes, size);
    mutate(&random, &self);
    for (size_t i = 0; i < self.count; i++)
        if (self.steps[i].kind == STEP_GRID)
            govern_size(&random, &self.steps[i]);
    size = smaller(recipe_bytes(&self), max_size);
    memcpy(bytes, &self, size);
    return size;
}
