/* Tells a kernel's faults from what the runtime beneath it does: compile, cache, and keep threads.
 */
#pragma once

#include "subject.h"

/* `outcome` holds the fault that the trial gave in a new process. If the runtime caused it, changes
 * how the kernel's file is run so as to avoid it, and returns true. If it was hiding a fault of the
 * kernel's own, puts that one in `outcome` and returns false. */
bool is_fault_of_runtime(subject *tested, const trial *input, verdict *outcome);

/* If the kernel's file is known to need it, makes an unjudged call on the placed grid, under a
 * longer limit. False if that call did not return, and then `outcome` says why. */
bool warm_up(runner *process, const kernel *tested, verdict *outcome);

/* If the outcome is a leak, ends the process that has it. With --allow-leaks, the leak then becomes
 * one note, and the outcome a pass. */
void settle_leak(runner *process, const kernel *tested, verdict *outcome);

/* OpenMP's idle threads spin by default, which makes a kernel crawl on a busy machine. This lets
 * them sleep in every process that starts from now on, unless the user has chosen a policy. It is
 * for commands that time nothing. */
void let_idle_threads_sleep(void);
