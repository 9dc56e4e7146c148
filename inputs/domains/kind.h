/* The table of operations that each kind of input implements. The kinds are grids of cells, pairs
 * of numeric series, pairs of symbol sequences, and CTC scores with labels. Each has its own folder
 * in inputs/. Other code calls through the table, so it need not know the kind.
 *
 * A "domain" is the set of inputs that a kernel accepts. A "spec" describes one input to generate.
 * A "frame" is one time step of a series. */
#pragma once

#include "plan.h"

#include <stdio.h>

/* The paths and totals to show when an input is drawn. `path` is a best path, of `length`
 * positions. */
typedef struct {
    const char *indent;
    const gridpath_position *path;
    size_t length;
    const void *totals; /* NULL, or a table of the best total to each cell */
    /* The kernel's wrong path, to show beside the best path. Only the first `given_known` of its
     * `given_length` positions are available. */
    const gridpath_position *given;
    size_t given_known, given_length;
    const char *given_worth, *right_total; /* each path's total as text, or NULL */
} drawing;

/* The rounding error of computing one cell from the input, as a count of rounded operations. */
typedef struct {
    double roundings; /* the number of operations whose error scales with the cell's value */
    /* The number of operations on values near 1, as in the cosine distance, 1 - cos. Their error
     * stays the same however small the cell is. */
    double absolute_roundings;
} cell_rounding;

typedef struct {
    /* Whether the input holds the cells themselves, and not series to compute them from. Only such
     * inputs can have walls, or gaps between rows in memory. */
    bool stores_cells;
    bool allows_empty_sides;
    /* Whether a total is a sum of the input's own values, and not of distances between them. */
    bool adds_values;
    size_t least_dims; /* the fewest values that a frame may have */

    /* `usual_type` returns the default cell type. `generate` builds the input that `spec`
     * describes, and may assume that the domain allows `spec->band`. `plan` lists the inputs that
     * `gridpath check` tries. */
    gridpath_cell_type (*usual_type)(const task_domain *domain);
    grid (*generate)(const task_domain *domain, const grid_spec *spec);
    void (*plan)(planner *plan, plan_depth depth);
    /* Optional. Changes a random spec into a special case that `generate` would not otherwise
     * produce, such as an empty sequence. It must use `random` in the same way in every release,
     * because saved fuzzer inputs depend on that. */
    void (*vary)(const task_domain *domain, grid_spec *spec, rng *random);

    /* `admits` checks any conditions on the input's values other than their range, and `mend`
     * repairs an input that breaks those conditions. Fuzzing and shrinking change values freely,
     * and then call `mend`. */
    bool (*admits)(const task_domain *domain, const grid *input);
    void (*mend)(const task_domain *domain, grid *input);

    /* `rounding` bounds the error of computing one cell. `why_invalid` returns the reason why
     * solving this input gave GRIDPATH_INVALID, such as "a score is not finite". */
    cell_rounding (*rounding)(const grid *input);
    const char *(*why_invalid)(gridpath_goal goal, const grid *input);

    /* `write` prints an input in its file format, and `draw` prints it for a person to look at. */
    void (*write)(FILE *out, const problem_spec *problem, const grid *input);
    void (*draw)(FILE *out, const task_domain *domain, const grid *input, drawing how);
    /* Prints a best path for `gridpath solve`. NULL if the path is printed as a list of cells. */
    void (*write_path)(FILE *out, const grid *input, const gridpath_answer *best);
    /* Returns the words that follow the size in a description such as "3x4 pair, 2 dims". */
    const char *(*heading)(const task_domain *domain, const grid *input);
    /* These return the end of a domain's name, such as " cosine pairs", and the end of a
     * benchmark's name, such as "/cosine-12". */
    const char *(*domain_suffix)(const task_domain *domain);
    const char *(*benchmark_suffix)(const task_domain *domain);

    /* Optional. Adjusts the domain and the square size of a benchmark to resemble real-world
     * inputs. */
    void (*make_typical)(task_domain *domain, shape *size);

    /* Benchmarks use these two functions for kinds of input where a kernel's speed depends on how
     * similar the series x and y are. For other kinds, both are NULL.
     * `make_near_copy` turns y into a copy of x with about `percent` of the frames edited.
     * `shared_start` returns how many leading frames x and y have in common, ignoring the last
     * `spare` values of the shorter series. */
    void (*make_near_copy)(grid *input, double percent, uint64_t seed);
    size_t (*shared_start)(const grid *input, size_t spare);
} input_kind;

/* Returns the kind of input that has this value type and these frames. Defined in
 * inputs/kinds.c. */
const input_kind *kind_for(gridpath_cell_type type, frame_form frames);

static inline const input_kind *kind_of(const grid *input) {
    return kind_for(input->type, input->frames);
}

static inline const input_kind *domain_kind(const task_domain *domain) {
    return kind_for(domain->type, least_frames(domain));
}
