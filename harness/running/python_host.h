/* Workers for a Python file. One interpreter imports the file and compiles its kernels, and every
 * worker is forked from that. python/host/ is the other side. */
#pragma once

#include "loading/kernel_file.h"

#include <sys/types.h>

enum { PYTHON_START_SECONDS = 300 };

/* Starts a worker that serves through this module. NULL, or why the file cannot be run. */
const char *start_python(kernel_file *file, const char *module, int channel, int errors,
                         pid_t *child);
