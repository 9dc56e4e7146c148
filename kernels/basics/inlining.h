/* How one loop in the source becomes several tight ones. None of this changes a result. */
#pragma once

#define NEVER_INLINE static __attribute__((noinline))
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
#define ALWAYS_INLINE static inline
#define UNROLLED
#define UNROLLED_TWICE
#define SPECIALISE(function, bits, variant, ...) function((variant) & (bits), __VA_ARGS__)
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#ifdef __clang__ /* given a count, it unrolls before inlining has made the bound a constant */
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif
#define UNROLLED_TWICE _Pragma("GCC unroll 2")

/* Calls an inlined function with `variant & bits` as a constant, so that each case has its own
 * loop. `bits` is a constant below 8, and the cases that it rules out are never compiled. */
#define SPECIALISE(function, bits, variant, ...)                                                   \
    (IS_CASE(1, bits, variant)   ? function(1, __VA_ARGS__)                                        \
     : IS_CASE(2, bits, variant) ? function(2, __VA_ARGS__)                                        \
     : IS_CASE(3, bits, variant) ? function(3, __VA_ARGS__)                                        \
     : IS_CASE(4, bits, variant) ? function(4, __VA_ARGS__)                                        \
     : IS_CASE(5, bits, variant) ? function(5, __VA_ARGS__)                                        \
     : IS_CASE(6, bits, variant) ? function(6, __VA_ARGS__)                                        \
     : IS_CASE(7, bits, variant) ? function(7, __VA_ARGS__)                                        \
                                 : function(0, __VA_ARGS__))
#define IS_CASE(n, bits, variant) (((bits) & (n)) == (n) && ((variant) & (bits)) == (n))
#endif
