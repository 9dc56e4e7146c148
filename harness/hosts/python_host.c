/* Starts the worker processes for a Python kernel file. The Python side is in python/host/. */
#include "hosts.h"

#include "harness/worker/protocol.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

launch python_launch(kernel_file *file, const char *const *options) {
    const char *python = getenv("PYTHON");
    string_list words = {0};
    /* $PYTHON may be a path with a blank in it, or a command with options. */
    if (python && file_exists(python))
        APPEND(&words, python);
    else
        append_words(&words, "PYTHON", "python3");
    /* -u turns off buffering, so that what a kernel prints just before it crashes is not lost. */
    append_all(&words, ARGV("-B", "-u", helper_path("python/main.py", "a C compiler"),
                            absolute_path(file->path)));
    append_all(&words, options);
    if (file->tree)
        append_all(&words,
                   ARGV("--old-root", file->tree->top, "--todays-root", file->tree->today.top));
    APPEND(&words, NULL);
    /* Give each file an empty numba cache, because numba does not notice a change to a callee in
     * another file, or to NUMBA_BOUNDSCHECK. Unset NUMBA_CACHE_LOCATOR_CLASSES, which could make
     * numba look for a cache elsewhere. */
    if (!file->numba_cache)
        file->numba_cache = scratch_path("numba");
    launch how = {.argv = keep_until_exit(words.items)};
    append_all(&how.environment, ARGV(format("NUMBA_CACHE_DIR=%s", file->numba_cache),
                                      "NUMBA_CACHE_LOCATOR_CLASSES"));
    keep_until_exit(how.environment.items);
    return how;
}

/* Sends `words` over the socket `to`, along with the descriptors `channel` and `errors`. */
static bool hand_over(int to, const char *words, int channel, int errors) {
    const int descriptors[] = {channel, errors};
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof descriptors)];
    } control = {.bytes = {0}};
    control.header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof descriptors),
                                      .cmsg_level = SOL_SOCKET,
                                      .cmsg_type = SCM_RIGHTS};
    memcpy(control.bytes + CMSG_LEN(0), descriptors, sizeof descriptors);
    struct iovec text = {(char *)words, strlen(words)};
    const struct msghdr message = {.msg_iov = &text,
                                   .msg_iovlen = 1,
                                   .msg_control = &control,
                                   .msg_controllen = sizeof control};
    return sendmsg(to, &message, MSG_NOSIGNAL) > 0;
}

/* Returns a Unix socket that listens at `path`. Socket paths are limited to about 100 bytes, so the
 * folder is named through /proc/self/fd. */
static int listen_at(const char *path) {
    int folder = open(folder_of(path), O_PATH | O_CLOEXEC),
        listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder,
             file_name(path));
    if (bind(listener, (const struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, 1) != 0)
        fail("cannot make the socket %s: %s; set TMPDIR to another folder", path, strerror(errno));
    close(folder);
    return listener;
}

/* Starts Python, and returns its pid. Given the shared library `module`, the process uses it to
 * answer requests. If `module` is NULL, the process only forks workers that answer them.
 *
 * The descriptors `channel` and `errors` are sent over a socket, because a wrapper such as
 * `micromamba run` may close inherited ones. If Python never connects to that socket, the caller
 * finds `channel` closed. */
static pid_t start_interpreter(kernel_file *file, const char *module, int channel, int errors) {
    const char *path = scratch_path("socket");
    struct pollfd caller = {listen_at(path), POLLIN, 0};
    launch how = python_launch(file, ARGV("--socket", path, module ? "--serve" : NULL, module));
    how.errors = errors;
    pid_t child = start_child(&how, "python3-numpy, or set PYTHON");
    for (int tenths = 0; tenths < 10 * PYTHON_START_SECONDS && poll(&caller, 1, 100) <= 0 &&
                         !child_ended(child) && !poll_interrupt();)
        tenths++;
    int connection = caller.revents ? accept4(caller.fd, NULL, NULL, SOCK_CLOEXEC) : -1;
    if (connection >= 0) {
        hand_over(connection, "channel", channel, errors);
        close(connection);
    }
    close(caller.fd);
    unlink(path);
    return child;
}

/* The byte that Python sends once it has imported the file, to say whether it can safely fork
 * workers. python/host/gridpath_forking.py has the same values. */
enum { READY_TO_FORK = '!', UNFIT_TO_FORK = '1' };

static load_error start_forker(kernel_file *file) {
    const char *log_path = scratch_path("python.log");
    int control[2], log = open_log(log_path);
    open_channel(control, SOCK_SEQPACKET);
    /* Each worker is forked twice, and so is orphaned. As a subreaper we adopt it, and can wait for
     * it like any other child. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t forker = start_interpreter(file, NULL, control[1], log);
    close(control[1]);
    close(log);

    struct pollfd ready = {control[0], POLLIN, 0};
    for (int tenths = 0;
         tenths < 10 * PYTHON_START_SECONDS && poll(&ready, 1, 100) <= 0 && !poll_interrupt();
         tenths++)
        progress("importing %s", file->name);
    unsigned char byte = 0;
    if (recv(control[0], &byte, 1, MSG_DONTWAIT) == 1 && byte == READY_TO_FORK) {
        file->forker = control[0];
        return (load_error){0};
    }
    close(control[0]);
    stop_child(forker);
    if (byte == UNFIT_TO_FORK) {
        file->manner.never_forks = true;
        return (load_error){0};
    }
    text_builder text;
    const char *said = read_file(log_path);
    put_indented(begin_text(&text),
                 *said ? said : "it printed nothing; does PYTHON name an interpreter?");
    return (load_error){format("Python %s importing it\n%s",
                               ready.revents ? "failed while" : "did not finish", end_text(&text)),
                        byte};
}

load_error start_python(kernel_file *file, const char *module, int channel, int errors,
                        pid_t *child) {
    load_error error =
        file->forker || file->manner.never_forks ? (load_error){0} : start_forker(file);
    if (error.text)
        return error;
    if (file->manner.never_forks) {
        *child = start_interpreter(file, module, channel, errors);
        return (load_error){0};
    }
    if (!hand_over(file->forker, module, channel, errors) ||
        !receive_bytes(file->forker, child, sizeof *child))
        return (load_error){.text = "Python ended while it was starting a worker"};
    adopt_child(*child);
    return (load_error){0};
}
