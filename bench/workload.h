/* The grids that are timed, and which kernels meet each. */
#pragma once

#include "inputs/formats/reader.h"
#include "rotation.h"
#include "search/check_run.h"

/* By default, pairs are also timed with one series this many times as long as the other. */
enum { UNEQUAL_RATIO = 100 };

/* The grids that the user asked to time. Anything left out gets a default. */
typedef struct {
    LIST_OF(shape) sizes;
    LIST_OF(pattern) patterns;
    LIST_OF(double) divergences; /* between the series of a pair: percentages, or UNRELATED */
    bool has_values, with_path;
    bool for_plot;    /* a plot of speed against size is wanted, so time several sizes by default */
    bool mixes_types; /* kernels of u8 and of i32 cells are to meet the same grids */
    value_range values;

    const char *input; /* a file to time instead */
    read_options reading;
} grid_choice;

typedef struct {
    task_domain domain;  /* its values are the grids' own */
    const char *variant; /* as "random/min/0..255/i32/path": the end of a benchmark's name */
    bool with_path;
    param_values params; /* those that decide the answer, and any that --param sets */
    shape size;          /* of the first grid */
    shape least, most;   /* the shortest and the longest sides among the grids */
    bool is_from_file, mixes_types;
    double time_limit; /* of one call */
    rotation grids;
} workload;

typedef LIST_OF(workload) workload_list;

/* The fewest calls that are timed together. A file's cases may differ in size, so it is timed only
 * as a whole. */
static inline size_t shortest_batch(const workload *work) {
    return work->is_from_file ? work->grids.count : 1;
}

/* The domain of the grids that are generated for a kernel, their size if the user chose none, and
 * the first such grid of one size and one of the chosen patterns. The kernel may not take them. */
task_domain generated_domain(const kernel *tested, const grid_choice *choice);
shape usual_size(const task_domain *domain, size_t side);
grid_spec generated_spec(const task_domain *domain, const grid_choice *choice, shape size,
                         size_t pattern_index, uint64_t seed);

/* The workloads that the user's kernels among these take, or if there are none, that ours take.
 * Where the user chose nothing, a kernel gets the grids nearest to the default that it takes. Fails
 * the command if there is no workload. The list lasts until exit. */
workload_list choose_workloads(const question *asked, const grid_choice *choice,
                               const kernel_list *kernels);

/* Checks the kernels on a short plan, which comes before any timing. */
check_run screen_kernels(const question *asked, kernel_list kernels, const char *out);

/* Checks one of the run's kernels on the first grids, where a fault can be shrunk. The timer
 * checks the rest. */
bool solves_workload(check_run *screen, size_t which, const workload *work);

bool takes_workload(const kernel *tested, const workload *work);
bool takes_any_workload(const kernel *tested, const workload_list *works);

/* The start of a variant's name, such as "random/min/0..255/band-5". A kernel's workload adds
 * its cell type, "/path", "/near-2", its parameters and "/batch-8" later. */
const char *variant_name(const char *origin, const task_domain *domain, value_range values);
