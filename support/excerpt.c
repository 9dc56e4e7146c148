#include "excerpt.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { LINES_AT_EACH_END = 7, LONGEST_LINE = 200 };
_Static_assert((2 * LINES_AT_EACH_END + 1) * (LONGEST_LINE + 1) < OUTLINE_SIZE, "an outline fits");

void clear_excerpt(excerpt *self) {
    self->head[0] = self->tail[0] = '\0';
    self->tail_length = self->total_length = 0;
}

bool read_excerpt(excerpt *self, int from) {
    enum { HALF = sizeof self->tail / 2 };
    if (self->tail_length >= HALF) {
        memmove(self->tail, self->tail + self->tail_length - (HALF - 1), HALF - 1);
        self->tail_length = HALF - 1;
    }
    ssize_t count = read(from, self->tail + self->tail_length, HALF);
    for (ssize_t i = 0; i < count; i++, self->total_length++) {
        char *byte = &self->tail[self->tail_length++];
        if (*byte == '\0')
            *byte = '?';
        if (self->total_length + 1 < sizeof self->head) {
            self->head[self->total_length] = *byte;
            self->head[self->total_length + 1] = '\0';
        }
    }
    self->tail[self->tail_length] = '\0';
    if (self->copy && count > 0)
        self->copy_room -= fwrite(self->tail + self->tail_length - count, 1,
                                  smaller((size_t)count, self->copy_room), self->copy);
    return count > 0 || (count < 0 && errno == EINTR);
}

const char *last_lines(const excerpt *self, size_t count) {
    size_t start = self->tail_length - (self->tail_length > 0);
    while (start > 0 && (self->tail[start - 1] != '\n' || --count > 0))
        start--;
    return self->tail + start;
}

/* Copies the first LINES_AT_EACH_END lines of `text` to `*out`, truncating long ones, and advances
 * `*out`. Returns the number of bytes of `text` consumed. */
static size_t copy_lines(char **out, const char *text) {
    const char *at = text;
    for (size_t line = 0; line < LINES_AT_EACH_END && *at; line++) {
        size_t length = strcspn(at, "\n");
        *out += sprintf(*out, "%.*s\n", (int)smaller(length, LONGEST_LINE), at);
        at += length + (at[length] == '\n');
    }
    return (size_t)(at - text);
}

void outline_excerpt(const excerpt *self, char outline[OUTLINE_SIZE]) {
    *outline = '\0';
    size_t unshown = self->total_length - copy_lines(&outline, self->head);
    const char *ending = last_lines(self, LINES_AT_EACH_END);
    if (strlen(ending) < unshown)
        outline += sprintf(outline, "[...]\n");
    else
        ending += strlen(ending) - unshown;
    copy_lines(&outline, ending);
}
