/* Calling a kernel, and watching what the call leaves behind. */
#pragma once

#include "loader.h"
#include "outputs.h"

/* The one place that knows the kinds of function that an entry can have. It asks for a path if the
 * answer has room for one. `task` is the kernel's own copy. */
static inline gridpath_status invoke(const loaded_kernel *kernel, const gridpath_task *task,
                                     const gridpath_rules *rules, destination to, void *state) {
    const gridpath_kernel *functions = &kernel->functions;
    if (kernel->builtin)
        return kernel->builtin->solve(task, rules, to.answer);
    if (functions->solve)
        return functions->solve(task, to.answer, state);
    return to.answer->path ? functions->best_path(task, to.total, to.answer->path,
                                                  to.answer->capacity, to.length)
                           : functions->best(task, to.total);
}

/* What `invoke` has written, wherever that went. */
static inline total_value total_written(const loaded_kernel *kernel, destination to) {
    return kernel->builtin || kernel->functions.solve ? total_of(kernel->functions.type, to.answer)
                                                      : (total_value){*to.total};
}
static inline size_t length_written(const loaded_kernel *kernel, destination to) {
    return kernel->builtin || kernel->functions.solve ? to.answer->length : *to.length;
}

typedef struct {
    const loaded_kernel *kernel;
    const task_domain *domain;
    const gridpath_task *task;
    bool with_path;
    outputs *results;
} kernel_call;

/* Poisons the outputs, calls the kernel, and records any side effect in the answer. */
answer call_kernel(const kernel_call *self, call_mode mode);
