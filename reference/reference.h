/* The oracles. They work from the moves as the problems state them, and share no logic with the
 * kernels, so that one mistake cannot sit on both sides of a comparison. Tasks must be valid. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* Walks every path, in exponential time: for tiny grids. */
gridpath_status reference_enumerate(const gridpath_task *task, int64_t *total);

/* The textbook table. `path` is NULL, or has room for rows + cols positions. */
gridpath_status reference_solve(const gridpath_task *task, int64_t *total, gridpath_position *path,
                                size_t *length);

/* NULL if the path is legal and collects `total`; otherwise what is wrong with it. */
const char *reference_path_error(const gridpath_task *task, const gridpath_position *path,
                                 size_t length, int64_t total);
