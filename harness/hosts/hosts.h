/* Starts the child processes that run kernels, which are called hosts. A host can run a kernel
 * plainly, with the sanitizers, with timing, or under callgrind. The kernel file may be compiled
 * code or Python. */
#pragma once

#include "harness/compiling/kernel_file.h"
#include "support/process.h"

typedef enum { HOST_WORKER, HOST_SANITIZED, HOST_TIMER, HOST_CALLGRIND, HOST_KINDS } host_kind;

typedef struct {
    host_kind kind;
    kernel_file *file;
    /* For HOST_CALLGRIND, the base name of the files of instruction counts. The counts for kernel
     * call n (from 0) go to COUNT_FILE.(2n + 2), and those for the work before that call go to
     * COUNT_FILE.(2n + 1). */
    const char *count_file;
    /* Whether to collect the kernel's output and the source location of any fault, for a report. */
    bool gives_evidence;
} host_request;

typedef struct {
    /* `helper` names the host's executable or shared library. `needs` names the packages to install
     * if it was not built. */
    const char *helper, *needs;
    build_kind build;
    double start_seconds; /* the longest that loading a file may take */
    /* The time allowed for reducing a failing input to a small one. It is longer for hosts that
     * start slowly. */
    double shrink_seconds;
    /* The default time budget for `check`, which skips the grids that would not fit in it. 0 means
     * no limit. */
    double plan_seconds;
} host_traits;

/* Returns the host_traits for the requested kind of host and the kernel file's language. Fails the
 * command if the file is Python and that host cannot run Python. */
const host_traits *traits_of(const host_request *wanted);

/* Returns the path of a host's executable. If it was not built, fails and says what to install. */
const char *require_host(host_kind host);

/* Sets $ASAN_OPTIONS and $UBSAN_OPTIONS for the sanitized processes that start after this call. */
void set_sanitizer_options(bool names_source_lines);

/* Why a kernel file cannot be run. `text` is NULL if it can. */
typedef struct {
    const char *text;
    /* LOAD_IMPORTS_TODAYS_TREE means that an old revision's Python file would import current code.
     * python/host/main.py reports that by sending the letter 'T'. */
    enum { LOAD_FAILED, LOAD_IMPORTS_TODAYS_TREE = 'T' } kind;
} load_error;

/* Starts the wanted host, and stores its pid in `*child`. It answers requests on the socket
 * `channel`, and writes its standard error to `errors`. Returns why it could not start, if so. */
load_error start_host(const host_request *wanted, int channel, int errors, pid_t *child);

/* The longest that importing a Python file and compiling its kernels may take. */
enum { PYTHON_START_SECONDS = 300 };

/* Does start_host()'s job for a Python file. `module` is the shared library that serves requests.
 * Usually one interpreter imports the file and compiles its kernels, and workers are forked from
 * it. */
load_error start_python(kernel_file *file, const char *module, int channel, int errors,
                        pid_t *child);

/* Returns the command that runs python/host/main.py on a Python file, with these options. */
launch python_launch(kernel_file *file, const char *const *options);

/* Returns the command for a host that reads its requests from the file `requests`, and not from a
 * parent process. HOST_CALLGRIND here only selects a build that valgrind can run, and does not
 * start valgrind. */
launch lone_host(const host_request *wanted, const char *requests);
