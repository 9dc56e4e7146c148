/* Starts and stops child processes, makes sure that they end when gridpath does, and handles
 * Ctrl-C. */
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt_seen;
static bool surviving;

typedef struct {
    pid_t id; /* 0 if this slot is free */
    bool cleans_up;
    int lifeline; /* the write end of the child's pipe from open_lifeline(), or 0 */
} child_slot;

static LIST_OF(child_slot) children;

static void on_interrupt(int signal) {
    interrupt_seen = signal;
}

void catch_interrupts(void) {
    static bool caught;
    if (caught)
        return;
    caught = true;
    /* SIGPIPE is caught too, so that a closed output pipe still leads to a clean exit. */
    const int endings[] = {SIGINT, SIGTERM, SIGPIPE, SIGHUP};
    struct sigaction hangup;
    sigaction(SIGHUP, NULL, &hangup);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (endings[i] != SIGHUP || hangup.sa_handler != SIG_IGN) /* respect nohup */
            sigaction(endings[i], &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    signal(SIGCHLD, SIG_DFL); /* if inherited as ignored, there would be no status to wait for */
    atexit(stop_all_children);
}

void survive_interrupts(void) {
    catch_interrupts();
    surviving = true;
}

bool poll_interrupt(void) {
    if (interrupt_seen && !surviving)
        fail("interrupted");
    return interrupt_seen;
}

static child_slot *slot_of(pid_t id) {
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].id == id)
            return &children.items[i];
    APPEND(&children, (child_slot){0});
    return &children.items[children.count - 1];
}

static bool is_changed(const char *entry, const string_list *changes) {
    size_t length = strcspn(entry, "=");
    FOR_EACH (change, changes)
        if (strcspn(*change, "=") == length && strncmp(*change, entry, length) == 0)
            return true;
    return false;
}

/* Returns this process's environment without the `withheld` variables, and with `changes`
 * applied. */
static string_list environment_with(const string_list *changes, string_list withheld) {
    string_list entries = {0};
    for (char **entry = environ; *entry; entry++)
        if (!is_changed(*entry, changes) && !is_changed(*entry, &withheld))
            APPEND(&entries, *entry);
    FOR_EACH (change, changes)
        if (strchr(*change, '='))
            APPEND(&entries, *change);
    APPEND(&entries, NULL);
    return entries;
}

/* Starts a child in a new process group. Returns 0 or an errno.
 *
 * The child must start with the terminal's stop signals ignored. Otherwise a Ctrl-Z could stop the
 * child just as it leaves our group, and `fg` resumes only our group. A child inherits ignored
 * signals, so this process ignores and blocks those signals during the spawn. */
static int spawn_in_own_group(pid_t *child, const launch *how,
                              const posix_spawn_file_actions_t *actions) {
    /* With DEBUGINFOD_URLS set, the sanitizers and valgrind ask a server for symbols, and that wait
     * would be mistaken for a hang. */
    const string_list withheld = {(const char *[]){"DEBUGINFOD_URLS"}, 1};
    string_list environment = environment_with(&how->environment, withheld);
    const int stops[] = {SIGTSTP, SIGTTIN, SIGTTOU};
    struct sigaction usual_actions[COUNT_OF(stops)];
    sigset_t delayed, usual_mask;
    sigemptyset(&delayed);
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        sigaddset(&delayed, stops[i]);
    sigprocmask(SIG_BLOCK, &delayed, &usual_mask);
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        sigaction(stops[i], &(struct sigaction){.sa_handler = SIG_IGN}, &usual_actions[i]);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &usual_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    /* The casts are safe: posix_spawnp does not modify its arguments, although they are not
     * const. */
    int cause = posix_spawnp(child, how->argv[0], actions, &attributes, (char *const *)how->argv,
                             (char *const *)environment.items);
    posix_spawnattr_destroy(&attributes);

    for (size_t i = 0; i < COUNT_OF(stops); i++)
        sigaction(stops[i], &usual_actions[i], NULL);
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
    free(environment.items);
    return cause;
}

/* Opens a "lifeline": a pipe whose read end the child's process group inherits, and whose write end
 * only this process holds. When this process dies, even by SIGKILL, the pipe closes. tie_lifeline()
 * makes Linux then kill the whole group. */
static void open_lifeline(int ends[2]) {
    open_pipe(ends);
    int inherited = fcntl(ends[0], F_DUPFD, CHANNEL_FD + 1);
    if (inherited < 0)
        fail("cannot make a pipe: %s", strerror(errno));
    close(ends[0]);
    ends[0] = inherited;
}

static void tie_lifeline(int reading_end, pid_t group) {
    fcntl(reading_end, F_SETOWN, -group);
    fcntl(reading_end, F_SETSIG, SIGKILL);
    fcntl(reading_end, F_SETFL, O_ASYNC);
}

pid_t start_child(const launch *how, const char *package) {
    catch_interrupts();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int streams[] = {how->input, how->output, how->errors, how->channel};
    for (int target = 0; target <= CHANNEL_FD; target++) {
        if (streams[target])
            posix_spawn_file_actions_adddup2(&actions, streams[target], target);
        else if (target != CHANNEL_FD)
            posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0);
    }
    if (how->folder)
        posix_spawn_file_actions_addchdir_np(&actions, how->folder);

    /* A child with `cleans_up` must survive this process's death in order to clean up. So it gets
     * no lifeline pipe to kill it, and watches for its parent's exit itself. */
    int lifeline[2] = {0};
    if (!how->cleans_up)
        open_lifeline(lifeline);
    pid_t child = 0;
    int cause = spawn_in_own_group(&child, how, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        fail("cannot run %s: %s%s%s", how->argv[0], strerror(cause),
             package ? "; install the package " : "", package ? package : "");
    if (!how->cleans_up) {
        tie_lifeline(lifeline[0], child);
        close(lifeline[0]);
    }
    *slot_of(0) = (child_slot){child, how->cleans_up, lifeline[1]};
    return child;
}

int run_in_foreground(const launch *how) {
    catch_interrupts();
    fflush(stdout);
    string_list environment = environment_with(&how->environment, (string_list){0});
    pid_t child = 0;
    int status = 0, cause = posix_spawnp(&child, how->argv[0], NULL, NULL, (char *const *)how->argv,
                                         (char *const *)environment.items);
    free(environment.items);
    if (cause)
        fail("cannot run %s: %s; install it, or give its path", how->argv[0], strerror(cause));
    /* Pass our signals on to the child, except Ctrl-C, which the terminal sends to it too. */
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        if (interrupt_seen != SIGINT)
            kill(child, interrupt_seen);
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    note("it ended with %s", ending_text(status).text);
    return 128 + WTERMSIG(status);
}

void adopt_child(pid_t child) {
    *slot_of(0) = (child_slot){.id = child};
}

bool child_ended(pid_t child) {
    siginfo_t about = {0};
    return waitid(P_PID, (id_t)child, &about, WEXITED | WNOHANG | WNOWAIT) != 0 || about.si_pid;
}

int stop_child(pid_t child) {
    child_slot *slot = slot_of(child);
    kill(-child, slot->cleans_up ? SIGTERM : SIGKILL);
    if (slot->lifeline)
        close(slot->lifeline);
    *slot = (child_slot){0};
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

void stop_all_children(void) {
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i].id)
            stop_child(children.items[i].id);
}

ending_words ending_text(int status) {
    ending_words words;
    if (WIFSIGNALED(status))
        snprintf(words.text, sizeof words.text, "signal %d (%s)", WTERMSIG(status),
                 strsignal(WTERMSIG(status)));
    else
        snprintf(words.text, sizeof words.text, "exit status %d", WEXITSTATUS(status));
    return words;
}

void open_pipe(int ends[2]) {
    if (pipe2(ends, O_CLOEXEC) != 0)
        fail("cannot make a pipe: %s", strerror(errno));
}

void open_channel(int ends[2], int type) {
    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends) != 0)
        fail("cannot make a socket pair: %s", strerror(errno));
}

int open_log(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0)
        fail("cannot write %s: %s", path, strerror(errno));
    return file;
}

void occupy_standard_streams(void) {
    /* Open standard input write-only and the outputs read-only, so that using one still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            fail("cannot open /dev/null: %s", strerror(errno));
}
