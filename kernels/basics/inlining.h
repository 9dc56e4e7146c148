/* Hints that control inlining and unrolling. The kernels write each loop once, with its options as
 * arguments, and inline it with constant arguments to get a tight copy for each case. No hint
 * changes a result. */
#pragma once

#define NEVER_INLINE static __attribute__((noinline))
#define NOT_UNROLLED _Pragma("GCC unroll 1")

/* Goes before a short loop that should be vectorised. gcc would otherwise unroll the loop first,
 * and then fail to vectorise it. clang needs no hint, and gcc's hint would stop it from
 * vectorising. */
#ifdef __clang__
#define VECTORISED
#else
#define VECTORISED NOT_UNROLLED
#endif

/* Stops gcc from reordering max(max(a, b), c) when only c depends on the previous iteration. After
 * reordering, each iteration could have to wait for two maxima instead of one. */
#ifdef __clang__
#define KEEP_APART(value) ((void)0)
#else
#define KEEP_APART(value) __asm__("" : "+r"(value))
#endif

/* GRIDPATH_COMPACT makes one general copy of each loop. Builds with sanitizers or coverage use it,
 * because instrumenting every specialised copy would take minutes. */
#ifdef GRIDPATH_COMPACT
#define ALWAYS_INLINE static inline
#define UNROLLED
#define UNROLLED_TWICE
#define SPECIALISE(function, bits, variant, ...) function((variant) & (bits), __VA_ARGS__)
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
/* UNROLLED unrolls a loop with a small constant bound. clang is given no count, or it would unroll
 * too early, before inlining has made the bound a constant. */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif
#define UNROLLED_TWICE _Pragma("GCC unroll 2")

/* Calls function(variant & bits, ...) with the first argument as a compile-time constant, so that
 * each value gets its own inlined copy. `variant` is a set of flags. `bits` is a constant mask,
 * less than 8, of the flags that matter. Only combinations of those flags are compiled. */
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
