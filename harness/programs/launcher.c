/* The program gridpath-launcher, which runs a command within limits of time and memory, and reports
 * how it ended. launch_report.h gives its usage. */
#include "launch_report.h"

#include "support/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void kill_children(void) {
    DIR *all = opendir("/proc");
    for (process_status each; next_process(all, &each);)
        if (each.parent == getpid())
            kill(each.id, SIGKILL);
    if (all)
        closedir(all);
}

/* Whether gridpath, our parent, is suspended. The command's writes to it can then block, and that
 * time must not count against the limit. */
static bool parent_is_stopped(void) {
    process_status parent;
    return read_process(getppid(), &parent) && parent.stopped;
}

static int start_command(char **argv, pid_t *command) {
    /* The launcher ignores the job-control stop signals. Restore their defaults for the command. */
    sigset_t none, stops;
    sigemptyset(&none);
    sigemptyset(&stops);
    sigaddset(&stops, SIGTSTP);
    sigaddset(&stops, SIGTTIN);
    sigaddset(&stops, SIGTTOU);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &stops);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    return posix_spawnp(command, argv[0], NULL, &attributes, argv, environ);
}

static void supervise(pid_t command, const sigset_t *awaited, double seconds, double mib,
                      launch_report *report) {
    double start = seconds_now();
    stopwatch watch = {.group = command, .limit = seconds};
    bool running = true;
    while (running && report->time == WITHIN_LIMIT && report->peak_mib <= mib) {
        const struct timespec tick = {.tv_nsec = TICK_MILLISECONDS * 1000000L};
        int signal = sigtimedwait(awaited, NULL, &tick);
        if (signal == SIGTERM)
            break;
        running = waitpid(command, &report->status, WNOHANG) == 0;
        report->seconds = seconds_now() - start;
        if (running) {
            report->time = stopwatch_tick(&watch, parent_is_stopped());
            report->peak_mib = fmax(report->peak_mib, watch.usage.largest_mib);
        }
    }

    /* Kill the command's process group, and then any process that left the group. Those become our
     * children, because we are a subreaper. */
    kill(-command, SIGKILL);
    for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (ended == 0)
            kill_children();

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    report->peak_mib = fmax(report->peak_mib, (double)usage.ru_maxrss / 1024);
    /* The stopwatch, `watch`, starts late and is updated rarely, so it undercounts a short run. Use
     * the CPU time if that is larger. */
    double cpu = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                 (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
    report->own_seconds = fmin(report->seconds, fmax(cpu, counted_seconds(&watch)));
    report->out_of_memory = report->peak_mib > mib;
}

int main(int argc, char **argv) {
    if (argc < 4 || fcntl(CHANNEL_FD, F_SETFD, FD_CLOEXEC) != 0)
        fail("this helper is started by gridpath");
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    pid_t command = 0;
    launch_report report = {.start_error = start_command(argv + 3, &command)};
    if (!report.start_error)
        supervise(command, &awaited, strtod(argv[1], NULL), strtod(argv[2], NULL), &report);
    return write(CHANNEL_FD, &report, sizeof report) == sizeof report ? EXIT_PASSED : EXIT_CANNOT;
}
