/* Loads the two sides of `compare`, OLD and NEW, and pairs up their kernels. OLD may come from a
 * git revision. */
#pragma once

#include "gate.h"

typedef struct {
    const char *file, *picked; /* the parts of FILE:NAME; `picked` is NULL without a NAME */
    kernel_list kernels;
    bool is_ours; /* whether the file is gridpath's own library, at any revision */
    check_run screen;
} side;

typedef struct {
    side old, new;
    /* Whether kernels are paired whatever their names: FILE:NAME was used, or each side has one. */
    bool ignores_names;
    bool mixes_types; /* whether each side has one kernel, and their cell types differ */
} matching;

/* Loads the sides that `result` names, and keeps the kernels that are to be compared. */
matching match_sides(const timing_request *job, comparison *result);

bool are_partners(const matching *self, const kernel *a, const kernel *b);
bool has_partner(const matching *self, const kernel *each, const side *other);

/* Builds the side's file in `tree`, with the --build `command` unless that is NULL, and loads it
 * under the name `shown` (revision.c). Returns NULL on success, or an error message. */
const char *load_in_tree(side *self, const old_tree *tree, const char *command, const char *shown);

/* Loads NEW from the working tree, and OLD from the git revision given to --base (revision.c). */
void load_revisions(matching *self, const timing_request *job, comparison *result);
