/* Lets the Python package end a long call, as for Ctrl-C. This is not a part of the public
 * interface: an interrupted call frees its memory, but its status and its outputs mean nothing. */
#pragma once

#include <gridpath.h>
#include <stdbool.h>

/* Long calls on every thread then ask `should_stop` several times a second. Once it has said
 * yes to a call, it must keep doing so until that call returns. NULL, the default, never stops. */
GRIDPATH_API void gridpath_set_stop_check(bool (*should_stop)(void));

bool gridpath_should_stop(void);

#define INTERRUPTED GRIDPATH_UNSUPPORTED

/* For a loop that is about to compute `count` lines from `first` on. `line_work` estimates the
 * additions that a line takes. The check is made whenever the work passes a multiple of 2^28. */
static inline bool is_interrupted(size_t first, size_t count, uint64_t line_work) {
    enum { CHECK_BITS = 28 };
    return (first * line_work) >> CHECK_BITS != ((first + count) * line_work) >> CHECK_BITS &&
           gridpath_should_stop();
}
