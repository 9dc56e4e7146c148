/* A recipe is the fuzzer's input: a short list of steps that draws grids of any size. Using the raw
 * bytes as cells would never reach a large grid. Corpora are saved in this format, so existing
 * steps must keep their numbers and meanings. docs/reference/fuzzing.md describes the format. */
#pragma once

#include "inputs/domains/kind.h"

typedef enum {
    STEP_GRID,      /* rows, cols, layout bits: starts the next call */
    STEP_PATTERN,   /* pattern, low, high, seed */
    STEP_FILL,      /* row, col, value, height, width */
    STEP_RIDGE,     /* row, col, value, direction, length */
    STEP_POKE,      /* row, col, value */
    STEP_RUN,       /* row, col, and three words of cells */
    STEP_FIGURE,    /* any pattern, low, high, flags, amount */
    STEP_TASK,      /* problem, cell type, seed of the rules: overrides `combination` */
    STEP_BAND,      /* radius of the current call's band, if the domain lets it vary */
    STEP_TIES,      /* no words: sets `listed_ties` in randomly drawn rules */
    STEP_PAIR,      /* dims, metric, relation: selects the entries that take pairs */
    STEP_PARAMS,    /* seed of the parameters' values, for all calls */
    STEP_VARIATION, /* seed of a special case for this kind of input, such as an empty side */
    STEP_KINDS
} step_kind;

enum { STEP_WORDS = 5, RUN_BYTES = 12, MAX_STEPS = 24, MAX_CALLS = 3, MAX_RECIPE_CELLS = 1 << 21 };

/* Words are little-endian. */
typedef struct {
    uint8_t kind;
    uint8_t run_length, run_is_vertical, unused;
    uint32_t words[STEP_WORDS];
} recipe_step;

typedef struct {
    uint32_t combination; /* modulo 20, this equals 4 * problem + 2 * type + goal */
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

/* Returns the domain with rules drawn from the recipe, for a built-in kernel that accepts any
 * rules. */
task_domain with_drawn_rules(const task_domain *domain, const recipe *self);

/* Parses a fuzzer input. Every byte string is a valid recipe. */
recipe recipe_from_bytes(const uint8_t *bytes, size_t size);
size_t recipe_bytes(const recipe *self);

/* Returns the shape that a STEP_GRID asks for, clamped to MAX_RECIPE_CELLS. */
shape step_shape(const recipe_step *step);

/* Appends the recipe's grids to `calls`. Shapes and values are clamped to the domain. */
void expand_recipe(const recipe *self, const task_domain *domain, trial *calls);
