/* Opens a kernel file inside a worker, and vets its table. */
#pragma once

#include "protocol.h"

typedef struct {
    gridpath_kernel functions;
    /* The library's entries keep their `best` or `solve` for calls with no band, so that its short
     * forms are checked and timed too. */
    bool has_short_form;
    kernel_entry entry;
} loaded_kernel;

typedef struct {
    file_listing listing;
    bool is_library, is_python;
    LIST_OF(loaded_kernel) kernels;
} loaded_file;

/* In place of a path, this stands for a kernel file that is linked into the running program. */
#define OWN_PROGRAM ""

/* Any failure is in `listing.error`. The result lasts as long as the process. */
loaded_file load_kernel_file(const char *path);

/* Vets an entry and adds it. NULL, with the cause in `listing.error`, if it is refused. */
loaded_kernel *add_kernel(loaded_file *file, const gridpath_kernel *declared);

/* The entry of the reference that we ship for this problem. BUILTIN_FILE has it, but does not list
 * it. */
kernel_entry shipped_entry(gridpath_problem problem);

/* NULL if the file has no such entry. */
const loaded_kernel *find_kernel(const loaded_file *file, const kernel_entry *wanted);
