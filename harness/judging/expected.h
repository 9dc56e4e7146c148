/* The right answer for a grid: from our reference, or from the user's own. */
#pragma once

#include "rounding.h"

#include <math.h>

typedef struct {
    /* GRIDPATH_OK or GRIDPATH_NO_PATH; for the library, also GRIDPATH_INVALID. GRIDPATH_UNSUPPORTED
     * means that the grid is not to be asked: it has no path and the domain takes no such grid, or
     * the user's reference gave no answer. */
    gridpath_status status;
    total_value total;
    tolerance allowed;
    uint64_t path_hash; /* not 0 if just one path is right, as for the library's real cells */
    bool is_from_user;  /* the moves are then unknown, so a path's moves go unchecked */
} expected;

static inline bool is_askable(expected right) {
    return right.status != GRIDPATH_UNSUPPORTED;
}

static inline bool is_right_total(gridpath_cell_type type, total_value total,
                                  const expected *right) {
    if (!is_real(type) || right->path_hash) /* the very bits, so -0 is wrong too */
        return total.whole == right->total.whole;
    return fabs(total.real - right->total.real) <= right->allowed.total;
}

uint64_t hash_of_path(const gridpath_position *path, size_t length);

expected expected_answer(const task_domain *domain, const grid *cells);

/* From now on, answers come from this function. It may answer GRIDPATH_NO_PATH for any domain. */
typedef expected reference_fn(const task_domain *domain, const grid *cells);
void replace_reference(reference_fn *own);
bool is_reference_replaced(void);

/* What the user's reference gave, as the answer for cells of another type. */
expected converted_answer(gridpath_status status, total_value total, gridpath_cell_type from,
                          gridpath_cell_type to);

/* Whether a reference of this domain can be given the grid. */
bool reference_takes(const task_domain *its_domain, const grid *cells);

/* Our reference's answer with a best path, of length 0 if there is none. The caller frees `path`.
 */
gridpath_answer reference_path(const task_domain *domain, const grid *cells);

/* As "31" or "no path". */
number_text expected_text(gridpath_cell_type type, expected right);
