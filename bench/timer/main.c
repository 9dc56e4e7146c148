/* gridpath-timer FILE...: a worker that can also time a batch of calls. It sends raw samples, and
 * leaves their order, the statistics and the reports to `gridpath`. */
#include "read_floor.h"
#include "shim.h"
#include "worker/serve.h"

typedef struct {
    const kernel_call *wanted;
    gridpath_status status;
} batch;

static void call_once(void *argument) {
    batch *self = argument;
    const gridpath_task *task = self->wanted->task;
    if (self->wanted->kernel)
        self->status = call_bare(self->wanted);
    else
        read_every_byte(task->cells, task->rows * task->cols * size_of_cell(task->type));
}

static reply time_batch(const kernel_call *wanted, size_t iterations) {
    batch self = {wanted, GRIDPATH_OK};
    poison_outputs(wanted->results, wanted->task, wanted->with_path);
    /* Warms the caches after another kernel's turn. A call that fills a batch alone needs none. */
    if (iterations > 1)
        call_once(&self);
    reply result = {.time.iterations = iterations};
    time_calls(call_once, &self, iterations, &result.time.real, &result.time.cpu);
    result.given = (answer){.status = self.status, .total = *wanted->results->total};
    return result;
}

int main(int argc, char **argv) {
    return serve(argv + 1, (size_t)argc - 1, time_batch);
}
