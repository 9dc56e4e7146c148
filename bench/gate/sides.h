/* Loads the two sides of `compare`, OLD and NEW, and pairs up their kernels. OLD may come from a
 * git revision. */
#pragma once

#include "gate.h"

typedef struct {
    /* FILE and NAME from the argument FILE:NAME, which picks one kernel of a file. `picked` is NULL
     * if the argument is only FILE. */
    const char *file, *picked;
    kernel_list kernels;
    bool is_ours;     /* whether the file is gridpath's own library, at any revision */
    check_run screen; /* the results of the correctness check that comes before timing */
} side;

typedef struct {
    side old, new;
    /* Whether an OLD and a NEW kernel may be paired even if their names differ. That is so if the
     * user picked a kernel with FILE:NAME, or if each side has only one kernel. */
    bool ignores_names;
    bool mixes_types; /* whether each side has one kernel, and their cell types differ */
} matching;

/* Loads the sides that `result` names, and keeps the kernels that are to be compared. */
matching match_sides(const timing_request *job, comparison *result);

bool are_partners(const matching *self, const kernel *a, const kernel *b);
bool has_partner(const matching *self, const kernel *each, const side *other);

/* Builds the side's file in `tree`, a copy of the repository at an older commit, and loads it under
 * the name `shown` (revision.c). `command` is the shell command given to --build, or NULL. Returns
 * NULL on success, or an error message. */
const char *load_in_tree(side *self, const old_tree *tree, const char *command, const char *shown);

/* Loads NEW from the working tree, and OLD from the git revision given to --base (revision.c). */
void load_revisions(matching *self, const timing_request *job, comparison *result);
