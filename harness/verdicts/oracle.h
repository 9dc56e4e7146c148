/* The interface to an oracle, a source of expected answers. An oracle is either gridpath's own
 * reference, or the user's kernel or program given by --reference. Commands need not know which.
 * A domain is the set of inputs that the code under test accepts. */
#pragma once

#include "budget.h"
#include "inputs/domains/kind.h"
#include "inputs/formats/writer.h"
#include "rounding.h"

#include <math.h>

typedef enum {
    ORACLE_ANSWERED,
    ORACLE_NO_PATH, /* the input has no path, and the tested domain excludes such inputs */
    /* The oracle refused the input, perhaps because the problem's statement rules it out. */
    ORACLE_DECLINED,
    /* The input is too large or too slow for the oracle. The code under test is still run on it,
     * and must not crash. */
    ORACLE_OUT_OF_REACH,
    /* The oracle itself failed. Callers never see this, because the command then fails. */
    ORACLE_AT_FAULT
} oracle_reply;

typedef struct oracle oracle;

/* The right answer for one grid. Unless the oracle answered, only `reply` is set. */
typedef struct {
    oracle_reply reply;
    /* GRIDPATH_OK or GRIDPATH_NO_PATH. It can also be GRIDPATH_INVALID when gridpath's own kernels
     * are under test. */
    gridpath_status status;
    total_value total;
    /* The type that the reference computed in, which may differ from the cells' type. */
    gridpath_cell_type worked_in;
    tolerance allowed;
    /* The hash of the exact path expected from gridpath's own kernels, which break ties by a fixed
     * rule. It is 0 if any best path is right. */
    uint64_t path_hash;
    /* Whether the oracle knows which moves a path may make. If not, they cannot be checked. */
    bool knows_moves;
    /* Whether a correct kernel must read every cell, and so cannot be faster than one pass over the
     * input. */
    bool reads_every_cell;
    /* The oracle to pass to score_path, or NULL if none can score paths. This struct is also copied
     * to the child process gridpath-timer. The pointer is invalid there, and may only be compared
     * with NULL. */
    oracle *scorer;
} expected;

/* What a program should print for an input. The text lasts until the oracle is asked again. */
typedef struct {
    oracle_reply reply;
    const char *text;
    /* Whether the oracle knows the problem's moves. If so, `text` has one line for each total and
     * one for each route (a path as a program prints it). */
    bool knows_moves;
} expected_output;

/* The result of a reference's score_path: the path's score, or why it is illegal. */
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
    const char *name; /* the argument of --reference, or NULL for gridpath's own reference */
    /* Whether the answers are known to come from paths that make the problem's declared moves. That
     * is not assumed of a user's reference, which may use any recurrence. */
    bool knows_moves;
    /* `answer` solves one grid, and `output` returns the text that a program should print. A user's
     * kernel provides only `answer`, a user's program only `output`, and our reference both. */
    expected (*answer)(oracle *self, const task_domain *domain, const grid *cells);
    expected_output (*output)(oracle *self, const task_domain *domain, const trial *input,
                              const char *path);
    /* Narrows a domain to the oracle's stated limits. May be NULL. */
    task_domain (*reach)(const oracle *self, const task_domain *domain);
    /* The next three functions are NULL if the oracle is a program.
     * `entry` says which parameters the reference takes, and whether it can score paths.
     * `score` scores a given path.
     * `path` returns a best path, or one of length 0 if it has none. The caller frees the path. */
    reference_traits (*entry)(const oracle *self, const task_domain *domain);
    path_score (*score)(oracle *self, const task_domain *domain, const grid *cells,
                        const gridpath_position *path, size_t length);
    gridpath_answer (*path)(oracle *self, const task_domain *domain, const grid *cells);
    const char *fault; /* the message that goes with ORACLE_AT_FAULT */
    budget effort;
    oracle_reply last_reply;
    /* How many inputs the oracle answered, skipped and declined. `skipped` includes both the
     * declined ones and those too large or slow for it. */
    size_t answered, skipped, declined;
    size_t most_cells; /* the cell count of the largest grid answered */
    bool ran_out_of_stack;
};

oracle *our_oracle(void);

/* Returns an oracle that declines every input and knows no moves. */
oracle *silent_oracle(void);

/* The part of a domain that is within the oracle's stated limits. */
static inline task_domain judged_part(const oracle *self, const task_domain *domain) {
    return self->reach ? self->reach(self, domain) : *domain;
}

/* Whether the oracle can answer inputs of this domain. A user's oracle is assumed to. Ours needs a
 * built-in reference for the problem, or else must know both its moves and its cells' values. */
bool can_answer(const oracle *self, const task_domain *domain);

expected ask_oracle(oracle *self, const task_domain *domain, const grid *input);

/* Returns what a program should print for `input`. `path` is a file that holds the same input. */
expected_output ask_for_output(oracle *self, const task_domain *domain, const trial *input,
                               const char *path);

/* Whether the grid has no path, in a problem that defines no output for that case. */
bool lacks_path(const task_domain *domain, const grid *cells);

/* Returns a best path, to show in a report. Its length is 0 if there is no path, or if the oracle
 * gives none. The caller frees the result's `path`. */
gridpath_answer oracle_path(oracle *self, const task_domain *domain, const grid *cells);

/* Returns the table of best totals to show in a report (see best_totals), or NULL if there is
 * none. */
void *oracle_table(const oracle *self, const task_domain *domain, const grid *cells);

/* Returns a phrase that says what could not be checked about a kernel's paths, or NULL if
 * nothing. */
const char *unjudged_about_paths(const oracle *self, const task_domain *domain);

/* The parameters that the oracle takes for this domain. */
param_list reference_params(const oracle *self, const task_domain *domain);

/* Returns the reference's score for a path, or why the path is illegal. `self` must come from the
 * `scorer` field of an `expected`. */
path_score score_path(oracle *self, const task_domain *domain, const grid *cells,
                      const gridpath_position *path, size_t length);

/* Scores a path by calling the kernel's score_path in this process. The caller must first set the
 * kernel's parameters. */
path_score score_with(const gridpath_kernel *entry, const ruled_task *posed,
                      const gridpath_position *path, size_t length);

/* Returns the expected answer when the kernel parameter `limit` is set to its maximum. If `limit`
 * is a cutoff that lets a kernel give up early, this gives the total without the cutoff. */
expected ask_without_limit(oracle *self, const task_domain *domain, const grid *cells,
                           const param *limit);

/* On some inputs, sets one of the kernel's parameters to just below, at or just above the expected
 * total. A kernel that gives up early once its total passes that parameter is most likely to be
 * wrong there. The same input always gets the same change. */
void aim_at_total(oracle *self, const task_domain *domain, grid *cells);

/* Returns the side, up to `most`, of the largest square that the oracle solves about as fast as a
 * plain DP table would. */
size_t quick_side(oracle *self, const task_domain *domain, size_t most);

static inline bool is_answered(expected right) {
    return right.reply == ORACLE_ANSWERED;
}

/* Whether the code under test should be run on an input that got this reply from the oracle. */
static inline bool is_to_be_run(oracle_reply reply) {
    return reply == ORACLE_ANSWERED || reply == ORACLE_OUT_OF_REACH;
}

static inline bool is_right_total(gridpath_cell_type type, total_value total,
                                  const expected *right) {
    /* Compare bit for bit if the totals are integers with no tolerance, or if `path_hash` is set.
     * It is set for gridpath's own kernels, which must match even in the sign of a zero. */
    if (right->path_hash || (!is_real(type) && right->allowed.total == 0))
        return total.whole == right->total.whole;
    const double given = as_real(type, total), wanted = as_real(type, right->total);
    return given == wanted || fabs(given - wanted) <= right->allowed.total;
}

uint64_t hash_of_path(const gridpath_position *path, size_t length);

/* The expected answer as text, such as "31" or "no path". */
number_text expected_text(gridpath_cell_type type, expected right);

/* These three functions are for a reference kernel whose cell type differs from the grid's.
 * takes_unchanged says whether the grid converts to the reference's type without loss. Only such
 * grids are given to the reference. The other two convert the reference's result to the grid's
 * type. */
bool takes_unchanged(const task_domain *its_domain, const grid *cells);
expected converted_answer(gridpath_status status, total_value total, gridpath_cell_type from,
                          gridpath_cell_type to);
total_value converted_total(total_value total, gridpath_cell_type from, gridpath_cell_type to);
