/* gridpath-timer FILE...: a worker that can also time a batch of calls. It sends raw samples, and
 * leaves their order, the statistics and the reports to `gridpath`. */
#include "batch.h"
#include "worker/serve.h"

int main(int argc, char **argv) {
    static const timer_calls timing_calls = {receive_rotation, run_batch};
    return serve(argv + 1, (size_t)argc - 1, &timing_calls);
}
