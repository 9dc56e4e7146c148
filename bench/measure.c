#include "measure.h"

#include "support/text.h"

#include <stdlib.h>

/* Even a slow kernel gets 15 samples, which a verdict on saved results needs. */
enum { PROCESSES = 5, ROUNDS = 6, SLOW_ROUNDS = 3 };
#define BATCH_SECONDS 0.003
#define SLOW_CALL_SECONDS 0.1

contender new_contender(const kernel *subject, const workload *work) {
    const grid *cells = &work->input.cells;
    return (contender){.subject = subject,
                       .work = work,
                       .times = {.problem = problem_names[work->tasks.problem],
                                 .kernel = subject ? subject->label : FLOOR_NAME,
                                 .size = shape_of(cells),
                                 .variant = work->variant,
                                 .cells = cell_count(cells)}};
}

static bool run_batch(runner *timer, contender *self, size_t iterations, timing *time) {
    const workload *work = self->work;
    const kernel floor = {.entry.tasks = work->tasks};
    request_kind kind = !self->subject ? READ_FLOOR : work->with_path ? CALL_PATH : CALL_BEST;
    if (!timer->child)
        runner_place(timer, &floor, &work->input);
    verdict outcome = {0};
    reply result = {0};
    if (runner_request(timer, self->subject ? self->subject : &floor, kind, iterations, &result,
                       NULL, &outcome) &&
        self->subject) {
        gridpath_task task = grid_task(&work->input.cells, work->tasks.problem, work->tasks.goal);
        judge_answer(&outcome, &task, work->right, result.given, NULL);
    }
    *time = result.time;
    self->failed = outcome.kind != NO_FAULT || outcome.declined;
    if (self->failed) {
        self->times.samples.count = 0;
        end_progress();
        printf("%s %s: %s on being called repeatedly on %s; `gridpath check` can shrink it\n\n",
               coloured(RED, "FAIL"), printable(self->times.kernel),
               outcome.declined ? "declined" : fault_name(outcome.kind),
               printable(grid_name(&self->times)));
    }
    return !self->failed;
}

bool time_batch(runner *timer, contender *self, double seconds) {
    timing time = {0};
    /* The first call is cold, so a quick one is measured again in a batch. */
    for (size_t tries = 0, iterations = 1; !self->iterations; tries++) {
        if (!run_batch(timer, self, iterations, &time))
            return false;
        self->seconds = time.real;
        iterations = (size_t)(seconds / (time.real + 1e-9)) + 1;
        self->iterations = tries == 2 || time.real > SLOW_CALL_SECONDS ? iterations : 0;
    }
    if (self->failed || !run_batch(timer, self, self->iterations, &time))
        return false;
    APPEND(&self->times.samples, time);
    return true;
}

static void measure_workload(runner *timer, contender *group, size_t count, rng *random) {
    size_t *order = allocate(count, sizeof *order);
    runner_place(timer, group->subject, &group->work->input);
    for (size_t round = 0; round < ROUNDS; round++) {
        random_order(random, order, count);
        for (size_t i = 0; i < count; i++)
            if (round < SLOW_ROUNDS || group[order[i]].seconds < SLOW_CALL_SECONDS)
                time_batch(timer, &group[order[i]], BATCH_SECONDS);
    }
    free(order);
}

void measure_all(contender_list *contenders, const source_list *files, double time_limit,
                 uint64_t seed) {
    runner timer = {.host = HOST_TIMER,
                    .files = files->items,
                    .file_count = files->count,
                    .time_limit = time_limit};
    rng random = {seed};
    for (size_t process = 0; process < PROCESSES; process++) {
        for (size_t first = 0, end = 0; first < contenders->count; first = end) {
            while (end < contenders->count &&
                   contenders->items[end].work == contenders->items[first].work)
                end++;
            progress("timing: pass %zu of %d, %s", process + 1, PROCESSES,
                     contenders->items[first].times.problem);
            measure_workload(&timer, contenders->items + first, end - first, &random);
        }
        runner_stop(&timer);
    }
    end_progress();
}
