/* The kinds of process that a kernel can run in, what each needs, and how each is started for a
 * native or a Python kernel file. */
#pragma once

#include "harness/compiling/kernel_file.h"
#include "support/process.h"

typedef enum { HOST_WORKER, HOST_SANITIZED, HOST_TIMER, HOST_CALLGRIND, HOST_KINDS } host_kind;

typedef struct {
    host_kind kind;
    kernel_file *file;
    /* callgrind writes what came before call n to COUNT_FILE.(2n + 1), and the call itself to
     * COUNT_FILE.(2n + 2), from n = 0. */
    const char *count_file;
    bool gives_evidence; /* sets that of each request, and makes a sanitizer name source lines */
} host_request;

typedef struct {
    const char *helper, *needs; /* its program or module, and the packages that building it takes */
    build_kind build;
    double start_seconds;  /* the longest that loading a file may take */
    double shrink_seconds; /* more where each new process costs more */
    double plan_seconds;   /* if not 0, a plan leaves out the grids that would not fit this time */
} host_traits;

/* The traits of the requested host, which differ for a Python file. Fails the command if that host
 * cannot run Python. */
const host_traits *traits_of(const host_request *wanted);

/* The helper program of a host. Fails the command, saying what to install, if it was left out. */
const char *require_host(host_kind host);

/* Sets the environment for the sanitized processes that start from now on. */
void set_sanitizer_options(bool names_source_lines);

/* Why a kernel file cannot be run. `text` is NULL if it can. */
typedef struct {
    const char *text;
    /* python/host/main.py sends this letter. */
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

/* How to start the interpreter on a Python file, with these options of python/host/main.py. */
launch python_launch(kernel_file *file, const char *const *options);

/* How to start one process that answers a file of requests by itself. HOST_CALLGRIND asks only for
 * a build that valgrind can run. */
launch lone_host(const host_request *wanted, const char *requests);
