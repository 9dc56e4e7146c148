/* Times calls with a wall clock that ticks rarely. Whole ticks would hide a change of several
 * percent, so a batch starts on a tick, and what it leaves of its last tick is measured by counting
 * how often the clock can still be read. */
#include "shim.h"
#include "timer.h"

#include <math.h>

/* Returns the clock's next reading, and counts the readings before it. */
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
    time_calls(do_nothing, NULL, 1, &wall,
               &cpu); /* Google Benchmark's first run is slow to start */
    await_tick(&start.readings);
    start.time = await_tick(&start.readings);
    return start;
}

double seconds_since_tick(tick start, double step) {
    size_t left = 0;
    double end = await_tick(&left);
    return end - start.time - step * fmin((double)left / (double)start.readings, 0.999);
}
