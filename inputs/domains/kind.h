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
    /* A kernel's wrong path, to show beside that best one. Only its start may be known. */
    const gridpath_position *given;
    size_t given_known, given_length;
    const char *given_worth, *right_total; /* either may be NULL */
} drawing;

/* What computing a cell from the input adds to the error of a total. */
typedef struct {
    double roundings;          /* that scale the cell */
    double absolute_roundings; /* of numbers near 1, whose error does not shrink with the cell */
} cell_rounding;

typedef struct {
    /* Stored cells may have gaps between their rows, and walls among their values. */
    bool stores_cells;
    bool allows_empty_sides;
    bool adds_values;  /* a total is a sum of stored values, and not of cells computed from them */
    size_t least_dims; /* in a frame, if it has frames */

    /* Making inputs. The band of `spec` is already in the domain. */
    gridpath_cell_type (*usual_type)(const task_domain *domain);
    grid (*generate)(const task_domain *domain, const grid_spec *spec);
    void (*plan)(planner *plan, plan_depth depth);
    /* NULL, or a function that gives a random spec something that its seed cannot, such as an empty
     * side. Recipes depend on it, so what it draws never changes. */
    void (*vary)(const task_domain *domain, grid_spec *spec, rng *random);

    /* Rules on the values beyond their range. The fuzzer and the shrinker set values without regard
     * to these, and then call `mend`. */
    bool (*admits)(const task_domain *domain, const grid *input);
    void (*mend)(const task_domain *domain, grid *input);

    /* Judging. `why_invalid` explains the status GRIDPATH_INVALID. */
    cell_rounding (*rounding)(const grid *input);
    const char *(*why_invalid)(gridpath_goal goal, const grid *input);

    /* Text. `heading` follows the size, as in "3x4 pair, 2 dims". The two suffixes end the names of
     * a domain, as " cosine pairs" does, and of a benchmark, as "/cosine-12" does. */
    void (*write)(FILE *out, const problem_spec *problem, const grid *input);
    void (*draw)(FILE *out, const task_domain *domain, const grid *input, drawing how);
    /* For `solve`, if the positions of a path are not cells; otherwise NULL. */
    void (*write_path)(FILE *out, const grid *input, const gridpath_answer *best);
    const char *(*heading)(const task_domain *domain, const grid *input);
    const char *(*domain_suffix)(const task_domain *domain);
    const char *(*benchmark_suffix)(const task_domain *domain);

    /* NULL, or a function that makes the domain and the square of timed inputs more typical. */
    void (*make_typical)(task_domain *domain, shape *size);

    /* Timing, for a kind whose speed depends on how alike its two halves are; otherwise NULL.
     * `make_near_copy` turns y into a copy of x with about `percent` of its frames edited.
     * `shared_start` counts the frames that both start with, but spares the last `spare` values. */
    void (*make_near_copy)(grid *input, double percent, uint64_t seed);
    size_t (*shared_start)(const grid *input, size_t spare);
} input_kind;

/* inputs/kinds.c lists the kinds. An input's values and frames say which one it is. */
const input_kind *kind_for(gridpath_cell_type type, frame_form frames);

static inline const input_kind *kind_of(const grid *input) {
    return kind_for(input->type, input->frames);
}

static inline const input_kind *domain_kind(const task_domain *domain) {
    return kind_for(domain->type, least_frames(domain));
}
