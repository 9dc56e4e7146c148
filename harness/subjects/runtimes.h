/* Tells a kernel's faults from what the runtime beneath it does: compile, and keep threads. */
#pragma once

#include "subject.h"

/* `outcome` holds the fault that the trial gave in a new process. If the runtime caused it, changes
 * how the kernel's file is run so as to avoid it, and returns true. If it was hiding a fault of the
 * kernel's own, puts that one in `outcome` and returns false. */
bool is_fault_of_runtime(subject *tested, const trial *input, verdict *outcome);

/* For commands that time nothing. In every process that starts from now on, numba checks its
 * indexes, and OpenMP's idle threads sleep, since spinning makes a kernel crawl on a busy machine.
 * A setting that the user has made is kept. */
void set_runtimes_for_checking(void);
