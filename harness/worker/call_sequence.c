/* Calls a kernel on one grid for its total and then its path, and judges each answer. Where needed,
 * it calls again to look for leaks and data races. */
#include "call_sequence.h"

enum { MOST_CELLS_AMONG_THREADS = 1 << 20 };

static void judge_call(verdict *outcome, const task_domain *domain, const grid *input,
                       const expected *right, answer given, const gridpath_position *path) {
    const ruled_task posed = domain_task(domain, input);
    if (path && right->scorer && is_answered(*right) && right->status == GRIDPATH_OK &&
        given.status == GRIDPATH_OK && given.length <= path_room(&domain->problem, shape_of(input)))
        given.score = score_path(right->scorer, domain, input, path, given.length);
    judge_answer(outcome, &domain->problem, &posed, right, &given, path);
}

static void look_for_leak(bool with_path, call_fn *make_call, void *context, verdict *outcome) {
    /* Saved and restored, so that the leak probe does not count toward the kernel's time. */
    const double seconds = outcome->seconds;
    answer given;
    const gridpath_position *path = NULL;
    if (make_call(context, with_path, CALL_WHILE_MEMORY_GROWS, &given, &path, outcome) &&
        given.side_effect != NO_FAULT)
        set_fault(outcome, given.side_effect, "%s", given.detail);
    outcome->seconds = seconds;
}

void judge_calls(const kernel_entry *entry, const task_domain *domain, const grid *input,
                 const expected *right, call_fn *make_call, void *context, verdict *outcome) {
    bool tries_threads =
        domain->takes & GRIDPATH_TAKES_THREADS && cell_count(input) <= MOST_CELLS_AMONG_THREADS;
    for (int with_path = !entry->gives_total;
         with_path <= entry->gives_path && outcome->kind == NO_FAULT; with_path++) {
        answer given;
        const gridpath_position *path = NULL;
        if (!make_call(context, with_path, CALL_ONCE, &given, &path, outcome))
            return;
        judge_call(outcome, domain, input, right, given, path);
        if (outcome->kind == NO_FAULT && given.memory_grew && !domain->may_leak)
            look_for_leak(with_path, make_call, context, outcome);
        if (outcome->kind != NO_FAULT || !tries_threads)
            continue;
        if (make_call(context, with_path, CALL_AMONG_THREADS, &given, &path, outcome))
            judge_call(outcome, domain, input, right, given, path);
        outcome->among_threads = outcome->kind != NO_FAULT;
    }
}
