/* An oracle says what is right. It is our reference, or under --reference a kernel or a program of
 * the user's. Every command asks through this interface, and none needs to know which it has. */
#pragma once

#include "budget.h"
#include "inputs/domains/kind.h"
#include "inputs/formats/writer.h"
#include "rounding.h"

#include <math.h>

typedef enum {
    ORACLE_ANSWERED,
    ORACLE_NO_PATH,      /* the input has no path, and the tested domain excludes such inputs */
    ORACLE_DECLINED,     /* it refused the input, which the problem's statement may forbid */
    ORACLE_OUT_OF_REACH, /* the input is past its limits, or too slow for it. The code under test
                            should still survive such an input. */
    ORACLE_AT_FAULT      /* callers never see this: asking then fails the command */
} oracle_reply;

typedef struct oracle oracle;

/* The right answer for one grid. Unless the oracle answered, only `reply` is set. */
typedef struct {
    oracle_reply reply;
    gridpath_status status; /* GRIDPATH_OK or GRIDPATH_NO_PATH; for the library, also INVALID */
    total_value total;
    gridpath_cell_type worked_in; /* the type of a user's reference, which may not be the cells' */
    tolerance allowed;
    uint64_t path_hash;    /* not 0 if just one path is right, by the library's tie rule */
    bool knows_moves;      /* copied from the oracle; if false, a path's moves cannot be verified */
    bool reads_every_cell; /* so no right kernel is faster than one pass over the input */
    /* NULL, or the oracle that says what a path is worth. In a timer, which is another process, it
     * only tells that there is one. */
    oracle *scorer;
} expected;

/* What a program should print for an input. The text lasts until the oracle is asked again. */
typedef struct {
    oracle_reply reply;
    const char *text;
    bool knows_moves; /* if so, the text has a line for each total and each route */
} expected_output;

/* What a reference's score_path says of a path. */
typedef struct {
    bool is_known;
    total_value worth;
    char why_illegal[200]; /* empty for a legal path */
} path_score;

typedef struct {
    param_list params;
    bool scores_paths;
} reference_traits;

struct oracle {
    const char *name; /* as it was given to --reference; NULL for ours */
    /* Whether it answers by the problem's own moves. A user's may use any recurrence. */
    bool knows_moves;
    /* An oracle that is a kernel has only `answer`, and a program has only `output`. Ours has
     * both. */
    expected (*answer)(oracle *self, const task_domain *domain, const grid *cells);
    expected_output (*output)(oracle *self, const task_domain *domain, const trial *input,
                              const char *path);
    /* NULL, or a function that narrows a domain to the limits which the oracle states. */
    task_domain (*reach)(const oracle *self, const task_domain *domain);
    /* The rest are NULL for a program. `entry` describes the reference that answers for a domain. A
     * `path` is a best one, of length 0 if there is none to give, and the caller frees it. */
    reference_traits (*entry)(const oracle *self, const task_domain *domain);
    path_score (*score)(oracle *self, const task_domain *domain, const grid *cells,
                        const gridpath_position *path, size_t length);
    gridpath_answer (*path)(oracle *self, const task_domain *domain, const grid *cells);
    const char *fault; /* the message that goes with ORACLE_AT_FAULT */
    budget effort;
    oracle_reply last_reply;
    size_t answered, skipped, declined; /* `skipped` includes `declined` */
    size_t most_cells;                  /* of the grids that it answered */
    bool ran_out_of_stack;
};

oracle *our_oracle(void);

/* It knows no moves, and declines everything. */
oracle *silent_oracle(void);

/* The part of a domain that is within the oracle's stated limits. */
static inline task_domain judged_part(const oracle *self, const task_domain *domain) {
    return self->reach ? self->reach(self, domain) : *domain;
}

/* Whether the oracle has answers for this domain. Ours needs the problem's moves, and cells to add.
 */
bool can_answer(const oracle *self, const task_domain *domain);

expected ask_oracle(oracle *self, const task_domain *domain, const grid *input);

/* `path` is a file that holds the input, as the program under test gets it. */
expected_output ask_for_output(oracle *self, const task_domain *domain, const trial *input,
                               const char *path);

/* Whether the grid has no path, although the problem does not say what a program then prints. */
bool lacks_path(const task_domain *domain, const grid *cells);

/* A best path, to draw. Its length is 0 if there is none, or if the oracle gives none. The
 * caller frees `path`. */
gridpath_answer oracle_path(oracle *self, const task_domain *domain, const grid *cells);

/* The right total to each cell, as best_totals gives it, or NULL if the oracle has none to show. */
void *oracle_table(const oracle *self, const task_domain *domain, const grid *cells);

/* What a pass leaves open about a kernel's paths, in words, or NULL. */
const char *unjudged_about_paths(const oracle *self, const task_domain *domain);

/* The parameters that the oracle takes for this domain. */
param_list reference_params(const oracle *self, const task_domain *domain);

/* What the path is worth, by an oracle that is an `expected`'s scorer. */
path_score score_path(oracle *self, const task_domain *domain, const grid *cells,
                      const gridpath_position *path, size_t length);

/* Calls an entry's score_path in this process. Its parameters must have been set. */
path_score score_with(const gridpath_kernel *entry, const ruled_task *posed,
                      const gridpath_position *path, size_t length);

/* The right answer with one parameter at its greatest, which for a cutoff is the true total. */
expected ask_without_limit(oracle *self, const task_domain *domain, const grid *cells,
                           const param *limit);

/* Cutoffs fail where they are close to the total. So on some inputs, this moves one parameter to
 * just below, at or just above the right total. The same input always gets the same change. */
void aim_at_total(oracle *self, const task_domain *domain, grid *cells);

/* The side of the largest square that the oracle answers as quickly as a table, up to `most`. */
size_t quick_side(oracle *self, const task_domain *domain, size_t most);

static inline bool is_answered(expected right) {
    return right.reply == ORACLE_ANSWERED;
}

/* Whether the code under test is given such an input, with or without a right answer. */
static inline bool is_to_be_run(oracle_reply reply) {
    return reply == ORACLE_ANSWERED || reply == ORACLE_OUT_OF_REACH;
}

static inline bool is_right_total(gridpath_cell_type type, total_value total,
                                  const expected *right) {
    /* With a path hash the bits must be equal, so that even -0 is not 0. */
    if (right->path_hash || (!is_real(type) && right->allowed.total == 0))
        return total.whole == right->total.whole;
    const double given = as_real(type, total), wanted = as_real(type, right->total);
    return given == wanted || fabs(given - wanted) <= right->allowed.total;
}

uint64_t hash_of_path(const gridpath_position *path, size_t length);

/* The expected answer as text, such as "31" or "no path". */
number_text expected_text(gridpath_cell_type type, expected right);

/* Helpers for an oracle that is a kernel, whose cell type may differ from the grid's. It is given
 * only grids that convert without loss, and its total is converted back. */
bool takes_unchanged(const task_domain *its_domain, const grid *cells);
expected converted_answer(gridpath_status status, total_value total, gridpath_cell_type from,
                          gridpath_cell_type to);
total_value converted_total(total_value total, gridpath_cell_type from, gridpath_cell_type to);
