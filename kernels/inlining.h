/* How one loop in the source becomes several tight ones. None of this changes a result. */
#pragma once

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NOT_UNROLLED _Pragma("GCC unroll 1")

/* gcc vectorises a short loop only if it is not unrolled first; the same hint stops clang. */
#ifdef __clang__
#define VECTORISED
#else
#define VECTORISED NOT_UNROLLED
#endif

/* Stops gcc from merging a maximum into the next one, which would put both on a loop's chain. */
#ifdef __clang__
#define KEEP_APART(value) ((void)0)
#else
#define KEEP_APART(value) __asm__("" : "+r"(value))
#endif

#ifdef GRIDPATH_COMPACT /* instrumenting every copy would take minutes to compile */
#define UNROLLED
#define UNROLLED_TWICE
#define SPECIALISE(function, variant, ...) function(variant, __VA_ARGS__)
#else
#ifdef __clang__ /* given a count, it unrolls before inlining has made the bound a constant */
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif
#define UNROLLED_TWICE _Pragma("GCC unroll 2")

/* Calls an inlined function with `variant` as a constant, so that each case has its own loop. */
#define SPECIALISE(function, variant, ...)                                                         \
    ((variant) == 0   ? function(0, __VA_ARGS__)                                                   \
     : (variant) == 1 ? function(1, __VA_ARGS__)                                                   \
     : (variant) == 2 ? function(2, __VA_ARGS__)                                                   \
     : (variant) == 3 ? function(3, __VA_ARGS__)                                                   \
     : (variant) == 4 ? function(4, __VA_ARGS__)                                                   \
     : (variant) == 5 ? function(5, __VA_ARGS__)                                                   \
     : (variant) == 6 ? function(6, __VA_ARGS__)                                                   \
                      : function(7, __VA_ARGS__))
#endif
