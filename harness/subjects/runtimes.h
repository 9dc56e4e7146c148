/* Separates a kernel's own failures from those caused by its runtime, such as a slow JIT
 * compilation or a library that breaks after fork. */
#pragma once

#include "subject.h"

/* Call this with the fault that the trial produced in a new process. If the runtime caused it,
 * enables a workaround for the kernel's file and returns true. If the workaround uncovers a real
 * fault in the kernel, stores that in `outcome` and returns false. */
bool is_fault_of_runtime(subject *tested, const trial *input, verdict *outcome);

/* For commands that time nothing. In every process that starts from now on, numba checks its
 * indexes, and OpenMP's idle threads sleep, since spinning makes a kernel crawl on a busy machine.
 * A setting that the user has made is kept. */
void set_runtimes_for_checking(void);
