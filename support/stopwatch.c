#include "stopwatch.h"

#include "basics.h"

#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The longest gap between ticks that is counted. A longer one means that the caller was stopped, as
 * by Ctrl-Z. */
#define LONGEST_GAP_SECONDS 0.5

/* On a busy machine, give up once the elapsed time is this multiple of the time limit. */
#define PATIENCE 5

double usable_cpus(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static void add_interval(stopwatch *self, double seconds, group_usage now) {
    /* The sums over threads drop when a thread exits, so clamp the differences at 0. */
    double running = fmax(now.times.running - self->usage.times.running, 0);
    double queued = fmax(now.times.queued - self->usage.times.queued, 0);
    self->elapsed += seconds;
    self->stopped += now.stopped ? seconds : 0;
    self->wanted += running + queued;
    /* Blame other programs for the wait only up to the CPU time that the group left unused. A group
     * that fills every CPU is waiting for its own threads. */
    self->displaced += fmin(queued, usable_cpus() * seconds - running);
}

double counted_seconds(const stopwatch *self) {
    return self->elapsed - self->stopped - fmax(self->displaced, 0);
}

limit_state stopwatch_tick(stopwatch *self, bool paused) {
    group_usage usage = read_group(self->group);
    double now = seconds_now(), seconds = now - self->last_tick;
    if (self->last_tick > 0 && seconds < LONGEST_GAP_SECONDS && !paused)
        add_interval(self, seconds, usage);
    self->last_tick = now;
    self->usage = usage;

    /* Do not report a timeout for a multi-threaded group on a busy machine. Delaying one thread can
     * stall all the others, so the time that they would take on an idle machine is unknown. */
    bool parallel_and_displaced =
        self->wanted > 1.3 * self->elapsed && self->displaced > 0.1 * self->elapsed;
    if (counted_seconds(self) > self->limit && !parallel_and_displaced)
        return PAST_LIMIT;
    return self->elapsed > PATIENCE * self->limit + 1 ? TOO_BUSY_TO_TELL : WITHIN_LIMIT;
}

double work_seconds_now(void) {
    static double worked, last_tick;
    static cpu_times last;
    double now = seconds_now();
    if (now - last_tick > TICK_MILLISECONDS * 1e-3) {
        cpu_times times = {0};
        add_thread_times(getpid(), &times);
        double running = times.running - last.running, queued = times.queued - last.queued;
        double pace = queued > 0 ? fmax(running / (running + queued), 1.0 / PATIENCE) : 1;
        worked += (now - last_tick) * pace;
        last_tick = now;
        last = times;
    }
    return worked;
}

/* Returns the time that this thread has spent waiting for a CPU. */
static uint64_t queued_nanoseconds(void) {
    static int schedstat = -1; /* the wait time is the file's second number */
    if (schedstat < 0)
        schedstat = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    char line[96] = "", *queued = line;
    if (pread(schedstat, line, sizeof line - 1, 0) > 0)
        strtoull(line, &queued, 10);
    return strtoull(queued, NULL, 10);
}

double own_seconds_now(void) {
    static double own, last_unqueued, last_running;
    static uint64_t queued;
    double running = clock_seconds(CLOCK_THREAD_CPUTIME_ID), unqueued;
    /* If the thread loses its CPU between the two readings, they do not match, so read again. */
    uint64_t before;
    do {
        before = queued;
        unqueued = seconds_now() - (double)before * 1e-9;
        queued = queued_nanoseconds();
    } while (queued != before);
    /* The scheduler's clock can be off by more than a short call takes, so always advance by at
     * least the CPU time used. */
    own += fmax(unqueued - last_unqueued, running - last_running);
    last_unqueued = unqueued;
    last_running = running;
    return own;
}
