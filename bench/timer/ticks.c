/* Times a batch of calls with a wall clock that ticks only rarely. Rounding to whole ticks would
 * hide a change of several percent. So a batch starts exactly on a tick, and the unused part of its
 * last tick is measured by counting how many times the clock can be read before the next tick. */
#include "shim.h"
#include "timer.h"

#include <math.h>

/* Spins until the clock advances, and returns the new time. Stores the number of reads it took. */
static double await_tick(size_t *readings) {
    double start = seconds_now(), now = start;
    for (*readings = 0; now == start; ++*readings)
        now = seconds_now();
    return now;
}

static void do_nothing(void *unused) {
    (void)unused;
}

tick start_on_tick(void) {
    tick start = {0};
    double wall = 0, cpu = 0;
    /* Make a dummy run, since Google Benchmark's first run is slow to start. */
    time_calls(do_nothing, NULL, 1, &wall, &cpu);
    await_tick(&start.readings);
    start.time = await_tick(&start.readings);
    return start;
}

double seconds_since_tick(tick start, double step) {
    size_t left = 0;
    double end = await_tick(&left);
    return end - start.time - step * fmin((double)left / (double)start.readings, 0.999);
}
