#include "launcher.h"

#include "support/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    long id, parent, group;
    double resident_mib;
} process;

static bool next_process(DIR *all, process *found) {
    for (const struct dirent *entry = readdir(all); entry; entry = readdir(all)) {
        char path[64], line[1024] = "";
        found->id = strtol(entry->d_name, NULL, 10);
        snprintf(path, sizeof path, "/proc/%ld/stat", found->id);
        FILE *file = found->id ? fopen(path, "re") : NULL;
        if (!file)
            continue;
        size_t length = fread(line, 1, sizeof line - 1, file);
        fclose(file);
        /* Fields as proc(5) numbers them. The second, in brackets, may hold anything. */
        char *at = memrchr(line, ')', length);
        long fields[25] = {0};
        at = at ? at + strlen(") S") : line + length;
        for (size_t field = 4; field < COUNT_OF(fields); field++)
            fields[field] = strtol(at, &at, 10);
        found->parent = fields[4];
        found->group = fields[5];
        found->resident_mib = (double)(fields[24] * sysconf(_SC_PAGESIZE)) / (1 << 20);
        return true;
    }
    return false;
}

/* Kills our own children if asked, and gives the largest resident size in the command's group. */
static double survey(pid_t command, bool kill_children) {
    double largest = 0;
    DIR *all = opendir("/proc");
    for (process each; all && next_process(all, &each);) {
        if (kill_children && each.parent == getpid())
            kill((pid_t)each.id, SIGKILL);
        if (each.group == command && each.resident_mib > largest)
            largest = each.resident_mib;
    }
    if (all)
        closedir(all);
    return largest;
}

static int start_command(char **argv, pid_t *command) {
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    return posix_spawnp(command, argv[0], NULL, &attributes, argv, environ);
}

static void supervise(pid_t command, const sigset_t *awaited, double seconds, double mib,
                      launch_report *report) {
    double start = seconds_now();
    bool running = true;
    while (running && !report->out_of_time && report->peak_mib <= mib) {
        int signal = sigtimedwait(awaited, NULL, &(struct timespec){.tv_nsec = 20000000});
        if (signal == SIGTERM)
            break;
        running = waitpid(command, &report->status, WNOHANG) == 0;
        report->seconds = seconds_now() - start;
        report->out_of_time = report->seconds > seconds;
        if (signal < 0)
            report->peak_mib = survey(command, false);
    }

    /* Orphans become our children, so this reaches even those that left the group. */
    kill(-command, SIGKILL);
    for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (ended == 0)
            survey(command, true);

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    if ((double)usage.ru_maxrss / 1024 > report->peak_mib)
        report->peak_mib = (double)usage.ru_maxrss / 1024;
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
    return write(CHANNEL_FD, &report, sizeof report) == sizeof report ? EXIT_HELD : EXIT_CANNOT;
}
