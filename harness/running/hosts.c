#include "hosts.h"

#include "support/tools.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *require_host(host_kind host) {
    static const char *found[HOST_CALLGRIND + 1];
    if (!found[host])
        found[host] =
            host == HOST_SANITIZED ? helper_path("gridpath-fuzzer", "clang and libclang-rt-dev")
            : host == HOST_TIMER   ? helper_path("gridpath-timer", "libbenchmark-dev and g++")
                                   : helper_path("gridpath-worker", "a C compiler");
    return found[host];
}

void set_sanitizer_options(bool names_source_lines) {
    /* A failed allocation is for the kernel to report, and a leak is no wrong answer. */
    setenv("ASAN_OPTIONS",
           names_source_lines ? "detect_leaks=0:allocator_may_return_null=1"
                              : "detect_leaks=0:allocator_may_return_null=1:symbolize=0",
           1);
    setenv("UBSAN_OPTIONS", names_source_lines ? "" : "symbolize=0", 1);
}

/* Google Benchmark takes its flags from these, and would then list, filter or save our batches. */
static void clear_benchmark_variables(void) {
    for (size_t i = 0; environ[i];) {
        if (strncmp(environ[i], "BENCHMARK_", strlen("BENCHMARK_")) == 0 && strchr(environ[i], '='))
            unsetenv(format("%.*s", (int)strcspn(environ[i], "="), environ[i]));
        else
            i++;
    }
}

void append_host(string_list *words, host_kind host, const char *count_file,
                 bool names_source_lines) {
    if (host == HOST_CALLGRIND) {
        APPEND(words, "valgrind");
        APPEND(words, "--tool=callgrind");
        /* Unlike --toggle-collect, these also see the threads that a kernel starts. */
        APPEND(words, "--dump-before=gridpath_counted_call");
        APPEND(words, "--dump-after=gridpath_counted_call");
        /* By way of a variable, since valgrind would expand any % in the path itself. */
        setenv("GRIDPATH_COUNT_FILE", count_file, 1);
        APPEND(words, "--callgrind-out-file=%q{GRIDPATH_COUNT_FILE}");
    } else if (host == HOST_WORKER) {
        append_words(words, "GRIDPATH_WORKER", ""); /* for one that runs under an emulator */
        if (words->count > 0)
            return;
    }
    APPEND(words, require_host(host));
    if (host == HOST_TIMER)
        clear_benchmark_variables();
    if (host == HOST_SANITIZED) {
        APPEND(words, "--serve");
        set_sanitizer_options(names_source_lines);
    }
}
