#pragma once

#include "stress.h"

/* Writes the fixed inputs and the first random ones, with their answers, as numbered .in and .out
 * files. It replaces no file that differs. */
void save_test_set(const stress_options *options, const char *folder);
