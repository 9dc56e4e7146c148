/* Opens a kernel file inside a worker, and vets its table. */
#pragma once

#include "running/protocol.h"

typedef struct {
    file_listing listing;
    kernel_entry *entries;
    gridpath_kernel *kernels; /* the same, with their functions */
} kernel_file;

/* Any failure is in `listing.error`. The result lasts as long as the process. */
kernel_file load_kernel_file(const char *path);

/* NULL if the file has no such entry. */
const gridpath_kernel *find_kernel(const kernel_file *file, const kernel_entry *wanted);
