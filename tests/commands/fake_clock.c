/* Clocks for LD_PRELOAD, so that no verdict depends on the machine or on what else it is running.
 *
 * A timer's wall clock follows its CPU time, as on an idle machine. Once a kernel has called
 * fake_clock_spend, both clocks of that timer advance only by what is spent, and by a little for
 * each reading. The macros, in nanoseconds, then spoil the clocks. */
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#ifndef WALL_STEP
#define WALL_STEP 1
#endif
#ifndef CPU_STEP
#define CPU_STEP 1
#endif
#ifndef CHORE /* what something else takes of the CPU after every 10 ms */
#define CHORE 0
#endif

enum { SECOND = 1000000000, READING = 25 };

static int64_t spent; /* 0 until a kernel spends */

static int64_t real_time(clockid_t clock) {
    struct timespec now = {0};
    syscall(SYS_clock_gettime, clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

static bool is_timer(void) {
    const char *name = program_invocation_short_name;
    return strcmp(name, "gridpath-timer") == 0 || strncmp(name, "python", strlen("python")) == 0;
}

void fake_clock_spend(size_t nanoseconds) {
    if (!spent)
        spent = real_time(CLOCK_PROCESS_CPUTIME_ID);
    spent += (int64_t)nanoseconds;
}

static int64_t time_in_timer(bool is_wall) {
    if (spent)
        spent += READING;
    int64_t time = spent ? spent : real_time(CLOCK_PROCESS_CPUTIME_ID);
    return is_wall ? time + time / (SECOND / 100) * CHORE : time;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *now) {
    bool is_wall = clock == CLOCK_MONOTONIC;
    if (!is_wall && clock != CLOCK_PROCESS_CPUTIME_ID)
        return (int)syscall(SYS_clock_gettime, clock, now);
    int64_t time = is_timer() ? time_in_timer(is_wall) : real_time(clock);
    const int64_t steps[] = {CPU_STEP, WALL_STEP};
    time -= time % steps[is_wall];
    *now = (struct timespec){time / SECOND, time % SECOND};
    return 0;
}

/* Samples are also dropped if the load average is high, or if a timer's threads have waited for a
 * CPU. Both read as idle when their files are empty. */
static bool shows_load(const char *path) {
    return strcmp(path, "/proc/loadavg") == 0 || (is_timer() && strstr(path, "/task/"));
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
FILE *fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *) = NULL;
    void *symbol = dlsym(RTLD_NEXT, "fopen");
    memcpy(&real, &symbol, sizeof symbol);
    return real(shows_load(path) ? "/dev/null" : path, mode);
}
