#pragma once

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/* cmocka.h needs these before it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* ours is a function */

#define TEST(name) static void name(void **state __attribute__((unused)))
