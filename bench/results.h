/* Raw samples, and their file: Google Benchmark's JSON schema. docs/reference/files.md has the
 * format. */
#pragma once

#include "harness/hosts/runner.h"
#include "statistics.h"

#include <jansson.h>

#define FLOOR_NAME "read-floor"
#define BEST_KERNEL "best"
#define BASELINE_KERNEL "rolling"
#define BASELINE_PATH_KERNEL "blocked"
#define BASELINE_PROGRAM "gridpath solve"
#define BASELINE_REFERENCE "the reference"
#define PROGRAM_SUFFIX "/program"

/* The samples of the benchmark PROBLEM/KERNEL/ROWSxCOLS/VARIANT. */
typedef struct {
    const char *problem, *kernel;
    shape size;
    const char *variant;
    size_t cells;        /* the open ones, of all its cases */
    bool may_skip_cells; /* under --reference, nothing says how many of them it must read */
    bool is_users;       /* not saved: it only marks the rows of a report */
    LIST_OF(timing) samples;
} sample_set;

typedef struct {
    json_t *context; /* the machine and the command, as the file has them */
    LIST_OF(sample_set) all;
    bool in_instructions; /* its samples are counts of instructions, in place of seconds */
    string_list swept;    /* not saved: the parameters that were timed at several values */
    string_list notes;
} results;

/* The context of this machine and this command. */
json_t *current_context(uint64_t seed, const char *command);

/* Records the compiler and the timing method of a file whose kernels are timed. */
void add_to_context(json_t *context, const kernel_file *file);

/* The value of one key, or "unknown". */
const char *context_text(const json_t *context, const char *key);

const char *full_name(const sample_set *self);
const char *grid_name(const sample_set *self); /* as "maze 1000x1000 random" */
bool same_grid(const sample_set *a, const sample_set *b);
bool same_but_for_size(const sample_set *a, const sample_set *b);

/* The value after "/NAME=" in the variant, or NAN. */
double param_in_name(const sample_set *self, const char *name);
const char *grid_name_without(const sample_set *self, const char *param_name);
bool same_but_for_param(const sample_set *a, const sample_set *b, const char *name);

bool is_floor(const sample_set *self);

/* The samples of the named kernel on the same grids as `like`, or NULL. */
sample_set *find_samples(const results *self, const sample_set *like, const char *kernel_name);

/* The first samples whose grids are those of `like`, but for their size. There must be some. */
const sample_set *first_like(const results *self, const sample_set *like);

typedef LIST_OF(const sample_set *) grid_list;

/* The first samples of each grid. Grids that differ only in size come together, from the smallest
 * up. The caller frees the list. */
grid_list grids_in_order(const results *self);

double time_quantile(const sample_set *self, double fraction);
interval median_time(const sample_set *self, double alpha);

/* Unless `comparisons` is NULL, it is saved under the key "comparisons". This function takes over
 * the caller's reference to it. */
const char *results_text(const results *self, json_t *comparisons);

/* The results last until exit. */
const results *load_results(const char *path);
