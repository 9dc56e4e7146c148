/* Loads a kernel file inside a worker process, and validates its table of entries. An entry
 * declares one kernel: its functions, and the inputs that it accepts. */
#pragma once

#include "protocol.h"

typedef struct {
    gridpath_kernel functions;
    /* Whether this is one of gridpath's own kernels and has a `best` or `solve` function. If so,
     * that function is called unless the input limits the path to a diagonal band, which needs the
     * more general `solve_by`. Both functions thus get tested and timed. */
    bool has_short_form;
    kernel_entry entry;
} loaded_kernel;

typedef struct {
    file_listing listing;
    bool is_library, is_python;
    LIST_OF(loaded_kernel) kernels;
} loaded_file;

/* The path that stands for a kernel file linked into the running program. */
#define OWN_PROGRAM ""

/* Loads the file and returns its kernels, which last until exit. On failure, `listing.error` says
 * why. */
loaded_file load_kernel_file(const char *path);

/* Validates an entry and adds it to the file. If it is invalid, sets `listing.error` and returns
 * NULL. */
loaded_kernel *add_kernel(loaded_file *file, const gridpath_kernel *declared);

/* Returns an entry for calling this problem's built-in reference like a kernel. The entry can be
 * used with any worker that has loaded gridpath's own kernels (BUILTIN_FILE), although it is not in
 * that worker's list of entries. */
kernel_entry shipped_entry(gridpath_problem problem);

/* Returns the file's kernel that matches `wanted`, or NULL if there is none. */
const loaded_kernel *find_kernel(const loaded_file *file, const kernel_entry *wanted);
