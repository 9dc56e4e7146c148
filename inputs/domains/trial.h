/* A trial is one test case: a list of grids, each with its layout in memory. A kernel is called on
 * each grid in turn, in one process. A program written for an online judge gets them all in one
 * input file. */
#pragma once

#include "domain.h"
#include "inputs/grids/patterns.h"

/* Generates the input that `spec` describes. Walls never block every path, unless the domain
 * accepts grids with no path. */
grid domain_grid(const task_domain *self, const grid_spec *spec);

/* For a kernel that solves several inputs ("items") in one call: how to build a batch around the
 * test input. All zeros means a batch of that input alone. */
typedef struct {
    uint32_t others; /* the number of other items, which are generated from `seed` */
    uint32_t place;  /* the index of the test input in the batch */
    uint32_t spare_rows, spare_cols; /* rows and columns of padding past the largest item */
    uint32_t seed;
} batch_layout;

enum { MOST_BATCH_OTHERS = 80, MOST_BATCH_SPARE = 64 };

typedef struct {
    uint64_t gap; /* the number of unused cells after each row: the stride is cols + gap */
    /* The number of unused cells between the grid and its guard page, an inaccessible page that
     * makes a kernel crash if it reads too far. */
    uint32_t offset;
    /* Put the guard page just before the grid, instead of just after it. */
    bool guard_before;
    int32_t filler;     /* the value stored around the grid and between its rows */
    batch_layout batch; /* only for a kernel that takes batches */
} grid_layout;

enum { MAX_FILLED_GAP = 4096, MAX_OFFSET = 64 };
#define MAX_GAP ((int64_t)1 << 32)

/* Whether the gaps between rows are too large to fill with `filler`. Only the pages that hold rows
 * then use memory. */
static inline bool is_sparse(grid_layout layout) {
    return layout.gap > MAX_FILLED_GAP;
}

typedef struct {
    grid cells;
    grid_layout layout;
} call;

typedef LIST_OF(call) trial;

/* Adds a copy of the call, with its cells converted to this type. */
void append_copy(trial *self, const call *original, gridpath_cell_type type);
trial trial_copy(const trial *self);
void trial_free(trial *self);
size_t trial_work(const trial *self);
shape largest_shape(const trial *self);
value_range trial_values(const task_domain *domain, const trial *self);
bool domain_has_trial(const task_domain *domain, const trial *input);

/* Turns arbitrary bits into a valid memory layout for the domain's inputs. Zero gives a layout with
 * no gaps between rows. */
grid_layout layout_from_bits(uint32_t bits, const task_domain *domain);

/* A compact description from which a call's input can be generated again. */
typedef struct {
    grid_spec cells;
    grid_layout layout;
} call_spec;

typedef LIST_OF(call_spec) call_plan;
