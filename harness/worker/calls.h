/* Calls a kernel, and checks for side effects such as stray writes and leaked memory. */
#pragma once

#include "loader.h"
#include "outputs.h"

static inline bool calls_solve_by(const loaded_kernel *kernel, const gridpath_rules *rules) {
    return kernel->functions.solve_by && (rules->has_band || !kernel->has_short_form);
}

/* Calls whichever function the kernel provides: solve_by, solve, best_path or best. It asks for a
 * path if `to.answer` has a buffer for one. `posed` (the input and its rules) must be a copy, since
 * a faulty kernel may overwrite it. */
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

/* Whether `invoke` puts its result in `to.answer`, rather than in `to.total` and `to.length`. */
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

/* Fills the outputs with sentinel values, calls the kernel, and records any side effect in the
 * answer. */
answer call_kernel(const kernel_call *self, call_mode mode);

/* Calls the kernel in a tight loop for this many seconds, and returns the number of calls. */
size_t repeat_call(const kernel_call *self, double seconds);

/* Sets the kernel's parameter variables to the given values, or to the defaults where none is
 * given. */
void give_params(const loaded_kernel *kernel, const task_domain *domain, const param_values *given);

/* Sets the kernel's parameters, and returns what its score_path function says about the path. */
path_score call_scorer(const loaded_kernel *kernel, const task_domain *domain,
                       const ruled_task *posed, const gridpath_position *path, size_t length);

/* Changes the current call's status to GRIDPATH_NO_PATH. A Python kernel needs this when its result
 * is read only in its `release` function, after the call has already returned a status. */
void report_no_path(void);

/* Calls the kernel's `release`, if any. Returns `status`, or GRIDPATH_NO_PATH if `release` called
 * report_no_path. */
gridpath_status release_state(const gridpath_kernel *functions, void *state,
                              gridpath_status status);
