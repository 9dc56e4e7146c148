/* Raw samples, and their file: Google Benchmark's JSON schema. docs/files.md has the format. */
#pragma once

#include "running/runner.h"
#include "statistics.h"

#include <jansson.h>

#define FLOOR_NAME "read-floor"
#define BASELINE_KERNEL "rolling"
#define BASELINE_PATH_KERNEL "blocked"
#define BASELINE_PROGRAM "gridpath solve"
#define PROGRAM_SUFFIX "/program"

/* The samples of the benchmark PROBLEM/KERNEL/ROWSxCOLS/VARIANT. */
typedef struct {
    const char *problem, *kernel;
    shape size;
    const char *variant;
    size_t cells; /* of all its cases */
    LIST_OF(timing) samples;
} series;

typedef struct {
    const char *date, *cpu, *compiler, *loaded, *command;
    uint64_t seed;
    const char *method; /* of timing kernels */
} run_context;

typedef struct {
    run_context context;
    LIST_OF(series) all;
} results;

/* This machine and this command, with the compilers of the loaded files. */
run_context current_context(uint64_t seed, const char *command, const source_list *files);

const char *series_name(const series *self);
const char *grid_name(const series *self); /* as "maze 1000x1000 random" */
bool same_grid(const series *a, const series *b);
bool is_floor(const series *self);

double series_quantile(const series *self, double fraction);
interval series_median(const series *self, double alpha);

/* `comparisons` is NULL, or is taken and saved under that key. */
void save_results(const results *self, json_t *comparisons, const char *path);
results load_results(const char *path);
void free_results(results *self);
