/* Formatting and searching strings, and lists of them. */
#include "basics.h"

#include <stdarg.h>
#include <stdio.h>

const char *format(const char *pattern, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return keep_until_exit(length < 0 ? NULL : text);
}

void append_once(string_list *list, const char *text) {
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
    if (!*names)
        return "";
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
