/* Calling a kernel, and watching what the call leaves behind. */
#pragma once

#include "loader.h"
#include "outputs.h"

static inline bool calls_solve_by(const loaded_kernel *kernel, const gridpath_rules *rules) {
    return kernel->functions.solve_by && (rules->has_band || !kernel->has_short_form);
}

/* The one place that knows the kinds of function that an entry can have. It asks for a path if the
 * answer has room for one. `posed` is the kernel's own copy. */
static inline gridpath_status invoke(const loaded_kernel *kernel, const ruled_task *posed,
                                     destination to, void *state) {
    const gridpath_kernel *functions = &kernel->functions;
    const gridpath_task *task = &posed->task;
    if (calls_solve_by(kernel, &posed->rules))
        return functions->solve_by(task, &posed->rules, to.answer, state);
    if (functions->solve)
        return functions->solve(task, to.answer, state);
    return to.answer->path ? functions->best_path(task, to.total, to.answer->path,
                                                  to.answer->capacity, to.length)
                           : functions->best(task, to.total);
}

/* Whether `invoke` writes to the destination's answer, rather than to its total and length. */
static inline bool fills_answer(const loaded_kernel *kernel, const gridpath_rules *rules) {
    return kernel->functions.solve || calls_solve_by(kernel, rules);
}

typedef struct {
    const loaded_kernel *kernel;
    const task_domain *domain;
    const ruled_task *posed;
    bool with_path;
    outputs *results;
} kernel_call;

/* Poisons the outputs, calls the kernel, and records any side effect in the answer. */
answer call_kernel(const kernel_call *self, call_mode mode);

/* Calls the kernel again and again, with as little else as can be. Returns the count of calls. */
size_t repeat_call(const kernel_call *self, double seconds);

/* Sets the entry's variables to the given values, or else to the domain's usual ones. */
void give_params(const loaded_kernel *kernel, const task_domain *domain, const param_values *given);

/* Calls the entry's score_path. */
path_score call_scorer(const loaded_kernel *kernel, const task_domain *domain,
                       const ruled_task *posed, const gridpath_position *path, size_t length);

/* For a `release` that reads the result only then: changes the call's status to GRIDPATH_NO_PATH.
 */
void report_no_path(void);

/* Calls any `release` after a call that ended with this status, and returns the final status. */
gridpath_status release_state(const gridpath_kernel *functions, void *state,
                              gridpath_status status);
