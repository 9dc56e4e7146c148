/* Lets the Python package end a long call, as for Ctrl-C. This is not a part of the public
 * interface: an interrupted call frees its memory, but its status and its outputs mean nothing. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* Sets a callback that long library calls, on any thread, poll several times a second. A call stops
 * if the callback returns true. The callback must then keep returning true until that library call
 * has returned. The default is NULL, which never stops a call. */
GRIDPATH_API void gridpath_set_stop_check(bool (*should_stop)(void));

bool gridpath_should_stop(void);

#define INTERRUPTED GRIDPATH_UNSUPPORTED

/* Returns whether a loop should stop instead of computing the lines [first, first + count).
 * `line_work` estimates the additions per line. The stop callback is polled only once per 2^28
 * additions. */
static inline bool is_interrupted(size_t first, size_t count, uint64_t line_work) {
    enum { CHECK_BITS = 28 };
    return (first * line_work) >> CHECK_BITS != ((first + count) * line_work) >> CHECK_BITS &&
           gridpath_should_stop();
}
