/* The kernels that a file had at an old revision, built from that revision alone. */
#pragma once

#include "running/runner.h"

typedef struct {
    kernel_list kernels; /* the caller frees `items` */
    const char *error;   /* NULL, or why there are none */
    bool is_excused;     /* the file is new, or had a compile error: the change should still land */
} old_kernels;

/* `command` is that of --build, or NULL. */
old_kernels kernels_at_revision(const old_tree *tree, const char *name, const char *command);
