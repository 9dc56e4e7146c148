/* A host is a kind of child process that runs kernels: plain, sanitized, timed or under callgrind.
 * This header says what each needs, and starts one for a native or Python kernel file. */
#pragma once

#include "harness/compiling/kernel_file.h"
#include "support/process.h"

typedef enum { HOST_WORKER, HOST_SANITIZED, HOST_TIMER, HOST_CALLGRIND, HOST_KINDS } host_kind;

typedef struct {
    host_kind kind;
    kernel_file *file;
    /* For HOST_CALLGRIND. The counts for call n (from 0) go to COUNT_FILE.(2n + 2), and those for
     * the work before it go to COUNT_FILE.(2n + 1). */
    const char *count_file;
    /* Collect the kernel's output and the source location of any fault, for a report. */
    bool gives_evidence;
} host_request;

typedef struct {
    /* The host's executable or module, and the packages needed to build it. */
    const char *helper, *needs;
    build_kind build;
    double start_seconds; /* the longest that loading a file may take */
    /* The time allowed for shrinking a failure. It is longer for hosts that start slowly. */
    double shrink_seconds;
    /* If not 0, `check` skips the grids that would not fit in this time. */
    double plan_seconds;
} host_traits;

/* The traits of the requested host, which differ for a Python file. Fails the command if that host
 * cannot run Python. */
const host_traits *traits_of(const host_request *wanted);

/* Returns the path of a host's executable. If it was not built, fails and says what to install. */
const char *require_host(host_kind host);

/* Sets the environment for the sanitized processes that start from now on. */
void set_sanitizer_options(bool names_source_lines);

/* Why a kernel file cannot be run. `text` is NULL if it can. */
typedef struct {
    const char *text;
    /* python/host/main.py sends the letter 'T', so the two must agree. */
    enum { LOAD_FAILED, LOAD_IMPORTS_TODAYS_TREE = 'T' } kind;
} load_error;

/* Starts a process that serves on `channel`. */
load_error start_host(const host_request *wanted, int channel, int errors, pid_t *child);

/* The longest that importing a Python file and compiling its kernels may take. */
enum { PYTHON_START_SECONDS = 300 };

/* The part of start_host for a Python file. `module` is the shared library that serves requests.
 * One interpreter imports the file and compiles its kernels, and workers are forked from it. */
load_error start_python(kernel_file *file, const char *module, int channel, int errors,
                        pid_t *child);

/* Returns the command that runs python/host/main.py on a Python file, with these options. */
launch python_launch(kernel_file *file, const char *const *options);

/* Returns the command for a standalone process that reads its requests from a file. HOST_CALLGRIND
 * here only selects a build that valgrind can run, and does not start valgrind. */
launch lone_host(const host_request *wanted, const char *requests);
