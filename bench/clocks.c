/* Finds the resolution of each clock by reading it until it advances. */
#include "clocks.h"

#include "support/basics.h"

#include <math.h>
#include <time.h>

enum { TRIES = 5, STEPS_PER_BATCH = 4 };

/* Returns the clock's resolution in seconds, or 0 if the clock never advances. It takes the
 * shortest of several ticks, since preemption can make a tick look longer but never shorter. */
static double step_of(clockid_t clock) {
    enum { MOST_READINGS = 1 << 25 };
    double step = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        double start = clock_seconds(clock), now = start;
        for (size_t readings = 0; now == start && readings < MOST_READINGS; readings++)
            now = clock_seconds(clock);
        if (now == start)
            return 0;
        step = fmin(step, now - start);
    }
    return step;
}

clock_steps measured_steps(void) {
    static clock_steps steps;
    static bool is_known;
    if (!is_known)
        steps = (clock_steps){step_of(CLOCK_MONOTONIC), step_of(CLOCK_PROCESS_CPUTIME_ID)};
    is_known = true;
    return steps;
}

double shortest_batch_seconds(void) {
    clock_steps steps = measured_steps();
    return STEPS_PER_BATCH * fmax(steps.wall, steps.cpu);
}
