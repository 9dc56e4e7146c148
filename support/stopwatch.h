/* Holds a process group to a time limit fairly. Time does not count while the group is stopped, or
 * while other programs keep it from a CPU. Time that it spends asleep or blocked does count. */
#pragma once

#include "process_list.h"

/* The caller ticks the watch about this often. */
#define TICK_MILLISECONDS 20

typedef enum { WITHIN_LIMIT, PAST_LIMIT, TOO_BUSY_TO_TELL } limit_state;

typedef struct {
    pid_t group;
    double limit;
    double last_tick;  /* 0 before the first */
    group_usage usage; /* at the last tick */
    double elapsed;    /* by the wall clock */
    double stopped;    /* the part of that in which the group was stopped */
    double displaced;  /* the CPU time that it wanted, and that other programs had */
    double wanted;     /* the CPU time that it had or waited for */
} stopwatch;

/* Set `group` and `limit`, and leave the rest zero. Counting starts at the first tick, so that a
 * short wait costs nothing. With `paused`, the time since the last tick is left out altogether. */
limit_state stopwatch_tick(stopwatch *self, bool paused);

/* The CPUs that this process may run on. */
double usable_cpus(void);

/* A clock for budgets of work. It slows down by as much as other programs slow this one, so that a
 * busy machine gets the same work done, only later. */
double work_seconds_now(void);

/* A clock for one thread's calls, which stands still while that thread waits for a CPU, and never
 * goes back. Only one thread of a process may use it. */
double own_seconds_now(void);

/* The time that the watch has counted against its limit. */
double counted_seconds(const stopwatch *self);
