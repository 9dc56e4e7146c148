/* INVARIANT(condition) states what the code relies on for its safety. It is an assert in sanitized,
 * fuzzed and emulated builds, and under the option GRIDPATH_ASSERTS. Otherwise it costs nothing. */
#pragma once

#if defined GRIDPATH_COMPACT || defined GRIDPATH_ASSERTS
#undef NDEBUG
#include <assert.h>
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)sizeof(!(condition)))
#endif
