/* Loads a kernel file inside a worker, and validates its table of kernels. */
#pragma once

#include "protocol.h"

typedef struct {
    gridpath_kernel functions;
    /* Set for library entries. Calls with no band then use `best` or `solve` instead of `solve_by`,
     * so that those simpler functions are tested and timed too. */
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

/* Any failure is in `listing.error`. The result lasts as long as the process. */
loaded_file load_kernel_file(const char *path);

/* Validates an entry and adds it to the file. If it is invalid, sets `listing.error` and returns
 * NULL. */
loaded_kernel *add_kernel(loaded_file *file, const gridpath_kernel *declared);

/* Returns the entry of this problem's built-in reference. BUILTIN_FILE contains that entry, but
 * leaves it out of its listing. */
kernel_entry shipped_entry(gridpath_problem problem);

/* Returns the file's kernel that matches `wanted`, or NULL if there is none. */
const loaded_kernel *find_kernel(const loaded_file *file, const kernel_entry *wanted);
