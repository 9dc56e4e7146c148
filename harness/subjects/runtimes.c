/* Works around failures that a Python kernel's runtime causes, and configures numba and OpenMP. */
#include "runtimes.h"

#include "support/text.h"

#include <stdlib.h>

static bool ends_process(fault kind) {
    return kind == FAULT_CRASH || kind == FAULT_EXIT || is_timeout(kind);
}

/* Turns on the workarounds in `manner` for the kernel's file, and reruns the test case. Returns
 * whether it then finishes without crashing, exiting or timing out. */
static bool survives(subject *tested, const trial *input, python_manner manner, verdict *outcome) {
    tested->kernel->file->manner = manner;
    verdict again = try_trial(tested, input);
    if (ends_process(again.kind) || poll_interrupt())
        return false;
    *outcome = again;
    return true;
}

/* Returns whether a workaround cures the failure, and leaves it turned on if so. One workaround is
 * not to fork, since some libraries break after fork. The other is a warm-up call, since some
 * libraries compile silently for each new shape. Both are tried together first, so that a real bug
 * costs only one more run. */
static bool has_remedy(subject *tested, const trial *input, verdict *outcome) {
    kernel_file *file = tested->kernel->file;
    const python_manner old = file->manner, fresh = {true, old.warms_up},
                        warm = {old.never_forks, true},
                        both = {true, old.warms_up || is_timeout(outcome->kind)};
    bool can_refresh = !old.never_forks, can_warm = both.warms_up && !old.warms_up;
    if (!(can_refresh || can_warm) || !survives(tested, input, both, outcome)) {
        file->manner = old;
        return false;
    }
    if (can_refresh && can_warm && !survives(tested, input, warm, outcome) &&
        !survives(tested, input, fresh, outcome))
        file->manner = both;
    if (file->manner.never_forks && can_refresh)
        note("%s fails only in a forked process, so each worker is now a new interpreter",
             printable(file->name));
    if (file->manner.warms_up && can_warm)
        note("%s is slow only on a first call, as if it compiled; each grid now gets a call to "
             "warm up",
             printable(file->name));
    return true;
}

bool is_fault_of_runtime(subject *tested, const trial *input, verdict *outcome) {
    return is_python(tested->kernel->file) && ends_process(outcome->kind) &&
           has_remedy(tested, input, outcome) && outcome->kind == NO_FAULT;
}

void set_runtimes_for_checking(void) {
    setenv("NUMBA_BOUNDSCHECK", "1", 0);
    if (getenv("OMP_WAIT_POLICY"))
        return;
    setenv("OMP_WAIT_POLICY", "passive", 1);
    /* A brief spin keeps a kernel with millions of barriers within its time limit. */
    setenv("GOMP_SPINCOUNT", "300", 0);
}
