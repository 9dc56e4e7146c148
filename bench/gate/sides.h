/* The two sides of `compare`, OLD and NEW: which kernels each names, which of them are partners,
 * and how OLD is loaded from a git revision. */
#pragma once

#include "gate.h"

typedef struct {
    const char *file, *picked; /* from FILE:NAME; `picked` may be NULL */
    kernel_list kernels;
    bool is_ours; /* it is gridpath's library, of this or another revision */
    check_run screen;
} side;

typedef struct {
    side old, new;
    bool ignores_names; /* a kernel was picked, or each side has only one */
    bool mixes_types;   /* each side has one entry, and their cell types differ */
} matching;

/* Loads the sides that `result` names, and keeps the kernels that are to be compared. */
matching match_sides(const timing_request *job, comparison *result);

bool are_partners(const matching *self, const kernel *a, const kernel *b);
bool has_partner(const matching *self, const kernel *each, const side *other);

/* revision.c: builds the side's file in the tree, with the --build `command` unless that is NULL,
 * and loads it under the name `shown`. Returns NULL, or why it has no kernels. */
const char *load_in_tree(side *self, const old_tree *tree, const char *command, const char *shown);

/* revision.c: loads both sides under --base. */
void load_revisions(matching *self, const timing_request *job, comparison *result);
