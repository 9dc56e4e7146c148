/* A domain is the set of inputs that a kernel or a program claims to solve: its problem, goal, cell
 * type, and limits on sizes and values. */
#pragma once

#include "shapes.h"

/* What the values of a kernel's sequences stand for. */
typedef struct {
    enum {
        SYMBOLS_NUMBERS,
        SYMBOLS_BYTES,      /* characters, each a byte */
        SYMBOLS_CODE_POINTS /* characters of Unicode, so never surrogates */
    } form;
    /* The allowed symbols, or "" to allow every value in the domain's range. */
    char alphabet[256];
    /* Whether the kernel gets each symbol as its index in `alphabet`. Either way, gridpath itself
     * stores symbols as character codes. */
    bool is_encoded;
} symbol_set;

typedef struct {
    problem_spec problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    /* The range of the cells other than walls (blocked cells), or of the values in two series. */
    value_range values;
    count_range rows, cols;
    /* Inputs must be square, even if the problem allows other shapes. */
    bool equal_sides;
    /* The number of values in each frame (time step) of a series. Both limits are 0 if the input is
     * a grid of cells, and not a pair of series. */
    count_range dims;
    gridpath_metric metric;
    /* Whether the kernel accepts every distance metric, as libgridpath's kernels do. Each input
     * then has its own metric, and `metric` is only the default. */
    bool varies_metric;
    symbol_set symbols;
    /* The numeric parameters of the kernel, in the order that it declares them, and then those that
     * only the reference has. */
    param_list params;
    bool is_batched;    /* the kernel gets a padded batch of inputs in each call */
    size_t timed_items; /* the number of inputs in a batch, when it is timed */
    bool may_leak;      /* skip the check for memory leaks */
    /* GRIDPATH_TAKES_ flags: what else the kernel accepts, such as bands or walls */
    unsigned takes;
    /* `is_bit_exact` and `tolerance` apply only to floating-point cells. */
    bool is_bit_exact; /* answers must match the reference bit for bit (libgridpath only) */
    /* The relative error allowed in a kernel's total. If it is 0, gridpath computes a bound on the
     * rounding error and allows that much. */
    double tolerance;
} task_domain;

/* Returns the narrowest cell type that holds the range `values`, and also the value that marks a
 * blocked cell in this problem. */
gridpath_cell_type narrowest_type(const problem_spec *problem, value_range values);

/* Returns the cell type that the domain's inputs get unless the user chooses one. */
gridpath_cell_type usual_type(const task_domain *self);

/* Returns the domain of the inputs that the problem's online judge may send to a program. */
task_domain judge_domain(const problem_spec *problem);

/* Returns a domain with every size and value that this problem, goal and type allow. */
task_domain widest_domain(const problem_spec *problem, gridpath_goal goal, gridpath_cell_type type);

static inline size_t longest_side(const task_domain *self) {
    return larger(self->rows.most, self->cols.most);
}

/* Whether each input may have its own band (a limit on a path's distance from the diagonal), or
 * none. If false, every input has the problem's band, if it has one. */
static inline bool varies_band(const task_domain *self) {
    return self->takes & GRIDPATH_TAKES_BAND && !self->problem.rules.has_band;
}

static inline bool takes_pairs(const task_domain *self) {
    return self->dims.most > 0;
}

/* Whether gridpath can compute the cells of this domain's inputs. It cannot for series of integers,
 * which have no built-in metric. */
static inline bool has_known_cells(const task_domain *self) {
    return !takes_pairs(self) || is_real(self->type);
}

static inline bool takes_only_squares(const task_domain *self) {
    return self->equal_sides || has_equal_sides(&self->problem);
}

/* Caps the limits on rows and on columns at `side`. */
void limit_sides(task_domain *self, size_t side);

/* Whether two domains have the same problem, goal, cell type and kind of input, and a metric in
 * common. Their limits on sizes and values may differ. */
bool same_combination(const task_domain *a, const task_domain *b);
/* Like same_combination, but treats u8 and i32 as one type, since they give the same totals. */
bool same_but_for_width(const task_domain *a, const task_domain *b);
bool same_domain(const task_domain *a, const task_domain *b);

/* Sets `*wall` to the value that marks a blocked cell. Returns false if the domain has no walls. */
bool domain_wall(const task_domain *self, double *wall);

/* Returns the range of the grid's values, rounded outward to integers. Walls are ignored, and so
 * are the unused cells of a triangular grid. */
value_range counted_values(const task_domain *self, const grid *cells);

/* These test whether a shape, range, band or grid is in the domain. None checks that a path
 * exists. */
bool domain_has_shape(const task_domain *self, shape size);
bool domain_has_values(const task_domain *self, value_range values);
bool domain_has_band(const task_domain *self, grid_band band);
bool domain_has(const task_domain *self, const grid *cells);

/* domain_clamp returns the nearest shape in the domain. domain_fit also shrinks that shape, if
 * necessary and possible, until a path can cross it. */
shape domain_clamp(const task_domain *self, shape size);
shape domain_fit(const task_domain *self, shape size);

/* Returns the nearest band that the domain allows for this shape. A band too narrow for any path is
 * widened, unless the domain accepts grids with no path. */
grid_band domain_fit_band(const task_domain *self, shape size, grid_band band);

/* If the problem's grids are triangles, sets the unused upper right cells to 0. */
void clear_unused_cells(const problem_spec *problem, grid *cells);

/* Whether the domain's alphabet has every letter of the alphabet in `symbols`. */
bool domain_has_symbols(const task_domain *self, const symbol_set *symbols);

/* If the kernel wants encoded symbols, replaces each symbol with its index in the alphabet. */
void encode_symbols(const task_domain *self, grid *cells);

/* Sets the band and metric of a grid that was read from a file, since the file stores neither. */
void domain_complete(const task_domain *self, grid *cells);

#define domain_task(self, cells) problem_task(&(self)->problem, (self)->goal, cells)

/* Names the problem, goal and type, as in "maze max u8" or "dtw min f32 cosine pairs". */
const char *combination_name(const task_domain *self);

/* Returns the suffix of a benchmark's name, such as "/band-5/cosine-12": a band of radius 5, the
 * cosine metric, and 12 values per time step. The domain must allow only one choice of each. */
const char *band_and_frames_name(const task_domain *self);

/* The functions below apply to pairs of series, and are defined in frames.c. A frame is one time
 * step of a series, and a frame_form holds its number of values and the distance metric. */

bool domain_has_frames(const task_domain *self, frame_form frames);

/* Returns the frame length and metric nearest to `frames` that the domain allows. If `frames.dims`
 * is 0, chooses both from `seed`, and keeps the frames short enough that series of this `size` are
 * quick to solve. */
frame_form domain_fit_frames(const task_domain *self, shape size, frame_form frames, uint64_t seed);

/* Returns the domain's shortest frame length, with its default metric. */
static inline frame_form least_frames(const task_domain *self) {
    return (frame_form){self->dims.least, self->metric, takes_labels(&self->problem)};
}

/* Narrows the domain to pairs of series with this frame length and metric. */
void fix_frames(task_domain *self, frame_form frames);
