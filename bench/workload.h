/* Chooses the workloads: the sets of grids to time, and which kernels are timed on each. */
#pragma once

#include "inputs/formats/reader.h"
#include "rotation.h"
#include "search/check_run.h"

/* By default, a kernel that takes two series is also timed with one series this many times as long
 * as the other. */
enum { UNEQUAL_RATIO = 100 };

/* The grids that the user asked to time. Anything left out gets a default. */
typedef struct {
    LIST_OF(shape) sizes;
    LIST_OF(pattern) patterns;
    LIST_OF(double) divergences; /* by what percentage two series differ, or UNRELATED */
    bool has_values, with_path;
    bool for_plot;    /* a plot of speed against size is wanted, so time several sizes by default */
    bool mixes_types; /* whether kernels for u8 and for i32 cells share the same grids */
    value_range values;

    const char *input; /* a file of grids to time instead of generated grids, or NULL */
    read_options reading;
} grid_choice;

typedef struct {
    task_domain domain;  /* the problem and cell type, and the value range of these grids */
    const char *variant; /* the end of a benchmark's name, such as "random/min/0..255/i32/path" */
    bool with_path;
    param_values params; /* the parameters that affect the answer, and any that --param sets */
    shape size;          /* the size of the first grid */
    shape least, most;   /* the shortest and the longest sides among the grids */
    bool is_from_file, mixes_types;
    double time_limit; /* in seconds, for one call */
    rotation grids;
} workload;

typedef LIST_OF(workload) workload_list;

/* Returns the fewest calls that are timed together. A file's cases may differ in size, so a file is
 * always timed as a whole. */
static inline size_t shortest_batch(const workload *work) {
    return work->is_from_file ? work->grids.count : 1;
}

/* These choose the grids to generate for a kernel. The caller must check that the kernel accepts
 * those grids.
 * - generated_domain returns the inputs that the kernel accepts, narrowed to the values to time.
 * - usual_size returns the default shape with sides of about `side`.
 * - generated_spec returns the generator's settings for the first grid of a size and fill
 *   pattern. */
task_domain generated_domain(const kernel *tested, const grid_choice *choice);
shape usual_size(const task_domain *domain, size_t side);
grid_spec generated_spec(const task_domain *domain, const grid_choice *choice, shape size,
                         size_t pattern_index, uint64_t seed);

/* Returns the workloads for the user's kernels, or for the built-in kernels if there are no others.
 * Options that the user left out default to the nearest values that a kernel accepts. Exits with an
 * error if there is no workload. The list is never freed. */
workload_list choose_workloads(const question *asked, const grid_choice *choice,
                               const kernel_list *kernels);

/* Runs the short correctness check that comes before any timing. */
check_run screen_kernels(const question *asked, kernel_list kernels, const char *out);

/* Returns whether kernel number `which` of `screen` gives right answers on the workload's first
 * grids. They are checked before timing, so that a failing grid can be reduced to a small example.
 * The answers on the other grids are checked during timing. */
bool solves_workload(check_run *screen, size_t which, const workload *work);

bool takes_workload(const kernel *tested, const workload *work);
bool takes_any_workload(const kernel *tested, const workload_list *works);

/* Returns the start of a workload's `variant`, such as "random/min/0..255/band-5". `origin` names
 * the pattern or the input file. Suffixes such as "/i32", "/path" and "/batch-8" are added
 * later. */
const char *variant_name(const char *origin, const task_domain *domain, value_range values);
