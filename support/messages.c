/* Errors, notes and the progress line, on standard error. */
#include "basics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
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

void fail(const char *pattern, ...) {
    end_progress();
    fputs("gridpath: error: ", stderr);
    va_list arguments;
    va_start(arguments, pattern);
    vfprintf(stderr, pattern, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    if (on_failure) {
        char message[256]; /* not allocated, since lack of memory may be the failure */
        va_start(arguments, pattern);
        vsnprintf(message, sizeof message, pattern, arguments);
        va_end(arguments);
        on_failure(message);
    }
    exit(EXIT_CANNOT);
}

/* Returns the width of the text on a terminal. Colour codes count as 0, and a UTF-8 character as
 * 1. */
static size_t columns_of(const char *text, size_t length) {
    size_t columns = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\033')
            i += strcspn(text + i, "m");
        else
            columns += (text[i] & 0xc0) != 0x80;
    }
    return columns;
}

void write_wrapped(FILE *out, const char *lead, const char *indent, const char *text) {
    struct winsize window = {0};
    ioctl(fileno(out), TIOCGWINSZ, &window);
    size_t column = (size_t)fprintf(out, "%s", lead);
    for (const char *word = text; *word;) {
        size_t gap = strspn(word, " "), length = gap + strcspn(word + gap, " ");
        if (window.ws_col && word > text && column + columns_of(word, length) > window.ws_col) {
            column = (size_t)fprintf(out, "\n%s  ", indent) - 1;
            word += gap;
            length -= gap;
        }
        column += columns_of(word, length);
        fwrite(word, 1, length, out);
        word += length;
    }
    fputc('\n', out);
}

void note(const char *pattern, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0)
        fail("out of memory");
    end_progress();
    write_wrapped(stderr, "gridpath: note: ", "", text);
    free(text);
}
