/* Reads this thread's floating-point control bits: rounding mode, flush-to-zero and traps. The
 * calling convention requires a function to preserve them. */
#pragma once

#include <fenv.h>
#include <fpu_control.h>
#include <stdint.h>

#ifdef __x86_64__
/* float_controls() returns MXCSR, without its exception flags, in its low 16 bits, and the x87
 * control word in the next 16. These masks select bits of that value. */
enum { FLUSH_BITS = 0x8040, ROUNDING_BITS = 0x6000 | 0xc00 << 16 };

static inline uint64_t float_controls(void) {
    fpu_control_t x87 = 0;
    _FPU_GETCW(x87);
    return (uint64_t)x87 << 16 | (__builtin_ia32_stmxcsr() & 0xffc0);
}
#else
/* These are the bit positions on AArch64. On other CPUs a change is still found, but may be
 * misnamed. */
enum { FLUSH_BITS = 1 << 24, ROUNDING_BITS = 3 << 22 };

static inline uint64_t float_controls(void) {
    fpu_control_t word = 0;
    _FPU_GETCW(word);
    return word;
}
#endif

static inline const char *float_controls_name(uint64_t bits) {
    return bits & FLUSH_BITS      ? "flush-to-zero turned on"
           : bits & ROUNDING_BITS ? "another rounding mode set"
                                  : "other traps or another precision set";
}

static inline void reset_float_controls(void) {
    fesetenv(FE_DFL_ENV); /* NOLINT(performance-no-int-to-ptr): glibc's macro */
}
