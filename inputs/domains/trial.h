/* A trial: grids in order, each with its layout in memory. For a kernel they are calls in one
 * process; for a program, the cases of one input. */
#pragma once

#include "domain.h"
#include "inputs/grids/patterns.h"

/* Makes the input that `spec` describes. If the shape has a path, any walls leave a path open,
 * unless the domain takes grids that have none. */
grid domain_grid(const task_domain *self, const grid_spec *spec);

/* Where an input lies in a padded batch. All zeros is a batch of that input alone. */
typedef struct {
    uint32_t others;                 /* items, which the seed draws */
    uint32_t place;                  /* of the input among them, from 0 */
    uint32_t spare_rows, spare_cols; /* of padding, beyond the largest item */
    uint32_t seed;
} batch_layout;

enum { MOST_BATCH_OTHERS = 64, MOST_BATCH_SPARE = 64 };

typedef struct {
    uint64_t gap;       /* cells between rows: the stride is cols + gap */
    uint32_t offset;    /* cells between the grid and its guard page */
    bool guard_before;  /* the grid lies against the page before it, not the one after */
    int32_t filler;     /* what the cells around and between the rows hold */
    batch_layout batch; /* only for a kernel that takes batches */
} grid_layout;

enum { MAX_FILLED_GAP = 4096, MAX_OFFSET = 64 };
#define MAX_GAP ((int64_t)1 << 32)

/* A sparse layout has gaps too large to fill. Only the pages that hold its rows take any memory. */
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

/* Turns arbitrary bits into a valid layout for the domain's cell type. Zero gives a dense
 * layout. */
grid_layout layout_from_bits(uint32_t bits, const task_domain *domain);

/* A call that can be made again from a few bytes. */
typedef struct {
    grid_spec cells;
    grid_layout layout;
} call_spec;

typedef LIST_OF(call_spec) call_plan;
