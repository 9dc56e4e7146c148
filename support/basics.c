#include "basics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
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

static void *required(void *memory, size_t bytes) {
    if (!memory)
        fail("out of memory: cannot get %zu bytes", bytes);
    return memory;
}

void *allocate(size_t count, size_t size) {
    return required(calloc(larger(count, 1), size), count * size);
}

void *reallocate(void *memory, size_t count, size_t size) {
    return required(reallocarray(memory, larger(count, 1), size), count * size);
}

void *make_room(void *items, size_t count, size_t size) {
    bool full = (count & (count - 1)) == 0;
    return full ? reallocate(items, 2 * count, size) : items;
}

void *keep_until_exit(void *memory) {
    static LIST_OF(void *) kept;
    if (!memory)
        fail("out of memory");
    APPEND(&kept, memory);
    return memory;
}

__attribute__((format(printf, 1, 0))) static const char *formatted(const char *pattern,
                                                                   va_list arguments) {
    char *text = NULL;
    return keep_until_exit(vasprintf(&text, pattern, arguments) < 0 ? NULL : text);
}

const char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = formatted(pattern, arguments);
    va_end(arguments);
    return text;
}

void add_once(string_list *list, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = formatted(pattern, arguments);
    va_end(arguments);
    if (!list_has(list, text))
        APPEND(list, text);
}

const char *first_line(const char *text) {
    return format("%.*s", (int)strcspn(text, "\n"), text);
}

const char *take_line(const char **text) {
    const char *line = first_line(*text);
    *text += strlen(line) + ((*text)[strlen(line)] != 0);
    return line;
}

bool list_has(const string_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

int index_of_name(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

const char *joined(const char *const *names, const char *separator) {
    const char *text = *names;
    while (*++names)
        text = format("%s%s%s", text, separator, *names);
    return text;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

const char *without_byte_order_mark(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

double clock_seconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double seconds_now(void) {
    return clock_seconds(CLOCK_MONOTONIC);
}
