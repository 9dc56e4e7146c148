/* Helpers for the process that times kernels. They detect that other programs took the CPU, choose
 * the CPU to run on, time with a clock that ticks rarely, and read a grid as fast as possible. */
#pragma once

#include "harness/worker/protocol.h"
#include "support/process_list.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    cpu_times times;
    long sleeps; /* the number of voluntary context switches */
} cpu_share;

cpu_share current_cpu_share(void);

/* Returns whether other programs took too much CPU time from this process since `before`. The work
 * took `wall` seconds, and `cpu` seconds summed over all threads. */
bool has_lost_cpu(cpu_share before, double wall, double cpu, clock_steps steps);

/* The moment at which a coarse wall clock ticked, and how many reads of it fit between two
 * ticks. */
typedef struct {
    double time;
    size_t readings;
} tick;

tick start_on_tick(void);
double seconds_since_tick(tick start, double step);

/* Moves this thread to `cpu`, so that the kernels being compared run on the same core; cores vary
 * in speed. The thread is not pinned, since a kernel's own threads would inherit the pinning. */
void move_to_cpu(int cpu);

/* Reads every byte once with the CPU's widest loads. No kernel that reads its input is faster. */
int64_t read_every_byte(const void *bytes, size_t size);
