#include "measure.h"

#include <stdlib.h>

/* Even a slow kernel gets 15 samples, which a verdict on saved results needs. */
enum { PROCESSES = 5, ROUNDS = 6, SLOW_ROUNDS = 3 };
#define BATCH_SECONDS 0.001
#define SLOW_BATCH_SECONDS 0.1
#define RETRY_SECONDS 0.1

typedef LIST_OF(timer) timer_list;

static timer *timer_of(const timer_list *timers, const contender *timed) {
    FOR_EACH (each, timers)
        if (timed->subject && each->file == timed->subject->file)
            return each;
    return timers->items;
}

/* A batch that lost the CPU is run again, for a while. */
static void add_sample(const timer_list *timers, contender *timed) {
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
static void retire(contender_list *contenders, const contender *failed) {
    print_timed_fault(failed);
    FOR_EACH (each, contenders) {
        if (each->subject == failed->subject) {
            each->failure = failed->failure;
            each->times.samples.count = 0;
        }
    }
}

static void measure_workload(const timer_list *timers, contender_list *all, contender *group,
                             size_t count, rng *random) {
    size_t *order = allocate(count, sizeof *order);
    for (size_t round = 0; round < ROUNDS; round++) {
        random_order(random, order, count);
        for (size_t i = 0; i < count; i++) {
            contender *next = &group[order[i]];
            if (next->failure || (round >= SLOW_ROUNDS && batch_seconds(next) > SLOW_BATCH_SECONDS))
                continue;
            add_sample(timers, next);
            if (has_fault(next))
                retire(all, next);
        }
    }
    free(order);
}

void measure_all(contender_list *contenders, const source_list *files, double time_limit,
                 uint64_t seed) {
    timer_list timers = {0};
    FOR_EACH (file, files)
        APPEND(&timers, (timer){.file = *file, .time_limit = time_limit});
    rng random = {seed};
    for (size_t process = 0; process < PROCESSES; process++) {
        for (size_t first = 0, end = 0; first < contenders->count; first = end) {
            while (end < contenders->count &&
                   contenders->items[end].work == contenders->items[first].work)
                end++;
            progress("timing: pass %zu of %d, %s", process + 1, PROCESSES,
                     contenders->items[first].times.problem);
            measure_workload(&timers, contenders, contenders->items + first, end - first, &random);
        }
        FOR_EACH (each, &timers)
            restart_timer(each);
    }
    free(timers.items);
    end_progress();
}
