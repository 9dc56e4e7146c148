/* A fuzzer's input: a few bytes that describe grids of any size. Raw bytes as cells would never
 * reach a large one. Corpora are stored in this format, so its meaning never changes; new kinds of
 * step take unused numbers. docs/internals/search.md describes it. */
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
    STEP_TASK,      /* problem, type, seed of the rules: for what the first word cannot say */
    STEP_BAND,      /* radius: for the call that it is in, if the domain's band varies */
    STEP_TIES,      /* no words: drawn rules get listed ties */
    STEP_PAIR,      /* dims, metric, relation: selects the entries that take pairs */
    STEP_PARAMS,    /* seed of the parameters' values, for all calls */
    STEP_VARIATION, /* seed: what the kind of input has beyond patterns, such as an empty side */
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
    uint32_t combination; /* modulo 20, it is 4 * problem + 2 * type + goal */
    recipe_step steps[MAX_STEPS];
    uint32_t count; /* not stored: it follows from the length */
} recipe;

enum { COMBINATIONS = 20, MAX_RECIPE_BYTES = offsetof(recipe, count) };

/* Which entries an input is meant for. */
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

/* A recipe that selects these entries, with a blank first grid. */
recipe recipe_for(task_key key, uint32_t rules_seed);

/* Returns the domain with rules drawn from the recipe, for a built-in kernel that accepts any
 * rules. */
task_domain with_drawn_rules(const task_domain *domain, const recipe *self);

/* Any bytes are a recipe. */
recipe recipe_from_bytes(const uint8_t *bytes, size_t size);
size_t recipe_bytes(const recipe *self);

/* The shape that a STEP_GRID asks for, within the fuzzer's limit. */
shape step_shape(const recipe_step *step);

/* Appends one call or more, with shapes and cells brought into the domain. */
void expand_recipe(const recipe *self, const task_domain *domain, trial *calls);
