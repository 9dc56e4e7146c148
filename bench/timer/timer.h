/* Helpers for the timer process: detecting that a batch lost the CPU, choosing the CPU to run on,
 * reading a coarse clock, and the read floor. */
#pragma once

#include "harness/worker/protocol.h"
#include "support/process_list.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    cpu_times times;
    long sleeps; /* times that a thread gave the CPU up by itself */
} cpu_share;

cpu_share current_cpu_share(void);

/* Whether other programs took too much of the CPU since `before`. The work took `wall` seconds, and
 * `cpu` seconds summed over all threads. */
bool has_lost_cpu(cpu_share before, double wall, double cpu, clock_steps steps);

/* A moment at which a coarse wall clock advanced, and how often it can be read within one step. */
typedef struct {
    double time;
    size_t readings;
} tick;

tick start_on_tick(void);
double seconds_since_tick(tick start, double step);

/* Cores differ in speed from moment to moment, so timers take turns on one. The thread is not
 * pinned there, since the threads that a kernel starts would inherit that. */
void move_to_cpu(int cpu);

/* Reads every byte once with the CPU's widest loads: no kernel that must see them can be faster. */
int64_t read_every_byte(const void *bytes, size_t size);
