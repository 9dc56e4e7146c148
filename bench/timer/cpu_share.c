/* Detects that another program took the CPU during a batch of timed calls, and moves the timer
 * process between CPUs. */
#include "timer.h"

#include "support/stopwatch.h"

#include <math.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

/* The share of a batch's time that may be lost to other programs before its timing is rejected. The
 * limit is higher if threads sleep, since each wake-up waits a little for a CPU. It is also higher
 * for a long batch, which even an idle machine interrupts. */
#define STEADY_LOSS 0.02
#define SLEEPING_LOSS 0.2
#define LONG_BATCH_LOSS 0.2
#define CLOCK_ERROR_SECONDS 5e-6

cpu_share current_cpu_share(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    cpu_share now = {.sleeps = usage.ru_nvcsw};
    add_thread_times(getpid(), &now.times);
    return now;
}

bool has_lost_cpu(cpu_share before, double wall, double cpu, clock_steps steps) {
    double error = CLOCK_ERROR_SECONDS + fmax(steps.wall, steps.cpu);
    cpu_share now = current_cpu_share();
    bool slept = now.sleeps > before.sleeps;
    /* Time spent waiting for a CPU counts as lost, unless the threads of the code being timed kept
     * all the CPUs busy themselves. */
    double displaced = fmin(now.times.queued - before.times.queued, usable_cpus() * wall - cpu);
    if (slept || cpu > 1.1 * wall + error)
        return displaced > SLEEPING_LOSS * wall;
    /* Wall time minus CPU time also includes time stolen by a virtual machine's host. */
    return wall - cpu > STEADY_LOSS * wall + error &&
           (wall < LONG_BATCH_SECONDS || wall - cpu > LONG_BATCH_LOSS * wall);
}

void move_to_cpu(int cpu) {
    cpu_set_t allowed, only;
    if (cpu < 0 || cpu == sched_getcpu() || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    CPU_ZERO(&only);
    CPU_SET((size_t)cpu, &only);
    sched_setaffinity(0, sizeof only, &only);
    sched_setaffinity(0, sizeof allowed, &allowed);
}
