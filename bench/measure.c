/* Collects the samples of every benchmark for `bench`, in interleaved batches. */
#include "timers.h"

#include <stdlib.h>

/* Even a slow kernel gets 15 samples, which a verdict on saved results needs. */
enum { PROCESSES = 5, ROUNDS = 6, SLOW_ROUNDS = 3 };
#define BATCH_SECONDS 0.001
#define SLOW_BATCH_SECONDS 0.1
#define SLOW_REFERENCE_SECONDS 0.2
#define RETRY_SECONDS 0.1

typedef LIST_OF(timer) timer_list;

static timer *timer_of(const timer_list *timers, const benchmark *timed) {
    FOR_EACH (each, timers)
        if (timed->tested && each->file == timed->tested->file)
            return each;
    return timers->items;
}

/* A batch that lost the CPU is run again, for a while. */
static void add_sample(const timer_list *timers, benchmark *timed) {
    double deadline = seconds_now() + RETRY_SECONDS;
    for (size_t tries = 0; !timed->failure && (tries < 2 || seconds_now() < deadline); tries++) {
        timing sample;
        if (time_batch(timer_of(timers, timed), timed, BATCH_SECONDS, &sample)) {
            APPEND(&timed->times.samples, sample);
            return;
        }
    }
}

/* A kernel that has failed on one grid is reported once, and timed on none. */
static void retire(benchmark_list *benchmarks, const benchmark *failed) {
    if (!failed->is_reference)
        print_timed_fault(failed);
    FOR_EACH (each, benchmarks) {
        if (each->tested == failed->tested) {
            each->failure = failed->failure;
            each->times.samples.count = 0;
        }
    }
}

static void measure_workload(const timer_list *timers, benchmark_list *all, benchmark *group,
                             size_t count, bool on_twins, rng *random) {
    size_t *order = allocate(count, sizeof *order);
    for (size_t round = 0; round < ROUNDS; round++) {
        random_order(random, order, count);
        for (size_t i = 0; i < count; i++) {
            benchmark *next = &group[order[i]];
            if (next->failure || next->on_twins != on_twins ||
                (round >= SLOW_ROUNDS && batch_seconds(next) > SLOW_BATCH_SECONDS))
                continue;
            if (next->single_seconds <= SLOW_REFERENCE_SECONDS)
                add_sample(timers, next);
            if (has_fault(next))
                retire(all, next);
        }
    }
    free(order);
}

/* Samples the benchmarks that are timed on twins, or else those that are not. */
static void measure(const timer_list *timers, benchmark_list *benchmarks, bool on_twins,
                    rng *random) {
    for (size_t process = 0; process < PROCESSES; process++) {
        for (size_t first = 0, end = 0; first < benchmarks->count; first = end) {
            while (end < benchmarks->count &&
                   same_grid(&benchmarks->items[end].times, &benchmarks->items[first].times))
                end++;
            progress("timing: pass %zu of %d, %s", process + 1, PROCESSES,
                     benchmarks->items[first].times.problem);
            measure_workload(timers, benchmarks, benchmarks->items + first, end - first, on_twins,
                             random);
        }
        FOR_EACH (each, timers)
            stop_timer(each);
    }
}

void measure_all(benchmark_list *benchmarks, const file_list *files, double time_limit,
                 uint64_t seed) {
    timer_list timers = {0};
    FOR_EACH (file, files)
        APPEND(&timers, (timer){.file = *file, .time_limit = time_limit});
    rng random = {seed};
    measure(&timers, benchmarks, false, &random);
    FOR_EACH (each, benchmarks) {
        if (each->failure)
            continue;
        if (remembers_inputs(each, time_limit))
            move_to_twins(each);
        if (has_fault(each))
            retire(benchmarks, each);
    }
    measure(&timers, benchmarks, true, &random);
    /* A reference is only a baseline. If it is too slow to sample, one call's time will do. */
    FOR_EACH (each, benchmarks) {
        double seconds = each->single_seconds;
        if (seconds > LONG_BATCH_SECONDS && !each->failure &&
            each->times.samples.count < MIN_SAMPLES) {
            each->times.samples.count = 0;
            APPEND(&each->times.samples, (timing){seconds, seconds, 1});
        }
    }
    free(timers.items);
    end_progress();
}
