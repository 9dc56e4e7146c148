/* Separates a kernel's own failures from those caused by its runtime, such as a slow JIT
 * compilation or a library that breaks after fork. */
#pragma once

#include "subject.h"

/* Given that `input` failed in a new process with the verdict `outcome`, returns whether the
 * kernel's runtime was to blame. It finds out by rerunning the input with workarounds, and leaves
 * on those that help. If the rerun shows a real fault in the kernel, it stores that fault in
 * `outcome` and returns false. */
bool is_fault_of_runtime(subject *tested, const trial *input, verdict *outcome);

/* Sets environment variables so that, in processes started later, numba checks its indexes and
 * OpenMP's idle threads sleep (spinning makes a kernel crawl on a busy machine). The user's own
 * settings are kept. Only commands that time nothing should call this. */
void set_runtimes_for_checking(void);
