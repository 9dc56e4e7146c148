/* A recipe is the fuzzer's input: a short list of steps that builds grids of any size. If the
 * input's bytes were used as cells, the fuzzer would never reach a large grid. Recipes are saved
 * between runs, so existing steps must keep their numbers and meanings. docs/reference/fuzzing.md
 * describes the format. */
#pragma once

#include "inputs/domains/kind.h"

/* The kinds of step. Each comment lists the step's arguments in order, and then its effect. */
typedef enum {
    STEP_GRID,    /* rows, cols, memory layout: starts a new grid, for one more call */
    STEP_PATTERN, /* pattern, low, high, seed: refills the grid with values in low..high */
    STEP_FILL,    /* row, col, value, height, width: fills a rectangle */
    STEP_RIDGE,   /* row, col, value, direction, length: draws a straight line */
    STEP_POKE,    /* row, col, value: sets one cell */
    STEP_RUN,     /* row, col, 12 bytes of values: sets adjacent cells in a row or column */
    /* Pattern, low, high, flags, amount: refills the grid like STEP_PATTERN, but from the full list
     * of fill patterns. `flags` and `amount` take the place of the seed. */
    STEP_FIGURE,
    /* Problem, cell type, seed: selects the kernels to run, overriding `recipe.combination`. The
     * seed chooses random rules for kernels that accept any rules. */
    STEP_TASK,
    STEP_BAND, /* radius: keeps paths near the grid's diagonal, if the kernel allows it */
    /* No arguments: if the rules are random, ties between equally good moves go to the move that is
     * listed first. */
    STEP_TIES,
    /* Values per element, distance metric, how the second series resembles the first: makes each
     * input two series instead of a grid. */
    STEP_PAIR,
    STEP_PARAMS,    /* seed: picks random values for the kernel's parameters, for all calls */
    STEP_VARIATION, /* seed: picks a special case of the input, such as an empty sequence */
    STEP_KINDS
} step_kind;

enum { STEP_WORDS = 5, RUN_BYTES = 12, MAX_STEPS = 24, MAX_CALLS = 3, MAX_RECIPE_CELLS = 1 << 21 };

/* One step, as it is saved in a corpus. `words` holds its arguments, in little-endian order. */
typedef struct {
    uint8_t kind;
    uint8_t run_length, run_is_vertical, unused;
    uint32_t words[STEP_WORDS];
} recipe_step;

typedef struct {
    /* Selects the kernels to run: combination % 20 == 4 * problem + 2 * cell type + goal. The goal
     * says whether to minimise or maximise. */
    uint32_t combination;
    recipe_step steps[MAX_STEPS];
    uint32_t count; /* the number of steps; not saved, since the input's length gives it */
} recipe;

enum { COMBINATIONS = 20, MAX_RECIPE_BYTES = offsetof(recipe, count) };

/* Selects the kernels that a fuzzer input is run on. */
typedef struct {
    gridpath_problem problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    bool takes_pairs;
} task_key;

task_key recipe_key(const recipe *self);

static inline bool same_key(task_key a, task_key b) {
    return a.problem == b.problem && a.goal == b.goal && a.type == b.type &&
           a.takes_pairs == b.takes_pairs;
}

/* Returns a minimal recipe, with one blank grid, for the kernels that `key` selects. */
recipe recipe_for(task_key key, uint32_t rules_seed);

/* Returns a copy of `domain` with random rules, for the built-in kernels that accept any rules. The
 * rules give the allowed moves, where a path starts and ends, and which cell value blocks a path.
 * The random seed comes from the recipe. */
task_domain with_drawn_rules(const task_domain *domain, const recipe *self);

/* Parses a fuzzer input. Every byte string is a valid recipe. */
recipe recipe_from_bytes(const uint8_t *bytes, size_t size);
size_t recipe_bytes(const recipe *self);

/* Returns the shape that a STEP_GRID asks for, clamped to MAX_RECIPE_CELLS. */
shape step_shape(const recipe_step *step);

/* Builds the recipe's grids, and appends them to `calls`. Shapes and values are clamped to
 * `domain`, the set of inputs that the kernel accepts. */
void expand_recipe(const recipe *self, const task_domain *domain, trial *calls);
