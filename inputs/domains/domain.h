/* A domain is the set of tasks that a kernel or a program takes. */
#pragma once

#include "shapes.h"

/* What the values of a kernel's sequences stand for. */
typedef struct {
    enum {
        SYMBOLS_NUMBERS,
        SYMBOLS_BYTES,      /* characters, each a byte */
        SYMBOLS_CODE_POINTS /* characters of Unicode, so never surrogates */
    } form;
    char alphabet[256]; /* empty if any value of the domain may come */
    bool is_encoded;    /* the kernel gets places in the alphabet; we always store the codes */
} symbol_set;

typedef struct {
    problem_spec problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    value_range values; /* of the cells that are not walls, or of a pair's series */
    count_range rows, cols;
    bool equal_sides; /* even if the problem has other shapes */
    /* For pairs. */
    count_range dims; /* zeros for stored cells */
    gridpath_metric metric;
    bool varies_metric; /* set for the library; `metric` is then only the usual one */
    symbol_set symbols;
    param_list params;  /* the entry's own come first, in its order */
    bool is_batched;    /* the kernel gets each input among others, padded */
    size_t timed_items; /* of such a batch, when it is timed */
    bool may_leak;      /* leaks are not looked for */
    unsigned takes;     /* GRIDPATH_TAKES_... */
    /* For real cells. */
    bool is_bit_exact; /* set for the library, which must match the reference bit for bit */
    double tolerance;  /* relative; if above 0, it replaces the bound that rounding gives */
} task_domain;

/* The narrowest type for these whole numbers and the problem's wall. */
gridpath_cell_type narrowest_type(const problem_spec *problem, value_range values);

/* The type of the domain's inputs, unless the user chooses one. */
gridpath_cell_type usual_type(const task_domain *self);

/* What the problem's judge sends to a program. */
task_domain judge_domain(const problem_spec *problem);

/* Every task of the problem with this goal and type. */
task_domain widest_domain(const problem_spec *problem, gridpath_goal goal, gridpath_cell_type type);

static inline size_t longest_side(const task_domain *self) {
    return larger(self->rows.most, self->cols.most);
}

/* Whether each grid may have any band, or none. Otherwise all have the problem's. */
static inline bool varies_band(const task_domain *self) {
    return self->takes & GRIDPATH_TAKES_BAND && !self->problem.rules.has_band;
}

static inline bool takes_pairs(const task_domain *self) {
    return self->dims.most > 0;
}

/* Series of whole numbers have no metric of ours, so only the user's reference knows their cells.
 */
static inline bool has_known_cells(const task_domain *self) {
    return !takes_pairs(self) || is_real(self->type);
}

static inline bool takes_only_squares(const task_domain *self) {
    return self->equal_sides || has_equal_sides(&self->problem);
}

/* Lowers both sides' limits to at most this. */
void limit_sides(task_domain *self, size_t side);

bool same_combination(const task_domain *a, const task_domain *b);
/* The same, except that u8 and i32 count as one type, since their totals are the same. */
bool same_but_for_width(const task_domain *a, const task_domain *b);
bool same_domain(const task_domain *a, const task_domain *b);

/* The value that marks a wall. False if the domain has no walls. */
bool domain_wall(const task_domain *self, double *wall);

/* The range of the cells that count: not walls, nor those outside a triangle. It is rounded
 * outward. */
value_range counted_values(const task_domain *self, const grid *cells);

/* None of these asks whether there is a path. */
bool domain_has_shape(const task_domain *self, shape size);
bool domain_has_values(const task_domain *self, value_range values);
bool domain_has_band(const task_domain *self, grid_band band);
bool domain_has(const task_domain *self, const grid *cells);

/* The nearest shape in the domain, and the nearest that also has a path, if one is near. */
shape domain_clamp(const task_domain *self, shape size);
shape domain_fit(const task_domain *self, shape size);

/* The nearest band in the domain for this shape. One that leaves no path is widened, unless the
 * domain takes such grids. */
grid_band domain_fit_band(const task_domain *self, shape size, grid_band band);

/* Sets the cells outside a triangle to 0, as they are when it is read from a file. */
void clear_unused_cells(const problem_spec *problem, grid *cells);

/* Whether the domain has every symbol of this set. */
bool domain_has_symbols(const task_domain *self, const symbol_set *symbols);

/* If the domain is encoded, replaces each symbol by its place in the alphabet. */
void encode_symbols(const task_domain *self, grid *cells);

/* Gives a grid that was read from a file what only its kernel can say: its band and its metric. */
void domain_complete(const task_domain *self, grid *cells);

#define domain_task(self, cells) problem_task(&(self)->problem, (self)->goal, cells)

/* Names the problem, goal and type, as in "maze max u8" or "dtw min f32 cosine pairs". */
const char *combination_name(const task_domain *self);

/* The end of a benchmark's name, as in "/band-5/cosine-12", for a domain of one band and frames. */
const char *band_and_frames_name(const task_domain *self);

/* frames.c: what a domain of pairs adds. */

bool domain_has_frames(const task_domain *self, frame_form frames);

/* The nearest frames in the domain. With `dims` 0, the seed chooses them, and they are short enough
 * for a pair of this size to be quick. */
frame_form domain_fit_frames(const task_domain *self, shape size, frame_form frames, uint64_t seed);

/* The domain's shortest frames, with its usual metric. */
static inline frame_form least_frames(const task_domain *self) {
    return (frame_form){self->dims.least, self->metric, takes_labels(&self->problem)};
}

/* Narrows the domain to pairs with these frames. */
void fix_frames(task_domain *self, frame_form frames);
