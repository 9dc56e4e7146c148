/* Enforces a time limit on a process group, fairly on a busy machine. Time does not count while the
 * group is stopped, or is waiting for a CPU that other programs hold. Time asleep or blocked
 * counts. */
#pragma once

#include "process_list.h"

/* How often the caller should call stopwatch_tick(). */
#define TICK_MILLISECONDS 20

/* TOO_BUSY_TO_TELL means that far more wall-clock time than the limit has gone by, but that the
 * group spent too much of it stopped or waiting for a CPU to be blamed. */
typedef enum { WITHIN_LIMIT, PAST_LIMIT, TOO_BUSY_TO_TELL } limit_state;

typedef struct {
    pid_t group;
    double limit;
    double last_tick;  /* the time of the last tick, or 0 before the first */
    group_usage usage; /* at the last tick */
    double elapsed;    /* seconds of real time */
    double stopped;    /* the part of `elapsed` during which the group was stopped */
    double displaced;  /* seconds spent waiting for a CPU that other programs held */
    double wanted;     /* seconds spent running on a CPU or waiting for one */
} stopwatch;

/* Updates the stopwatch, and returns whether the limit has passed. Before the first call, set
 * `group` and `limit` and zero the rest. Counting starts at the first call, so a short wait need
 * not tick at all. If `paused`, the time since the previous call is not counted. */
limit_state stopwatch_tick(stopwatch *self, bool paused);

/* Returns the number of CPUs that this process may run on. */
double usable_cpus(void);

/* Returns the time on a clock that slows down as much as other programs slow this process. A time
 * budget on this clock gets the same work done on a busy machine as on an idle one. */
double work_seconds_now(void);

/* Returns the time on a monotonic clock that pauses while the calling thread waits for a CPU. Only
 * one thread of a process may use it. */
double own_seconds_now(void);

/* Returns the seconds that count against the limit so far. */
double counted_seconds(const stopwatch *self);
