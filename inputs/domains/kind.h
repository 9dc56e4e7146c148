/* A kind of input, such as a stored grid or a pair of series. Each kind has a folder of its own in
 * inputs/, and everything that differs between kinds is an operation in this table. Other code
 * calls the table, and does not ask which kind it has. */
#pragma once

#include "plan.h"

#include <stdio.h>

/* What to draw with an input. */
typedef struct {
    const char *indent;
    const gridpath_position *path;
    size_t length;
    const void *totals; /* NULL, or a table of the best total to each cell */
    /* The kernel's wrong path, to show beside the best path. Only the first `given_known` of its
     * `given_length` positions are available. */
    const gridpath_position *given;
    size_t given_known, given_length;
    const char *given_worth, *right_total; /* either may be NULL */
} drawing;

/* The rounding error of computing one cell from the input, counted in rounding steps. */
typedef struct {
    double roundings; /* steps whose error is relative to the cell's value */
    /* Steps on numbers near 1, whose error stays the same however small the cell is. */
    double absolute_roundings;
} cell_rounding;

typedef struct {
    /* Whether the input is a plain grid. Only those can have walls, or gaps between rows in
     * memory. */
    bool stores_cells;
    bool allows_empty_sides;
    /* Whether a total is a sum of stored values, rather than of distances computed from them. */
    bool adds_values;
    size_t least_dims; /* the fewest values that a frame may have */

    /* Generating inputs. `generate` may assume that the band in `spec` is valid for the domain. */
    gridpath_cell_type (*usual_type)(const task_domain *domain);
    grid (*generate)(const task_domain *domain, const grid_spec *spec);
    void (*plan)(planner *plan, plan_depth depth);
    /* Optional. Gives a random spec a feature that no seed produces, such as an empty sequence.
     * Saved fuzzer inputs depend on its random choices, so those must never change. */
    void (*vary)(const task_domain *domain, grid_spec *spec, rng *random);

    /* `admits` checks any rules on the values other than their range, and `mend` repairs an input
     * that breaks them. The fuzzer and the shrinker change values freely, and then call `mend`. */
    bool (*admits)(const task_domain *domain, const grid *input);
    void (*mend)(const task_domain *domain, grid *input);

    /* Judging. `why_invalid` explains the status GRIDPATH_INVALID. */
    cell_rounding (*rounding)(const grid *input);
    const char *(*why_invalid)(gridpath_goal goal, const grid *input);

    /* Text output. `heading` returns the words after the size in "3x4 pair, 2 dims".
     * `domain_suffix` returns the end of a domain's name, such as " cosine pairs", and
     * `benchmark_suffix` the end of a benchmark's name, such as "/cosine-12". */
    void (*write)(FILE *out, const problem_spec *problem, const grid *input);
    void (*draw)(FILE *out, const task_domain *domain, const grid *input, drawing how);
    /* Prints a path for `solve`. NULL if a path is simply a list of cells. */
    void (*write_path)(FILE *out, const grid *input, const gridpath_answer *best);
    const char *(*heading)(const task_domain *domain, const grid *input);
    const char *(*domain_suffix)(const task_domain *domain);
    const char *(*benchmark_suffix)(const task_domain *domain);

    /* Optional. Adjusts the domain and the square size of a benchmark to resemble real-world
     * inputs. */
    void (*make_typical)(task_domain *domain, shape *size);

    /* For timing a kind whose speed depends on how similar x and y are; otherwise NULL.
     * `make_near_copy` turns y into a copy of x with about `percent` of its frames edited.
     * `shared_start` returns the length in frames of their common prefix, ignoring the last `spare`
     * values. */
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
