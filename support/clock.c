/* Reading a clock in seconds. */
#include "basics.h"

double clock_seconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double seconds_now(void) {
    return clock_seconds(CLOCK_MONOTONIC);
}
