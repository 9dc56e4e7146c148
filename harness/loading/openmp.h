#pragma once

#include <stdbool.h>

/* Whether preprocessed code has an OpenMP pragma outside the system's headers. Without -fopenmp a
 * compiler drops it in silence, and the kernel that is tested is not the one that its author runs.
 */
bool has_openmp_pragma(const char *preprocessed);
