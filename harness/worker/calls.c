/* Calls a kernel inside the worker process: once, repeatedly, or while other threads call it
 * too. */
#include "calls.h"

#include "float_controls.h"
#include "leak_probe.h"
#include "memory_use.h"

#include "support/stopwatch.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

/* gridpath_counted_call wraps the kernel call whose instructions callgrind counts. callgrind finds
 * it by name, so it is called through a volatile pointer, which stops inlining and cloning. */
typedef gridpath_status counted_fn(const kernel_call *self, const ruled_task *posed, void *state);
counted_fn gridpath_counted_call;
gridpath_status gridpath_counted_call(const kernel_call *self, const ruled_task *posed,
                                      void *state) {
    return invoke(self->kernel, posed, self->results->to, state);
}
static counted_fn *volatile counted_call = gridpath_counted_call;

void give_params(const loaded_kernel *kernel, const task_domain *domain,
                 const param_values *given) {
    if (domain->params.count == 0)
        return;
    const param_values all = complete_params(&domain->params, given);
    assign_params(&kernel->functions, &all);
}

path_score call_scorer(const loaded_kernel *kernel, const task_domain *domain,
                       const ruled_task *posed, const gridpath_position *path, size_t length) {
    give_params(kernel, domain, posed->params);
    return score_with(&kernel->functions, posed, path, length);
}

static _Thread_local bool has_no_path;

void report_no_path(void) {
    has_no_path = true;
}

gridpath_status release_state(const gridpath_kernel *functions, void *state,
                              gridpath_status status) {
    has_no_path = false;
    if (functions->release)
        functions->release(state);
    return has_no_path ? GRIDPATH_NO_PATH : status;
}

static gridpath_status prepare_and_call(const kernel_call *self) {
    const gridpath_kernel *functions = &self->kernel->functions;
    ruled_task posed = *self->posed; /* a copy, in case the kernel overwrites its task */
    posed.task.problem = functions->problem;
    give_params(self->kernel, self->domain, posed.params);
    void *state = functions->prepare ? functions->prepare(&posed.task) : NULL;
    return release_state(functions, state, counted_call(self, &posed, state));
}

static void poison(const kernel_call *self) {
    shape size = {self->posed->task.rows, self->posed->task.cols};
    poison_outputs(self->results, self->posed->task.goal,
                   self->with_path ? path_room(&self->domain->problem, size) : 0);
}

static answer answer_of(const kernel_call *self, gridpath_status status) {
    destination to = self->results->to;
    bool is_in_answer = fills_answer(self->kernel, &self->posed->rules);
    size_t length = is_in_answer ? to.answer->length : *to.length;
    answer given = {.status = status,
                    .has_total = self->kernel->entry.gives_total,
                    .total = is_in_answer ? total_of(self->kernel->functions.type, to.answer)
                                          : (total_value){*to.total},
                    .length = self->with_path ? length : 0};
    check_margins(self->results, &given);
    return given;
}

static answer call_once(const kernel_call *self) {
    poison(self);
    uint64_t controls = float_controls();
    memory_use before = current_memory_use();

    answer given = answer_of(self, prepare_and_call(self));
    given.memory_grew = memory_growth(before) > 0;
    if (float_controls() != controls) {
        given.side_effect = FAULT_FLOAT_CONTROLS;
        snprintf(given.detail, sizeof given.detail, "it returned with %s",
                 float_controls_name(float_controls() ^ controls));
        reset_float_controls();
    }
    return given;
}

static void call_unjudged(const void *self) {
    poison(self);
    prepare_and_call(self);
}

size_t repeat_call(const kernel_call *self, double seconds) {
    size_t calls = 0;
    /* Read the clock less and less often, since it costs about as much as a short call. */
    for (double deadline = seconds_now() + seconds; seconds_now() < deadline;)
        for (size_t next_reading = calls + 1 + calls / 64; calls < next_reading; calls++)
            call_unjudged(self);
    return calls;
}

typedef struct {
    kernel_call call;
    atomic_size_t *started;
    atomic_bool *is_over;
} other_thread;

static void *call_until_over(void *argument) {
    const other_thread *self = argument;
    ++*self->started;
    while (!*self->is_over)
        call_unjudged(&self->call);
    return NULL;
}

/* Returns thread attributes that exclude the current CPU. A new thread often starts on its parent's
 * CPU, where the two would never run at the same time. */
static pthread_attr_t on_other_cpus(void) {
    pthread_attr_t attributes;
    cpu_set_t others;
    pthread_attr_init(&attributes);
    if (sched_getaffinity(0, sizeof others, &others) == 0 && CPU_COUNT(&others) > 1) {
        CPU_CLR((size_t)sched_getcpu(), &others);
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    }
    return attributes;
}

static uint64_t fingerprint(const kernel_call *self, const answer *given) {
    size_t length = smaller(given->length, self->results->capacity);
    return ((uint64_t)given->total.whole + given->status) ^
           hash_of_path(self->results->path, length);
}

/* Calls the kernel repeatedly while other threads call it too. Returns the first answer that
 * differs from the single-threaded one, or else the last. The other threads get a different grid:
 * with the same grid, they would write the same numbers to a wrongly shared buffer, and do no
 * visible harm. */
static answer call_among_threads(const kernel_call *self) {
    enum { MOST_OTHER_THREADS = 3, CELLS_IN_ALL = 1 << 14, MOST_CALLS = 40 };
    static outputs results[MOST_OTHER_THREADS];
    answer given = call_once(self);
    const uint64_t alone = fingerprint(self, &given);
    grid_spec spec = {{self->posed->task.rows, self->posed->task.cols},
                      PATTERN_RANDOM,
                      clamp_range((value_range){1, 99}, self->domain->values),
                      1,
                      .dressing = DRESSING_OPEN,
                      .band = band_in(&self->posed->rules),
                      .params = *self->posed->params};
    grid cells = domain_grid(self->domain, &spec);
    encode_symbols(self->domain, &cells);
    ruled_task posed = domain_task(self->domain, &cells);

    atomic_size_t started = 0;
    atomic_bool is_over = false;
    other_thread others[MOST_OTHER_THREADS];
    pthread_t threads[MOST_OTHER_THREADS];
    pthread_attr_t attributes = on_other_cpus();
    size_t count = 0;
    for (; count < smaller(larger((size_t)usable_cpus(), 2) - 1, MOST_OTHER_THREADS); count++) {
        others[count] =
            (other_thread){{self->kernel, self->domain, &posed, self->with_path, &results[count]},
                           &started,
                           &is_over};
        if (pthread_create(&threads[count], &attributes, call_until_over, &others[count]) != 0)
            fail("cannot start a thread");
    }
    pthread_attr_destroy(&attributes);
    while (started < count)
        sched_yield();
    size_t calls = smaller(2 + CELLS_IN_ALL / work_in(&cells), MOST_CALLS);
    for (; calls > 0 && given.side_effect == NO_FAULT && fingerprint(self, &given) == alone;
         calls--) {
        poison(self);
        given = answer_of(self, prepare_and_call(self));
    }
    is_over = true;
    while (count > 0)
        pthread_join(threads[--count], NULL);
    grid_free(&cells);
    return given;
}

answer call_kernel(const kernel_call *self, call_mode mode) {
    switch (mode) {
    case CALL_WHILE_MEMORY_GROWS:
        return probe_for_leak(call_unjudged, self,
                              larger(self->posed->task.rows * self->posed->task.cols, 1));
    case CALL_AMONG_THREADS:
        return call_among_threads(self);
    default:
        return call_once(self);
    }
}
