/* Holds timing samples, and saves and loads them in Google Benchmark's JSON schema.
 * docs/reference/files.md has the format. */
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

/* The timing samples of one benchmark, which is named PROBLEM/KERNEL/ROWSxCOLS/VARIANT. The variant
 * describes the input and the options, as in "random/min/i32/path". */
typedef struct {
    const char *problem, *kernel;
    shape size;
    const char *variant;
    size_t cells; /* the cells that one call covers; with a band, only those inside it */
    /* Whether a correct kernel might not read every cell. That is possible when the user's own
     * --reference defines the problem. */
    bool may_skip_cells;
    bool is_users; /* whether it is the user's code; for reports, and not saved */
    LIST_OF(timing) samples;
} sample_set;

typedef struct {
    json_t *context; /* describes the machine and the command; saved under the JSON key "context" */
    LIST_OF(sample_set) all;
    bool in_instructions; /* whether the samples are instruction counts, not seconds */
    string_list swept;    /* the parameters timed at several values; not saved in the file */
    string_list notes;
} results;

/* Returns a JSON object that describes this machine, build and command. */
json_t *current_context(uint64_t seed, const char *command);

/* Records in `context` the compiler and the timing method used for a kernel file. */
void add_to_context(json_t *context, const kernel_file *file);

/* Returns the value of one key as text, or "unknown" if it is missing. */
const char *context_text(const json_t *context, const char *key);

const char *full_name(const sample_set *self);
const char *grid_name(const sample_set *self); /* as "maze 1000x1000 random" */
bool same_grid(const sample_set *a, const sample_set *b);
bool same_but_for_size(const sample_set *a, const sample_set *b);

/* Returns the number after "/NAME=" in the benchmark's name, or NAN if there is none. */
double param_in_name(const sample_set *self, const char *name);
const char *grid_name_without(const sample_set *self, const char *param_name);
bool same_but_for_param(const sample_set *a, const sample_set *b, const char *name);

bool is_floor(const sample_set *self);

/* Returns the named kernel's samples on the same grids as `like`, or NULL. */
sample_set *find_samples(const results *self, const sample_set *like, const char *kernel_name);

/* Returns the first benchmark whose grids match those of `like`, ignoring size. The caller must
 * know that there is one. */
const sample_set *first_like(const results *self, const sample_set *like);

typedef LIST_OF(const sample_set *) grid_list;

/* Returns one benchmark for each distinct grid. Grids that differ only in size are adjacent,
 * smallest first. The caller frees the list. */
grid_list grids_in_order(const results *self);

double time_quantile(const sample_set *self, double fraction);
interval median_time(const sample_set *self, double alpha);

/* Returns the results as JSON text, including `comparisons` unless that is NULL. This function
 * takes over the caller's reference to `comparisons`. */
const char *results_text(const results *self, json_t *comparisons);

/* Loads a results file, or exits with an error. The results are never freed. */
const results *load_results(const char *path);
