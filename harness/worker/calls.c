#include "calls.h"

#include "float_controls.h"
#include "memory_use.h"

#include <time.h>

/* callgrind counts what runs during this name, so it must be neither inlined nor cloned. */
typedef gridpath_status counted_fn(const kernel_call *self, const gridpath_task *task, void *state);
counted_fn gridpath_counted_call;
gridpath_status gridpath_counted_call(const kernel_call *self, const gridpath_task *task,
                                      void *state) {
    return invoke(self->kernel, task, &self->problem->rules, self->results->to, state);
}
static counted_fn *volatile counted_call = gridpath_counted_call;

static gridpath_status prepare_and_call(const kernel_call *self) {
    const gridpath_kernel *functions = &self->kernel->functions;
    gridpath_task task = *self->task; /* a kernel that changes its task spoils only this copy */
    task.problem = functions->problem;
    void *state = functions->prepare ? functions->prepare(&task) : NULL;
    gridpath_status status = counted_call(self, &task, state);
    if (functions->release)
        functions->release(state);
    return status;
}

static void poison(const kernel_call *self) {
    shape size = {self->task->rows, self->task->cols};
    poison_outputs(self->results, self->task->goal,
                   self->with_path ? path_room(self->problem, size) : 0);
}

answer call_watched(const kernel_call *self) {
    poison(self);
    uint64_t controls = float_controls();
    memory_use before = current_memory_use();

    answer given = {.status = prepare_and_call(self), .has_total = self->kernel->entry.gives_total};

    given.memory_grew = memory_growth(before) > 0;
    given.total = total_written(self->kernel, self->results->to);
    given.length = self->with_path ? length_written(self->kernel, self->results->to) : 0;
    check_margins(self->results, &given);
    if (float_controls() != controls) {
        given.side_effect = FAULT_FLOAT_CONTROLS;
        snprintf(given.detail, sizeof given.detail, "it returned with %s",
                 float_controls_name(float_controls() ^ controls));
        reset_float_controls();
    }
    return given;
}

answer probe_for_leak(const kernel_call *self) {
    enum { MOST_CALLS = 1 << 16, ENOUGH_BYTES = 1 << 28, MOST_BYTES = 1 << 30 };
    const clock_t deadline = clock() + CLOCKS_PER_SEC / 4;
    /* Each round is as long as all before it, so that an array that doubles grows in every one. */
    size_t round = smaller(1 + 4096 / (self->task->rows * self->task->cols), LEAK_PROBE_CALLS);
    answer given = {0};
    for (size_t calls = 0, grown = 0;; round = calls) {
        memory_use before = current_memory_use();
        for (size_t i = 0; i < round; i++) {
            poison(self);
            prepare_and_call(self);
        }
        size_t growth = memory_growth(before);
        if (growth == 0)
            return given;
        calls += round;
        grown += growth;
        bool has_cost_enough = clock() > deadline || grown > ENOUGH_BYTES;
        if (calls >= MOST_CALLS || (calls >= LEAK_PROBE_CALLS / 2 && has_cost_enough) ||
            (calls >= 4 && grown > MOST_BYTES)) {
            given.side_effect = FAULT_LEAK;
            snprintf(given.detail, sizeof given.detail,
                     "its memory grew by about %zu bytes a call, and still did after %zu calls",
                     larger(growth / round, 1), calls);
            return given;
        }
    }
}
