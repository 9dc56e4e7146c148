/* Messages, allocation, lists, strings and clocks for the whole harness. They are defined in
 * messages.c, allocation.c, strings.c and clock.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdnoreturn.h>
#include <string.h>
#include <time.h>

typedef enum { EXIT_PASSED, EXIT_FINDING, EXIT_CANNOT, EXIT_SLOWER } exit_status;

/* Returns the more serious of two exit statuses. EXIT_FINDING (a bug was found) is the most
 * serious, and EXIT_PASSED the least. */
static inline exit_status graver(exit_status a, exit_status b) {
    return a == EXIT_FINDING || b == EXIT_PASSED ? a : b;
}

#define PRINTF_LIKE(first) __attribute__((format(printf, first, (first) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Both write one line to standard error. `fail` then exits with EXIT_CANNOT. */
PRINTF_LIKE(1) noreturn void fail(const char *pattern, ...);
PRINTF_LIKE(1) void note(const char *pattern, ...);

/* Writes `lead`, `text` and a newline. On a terminal, the text is word-wrapped, and continuation
 * lines start with `indent` and two spaces. */
void write_wrapped(FILE *out, const char *lead, const char *indent, const char *text);

/* An optional hook, which fail() calls with the error message before it exits. */
extern void (*on_failure)(const char *message);

/* Shows a status line that the next call overwrites. It is drawn only on a terminal, and at most
 * ten times a second. */
PRINTF_LIKE(1) void progress(const char *pattern, ...);
void end_progress(void);

/* Both exit with an error instead of returning NULL. allocate() zeroes the memory. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t size);

/* Returns `memory`, and keeps a pointer to it until exit, so that leak checkers do not report it.
 * Exits with an error if `memory` is NULL. */
__attribute__((returns_nonnull)) void *keep_until_exit(void *memory);

/* Like sprintf, but allocates the string, which lasts until exit. Use it for names, paths and
 * messages, not in inner loops. */
PRINTF_LIKE(1) __attribute__((returns_nonnull)) const char *format(const char *pattern, ...);

/* A growable array, initialised with {0}. Its capacity is implicit: the count, rounded up to a
 * power of two. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }
#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        (list)->items =                                                                            \
            make_room((list)->items, (list)->count, sizeof(__typeof__(*(list)->items)));           \
        (list)->items[(list)->count] = (__VA_ARGS__);                                              \
        (list)->count++;                                                                           \
    } while (0)
/* Loops over a LIST_OF, with `item` declared as a pointer to each element in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared */
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__(*(list)->items) *item = (list)->items;                                         \
         (item) && (item) < (list)->items + (list)->count; (item)++)
/* NOLINTEND(bugprone-macro-parentheses) */
/* Drops each `item` for which the condition is false, and keeps the order of the rest. */
#define KEEP_IF(item, list, condition)                                                             \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        FOR_EACH (item, list)                                                                      \
            if (condition)                                                                         \
                (list)->items[kept_++] = *(item);                                                  \
        (list)->count = kept_;                                                                     \
    } while (0)
__attribute__((returns_nonnull)) void *make_room(void *items, size_t count, size_t size);

typedef LIST_OF(const char *) string_list;

/* Both append a string unless the list already has it. add_once() takes printf arguments. */
void append_once(string_list *list, const char *text);
#define add_once(list, ...) append_once(list, format(__VA_ARGS__))
bool list_has(const string_list *list, const char *text);
/* Both take a NULL-terminated array of names. index_of_name() returns the index of `name`, or -1.
 * joined() returns all the names as one string, with `separator` between them. */
int index_of_name(const char *const *names, const char *name);
const char *joined(const char *const *names, const char *separator);

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
bool ends_with(const char *text, const char *suffix);

/* Returns a copy of the text's first line, without the newline. The copy lasts until exit. */
const char *first_line(const char *text);
/* Like first_line(), but also advances `*text` to the next line. */
const char *take_line(const char **text);
const char *without_byte_order_mark(const char *text);

double clock_seconds(clockid_t clock);
double seconds_now(void); /* elapsed real time, from CLOCK_MONOTONIC */

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}
static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}
static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
