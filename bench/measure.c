/* Collects the samples of every benchmark for `bench`. A benchmark is one kernel on one set of
 * grids. The kernels take turns, and each sample is the time of a short batch of calls. */
#include "timers.h"

#include <stdlib.h>

/* Even a slow kernel gets PROCESSES * SLOW_ROUNDS = 15 samples, enough for `compare` to use. */
enum { PROCESSES = 5, ROUNDS = 6, SLOW_ROUNDS = 3 };
#define BATCH_SECONDS 0.001
#define SLOW_BATCH_SECONDS 0.1
#define SLOW_REFERENCE_SECONDS 0.2
#define RETRY_SECONDS 0.1

/* Times one batch and keeps the sample. A preempted batch is retried for up to RETRY_SECONDS. */
static void add_sample(benchmark *timed) {
    double deadline = seconds_now() + RETRY_SECONDS;
    for (size_t tries = 0; !timed->failure && (tries < 2 || seconds_now() < deadline); tries++) {
        timing sample;
        if (time_batch(timed, BATCH_SECONDS, &sample)) {
            APPEND(&timed->times.samples, sample);
            return;
        }
    }
}

/* Reports a kernel's failure once, and discards its timings on every grid. */
static void retire(benchmark_list *benchmarks, const benchmark *failed) {
    if (failed->role != ROLE_REFERENCE)
        print_timed_fault(failed);
    FOR_EACH (each, benchmarks) {
        if (each->tested == failed->tested) {
            each->failure = failed->failure;
            each->times.samples.count = 0;
        }
    }
}

static void measure_workload(benchmark_list *all, benchmark *group, size_t count, bool on_twins,
                             rng *random) {
    size_t *order = allocate(count, sizeof *order);
    for (size_t round = 0; round < ROUNDS; round++) {
        random_order(random, order, count);
        for (size_t i = 0; i < count; i++) {
            benchmark *next = &group[order[i]];
            if (next->failure || next->on_twins != on_twins ||
                (round >= SLOW_ROUNDS && batch_seconds(next) > SLOW_BATCH_SECONDS))
                continue;
            if (next->single_seconds <= SLOW_REFERENCE_SECONDS)
                add_sample(next);
            if (has_fault(next))
                retire(all, next);
        }
    }
    free(order);
}

/* Samples the benchmarks in PROCESSES passes, each with new timer processes. If `on_twins` is set,
 * it samples only the benchmarks whose grids are altered before each call; otherwise, only the
 * rest. */
static void measure(benchmark_list *benchmarks, bool on_twins, rng *random) {
    for (size_t process = 0; process < PROCESSES; process++) {
        for (size_t first = 0, end = 0; first < benchmarks->count; first = end) {
            while (end < benchmarks->count &&
                   same_grid(&benchmarks->items[end].times, &benchmarks->items[first].times))
                end++;
            progress("timing: pass %zu of %d, %s", process + 1, PROCESSES,
                     benchmarks->items[first].times.problem);
            measure_workload(benchmarks, benchmarks->items + first, end - first, on_twins, random);
        }
        stop_timers();
    }
}

void measure_all(benchmark_list *benchmarks, uint64_t seed) {
    rng random = {seed};
    measure(benchmarks, false, &random);
    FOR_EACH (each, benchmarks) {
        if (each->failure)
            continue;
        if (remembers_inputs(each))
            move_to_twins(each);
        if (has_fault(each))
            retire(benchmarks, each);
    }
    measure(benchmarks, true, &random);
    FOR_EACH (each, benchmarks) {
        if (each->times.samples.count >= MIN_SAMPLES)
            continue;
        each->times.samples.count = 0;
        /* A reference is only a baseline. If it is too slow to sample, use one call's time. */
        if (each->single_seconds > LONG_BATCH_SECONDS && !each->failure)
            APPEND(&each->times.samples, (timing){each->single_seconds, each->single_seconds, 1});
    }
    end_progress();
}
