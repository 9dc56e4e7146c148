/* Starts hosts, the child processes that run kernels: plain, sanitized, timed or under
 * callgrind. */
#include "hosts.h"

#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>
#include <unistd.h>

#define TIMER_NEEDS "libbenchmark-dev and g++"

static const host_traits native_hosts[HOST_KINDS] = {
    [HOST_WORKER] = {"gridpath-worker", "a C compiler", BUILD_PLAIN, 20, 4, 0},
    [HOST_SANITIZED] = {"gridpath-fuzzer", "clang and libclang-rt-dev", BUILD_SANITIZED, 20, 20, 0},
    [HOST_TIMER] = {"gridpath-timer", TIMER_NEEDS, BUILD_PLAIN, 20, 4, 0},
    [HOST_CALLGRIND] = {"gridpath-worker", "a C compiler", BUILD_COUNTABLE, 20, 4, 0},
};

static const host_traits python_hosts[HOST_KINDS] = {
    [HOST_WORKER] = {"python/worker.so", "a C compiler", BUILD_PLAIN, PYTHON_START_SECONDS, 8, 15},
    [HOST_TIMER] = {"python/timer.so", TIMER_NEEDS, BUILD_PLAIN, PYTHON_START_SECONDS, 8, 15},
};

const host_traits *traits_of(const host_request *wanted) {
    const host_traits *traits =
        &(is_python(wanted->file) ? python_hosts : native_hosts)[wanted->kind];
    if (!traits->helper)
        fail("%s: %s", printable(wanted->file->name),
             wanted->kind == HOST_CALLGRIND
                 ? "Python's instructions do not repeat, so leave out --instructions"
                 : "the sanitizers do not run Python");
    return traits;
}

const char *require_host(host_kind host) {
    static const char *found[HOST_KINDS];
    if (!found[host])
        found[host] = helper_path(native_hosts[host].helper, native_hosts[host].needs);
    return found[host];
}

void set_sanitizer_options(bool names_source_lines) {
    /* Let malloc return NULL, so that the kernel can report it. Leaks are checked by our own
     * probe. */
    setenv("ASAN_OPTIONS",
           names_source_lines ? "detect_leaks=0:allocator_may_return_null=1"
                              : "detect_leaks=0:allocator_may_return_null=1:symbolize=0",
           1);
    setenv("UBSAN_OPTIONS", names_source_lines ? "print_stacktrace=1" : "symbolize=0", 1);
}

/* Unsets the BENCHMARK_* environment variables. Google Benchmark reads flags from them, which could
 * make it list, filter or save our timed runs. */
static void clear_benchmark_variables(void) {
    for (size_t i = 0; environ[i];) {
        if (starts_with(environ[i], "BENCHMARK_") && strchr(environ[i], '='))
            unsetenv(format("%.*s", (int)strcspn(environ[i], "="), environ[i]));
        else
            i++;
    }
}

static void append_host(string_list *words, const host_request *wanted) {
    host_kind host = wanted->kind;
    if (host == HOST_CALLGRIND) {
        /* Pass the path in an environment variable, since valgrind would expand any % in a path on
         * its command line. */
        setenv("GRIDPATH_COUNT_FILE", wanted->count_file, 1);
        /* Ignore any .valgrindrc, which may be meant for another tool. Have callgrind write its
         * counts before and after the kernel call. Unlike --toggle-collect, this also counts the
         * threads that the kernel starts. */
        append_all(words,
                   ARGV("valgrind", "--command-line-only=yes", "--tool=callgrind",
                        "--dump-before=gridpath_counted_call", "--dump-after=gridpath_counted_call",
                        "--callgrind-out-file=%q{GRIDPATH_COUNT_FILE}"));
    } else if (host == HOST_WORKER) {
        /* $GRIDPATH_WORKER replaces the worker's command, for example to run it under an
         * emulator. */
        append_words(words, "GRIDPATH_WORKER", "");
        if (words->count > 0)
            return;
    }
    APPEND(words, require_host(host));
    if (host == HOST_SANITIZED) {
        APPEND(words, "--serve");
        set_sanitizer_options(wanted->gives_evidence);
    }
}

load_error start_host(const host_request *wanted, int channel, int errors, pid_t *child) {
    const host_traits *traits = traits_of(wanted);
    clear_benchmark_variables();
    if (is_python(wanted->file))
        return start_python(wanted->file, helper_path(traits->helper, traits->needs), channel,
                            errors, child);
    const char *object = built_object(wanted->file, traits->build);
    if (!object)
        return (load_error){.text = "it does not compile"};
    string_list words = {0};
    append_host(&words, wanted);
    APPEND(&words, object);
    APPEND(&words, NULL);
    *child =
        start_child(&(launch){.argv = words.items, .errors = errors, .channel = channel}, NULL);
    free(words.items);
    return (load_error){0};
}

launch lone_host(const host_request *wanted, const char *requests) {
    kernel_file *file = wanted->file;
    if (is_python(file))
        return python_launch(
            file, ARGV("--serve", helper_path(python_hosts[HOST_WORKER].helper, "a C compiler"),
                       "--requests", requests));
    build_kind build = native_hosts[wanted->kind].build;
    bool is_program = needs_compiling(file) && wanted->kind != HOST_SANITIZED;
    const char *built = is_program
                            ? built_program(file, build, helper_path("main.so", "a C compiler"))
                            : built_object(file, build);
    if (!built)
        fail("%s: it does not compile", printable(file->name));
    string_list words = {0};
    if (!is_program)
        APPEND(&words, require_host(wanted->kind));
    if (wanted->kind == HOST_SANITIZED) {
        APPEND(&words, "--serve");
        set_sanitizer_options(true);
        /* Make the sanitizers abort instead of exiting, so that a debugger stops at the error. */
        for (const char *const *name = ARGV("ASAN_OPTIONS", "UBSAN_OPTIONS"); *name; name++)
            setenv(*name, format("%s:abort_on_error=1:handle_abort=0", getenv(*name)), 1);
    }
    append_all(&words, ARGV(built, requests));
    APPEND(&words, NULL);
    return (launch){.argv = keep_until_exit(words.items)};
}
