/* The two sides of `compare`, OLD and NEW: which kernels each names, which of them are partners,
 * and how OLD is loaded from a git revision. */
#pragma once

#include "gate.h"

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

/* The kernels that a file had at an old revision, built from that revision alone. */
typedef struct {
    kernel_list kernels; /* the caller frees `items` */
    const char *error;   /* NULL, or why there are none */
    bool is_excused;     /* the file is new, so the change should still land */
} old_kernels;

/* Loads the file `name` from the old tree. `command` is the argument of --build, or NULL. */
old_kernels kernels_at_revision(const old_tree *tree, const char *name, const char *command);
