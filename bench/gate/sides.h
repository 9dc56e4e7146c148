/* What compare's OLD and NEW mean: which kernels each names, and which of them are partners. */
#pragma once

#include "bench/request.h"
#include "comparison.h"

typedef struct {
    const char *file, *picked;   /* from FILE:NAME; `picked` may be NULL */
    kernel_list loaded, kernels; /* all that it has, and those that are compared */
    check_run screen;
} side;

typedef struct {
    const timing_request *job;
    side old, new;
    workload_list works;
} matching;

/* Loads the sides that `result` names, and keeps the kernels that are to be compared. */
matching match_sides(const timing_request *job, comparison *result);

bool are_partners(const matching *self, const kernel *old, const kernel *new);
bool has_partner(const matching *self, const kernel *each, bool is_old);
bool is_library(const side *self);
