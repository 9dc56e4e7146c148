/* gridpath-timer FILE...: a worker that can also time a batch of calls. It sends raw samples, and
 * leaves their order, the statistics and the reports to `gridpath`. */
#include "read_floor.h"
#include "shim.h"
#include "worker/serve.h"
#include "worker/stage.h"

typedef struct {
    const request *asked;
    const gridpath_kernel *kernel;
    const gridpath_task *task;
    answer last;
} batch;

static void call_once(void *argument) {
    batch *self = argument;
    const gridpath_task *task = self->task;
    if (self->kernel)
        self->last = stage_call(self->kernel, self->asked->kind == CALL_PATH);
    else
        self->last.total =
            read_every_byte(task->cells, task->rows * task->cols * size_of_cell(task->type));
}

static reply time_batch(const request *asked, const gridpath_kernel *kernel,
                        const gridpath_task *task) {
    batch self = {asked, kernel, task, {0}};
    /* Warms the caches after another kernel's turn. A call that fills a batch alone needs none. */
    if (asked->iterations > 1)
        call_once(&self);
    reply result = {.time.iterations = asked->iterations};
    time_calls(call_once, &self, asked->iterations, &result.time.real, &result.time.cpu);
    result.given = self.last;
    return result;
}

int main(int argc, char **argv) {
    return serve(argv + 1, (size_t)argc - 1, time_batch);
}
