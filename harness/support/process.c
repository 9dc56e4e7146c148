#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt_seen;
static bool surviving;

typedef struct {
    pid_t id; /* 0: a free slot */
    bool cleans_up;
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
    /* A closed output pipe also ends the run this way, so that it still cleans up. */
    const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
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

static string_list environment_with(const string_list *changes) {
    string_list entries = {0};
    for (char **entry = environ; *entry; entry++)
        if (!is_changed(*entry, changes))
            APPEND(&entries, *entry);
    FOR_EACH (change, changes)
        if (strchr(*change, '='))
            APPEND(&entries, *change);
    APPEND(&entries, NULL);
    return entries;
}

pid_t start_child(const launch *how) {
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
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    string_list environment = environment_with(&how->environment);
    unsigned persona = (unsigned)personality(0xffffffff);
    personality(persona | (how->fixed_layout ? ADDR_NO_RANDOMIZE : 0));
    pid_t child = 0;
    /* posix_spawnp promises not to change its arguments, although its type does not. */
    int cause = posix_spawnp(&child, how->argv[0], &actions, &attributes, (char *const *)how->argv,
                             (char *const *)environment.items);
    free(environment.items);
    personality(persona);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);

    errno = cause;
    if (cause)
        return -1;
    *slot_of(0) = (child_slot){child, how->cleans_up};
    return child;
}

void adopt_child(pid_t child) {
    *slot_of(0) = (child_slot){child, false};
}

bool child_ended(pid_t child) {
    siginfo_t about = {0};
    return waitid(P_PID, (id_t)child, &about, WEXITED | WNOHANG | WNOWAIT) != 0 || about.si_pid;
}

int stop_child(pid_t child) {
    child_slot *slot = slot_of(child);
    kill(-child, slot->cleans_up ? SIGTERM : SIGKILL);
    slot->id = 0;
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

void occupy_standard_streams(void) {
    /* Each is opened the wrong way round, so that using it fails as it would have if closed. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 &&
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            fail("cannot open /dev/null: %s", strerror(errno));
}
