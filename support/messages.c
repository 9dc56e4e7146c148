/* Errors, notes and the progress line, on standard error. */
#include "basics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void (*on_failure)(const char *message);
static bool progress_shown;

void end_progress(void) {
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
}

void progress(const char *pattern, ...) {
    static double next_update;
    if (seconds_now() < next_update)
        return;
    next_update = seconds_now() + 0.1;
    if (!isatty(STDERR_FILENO))
        return;
    char line[80];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(line, sizeof line, pattern, arguments);
    va_end(arguments);
    fprintf(stderr, "\r%s\033[K", line);
    progress_shown = true;
}

__attribute__((format(printf, 2, 0))) static void say(const char *kind, const char *pattern,
                                                      va_list arguments) {
    end_progress();
    fprintf(stderr, "gridpath: %s: ", kind);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
}

void fail(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    say("error", pattern, arguments);
    va_end(arguments);
    if (on_failure) {
        char message[256]; /* not allocated, since lack of memory may be the failure */
        va_start(arguments, pattern);
        vsnprintf(message, sizeof message, pattern, arguments);
        va_end(arguments);
        on_failure(message);
    }
    exit(EXIT_CANNOT);
}

void note(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    say("note", pattern, arguments);
    va_end(arguments);
}
