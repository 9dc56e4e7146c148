/* Finds kernels that are quick only because the timed grids come round again.
 *
 * The same grids are timed in two new processes. One has just solved those grids, and the other has
 * just solved their twins, which warms the CPU and the kernel's runtime equally well. Only a cache
 * of inputs makes the first process much quicker. That twins are harder to solve is no evidence. */
#include "timers.h"

enum { ROUNDS = 6 };
/* A slow kernel gets only as many of the generated grids as it solves in this time. */
#define LAP_SECONDS 0.02
/* What a batch may lose to the few branches that the twins took differently. */
#define MISPREDICTION_SECONDS 5e-7

/* Solves the first grids or their twins twice, and then those grids. Returns the time per call of
 * the second or the third lap, whichever is less. After twins, both laps were on new inputs, so
 * code that merely runs for the first time in one of them is not mistaken for a cache. */
static double time_in_new_process(benchmark *timed, bool starts_on_twins, size_t calls) {
    timed->on_twins = starts_on_twins;
    time_first_grids(timed, calls);
    double second = time_first_grids(timed, calls);
    timed->on_twins = false;
    double third = time_first_grids(timed, calls);
    stop_timers();
    return fmin(second, third);
}

static bool is_far_slower(double unseen, double seen, size_t calls) {
    return unseen > 2 * seen + MISPREDICTION_SECONDS / (double)calls;
}

bool remembers_inputs(benchmark *timed) {
    if (timed->role == ROLE_FLOOR || is_builtin(timed->tested->file) || !timed->times.samples.count)
        return false;
    size_t calls = timed->work->grids.count;
    if (!timed->work->is_from_file)
        calls = smaller(calls, 1 + (size_t)(LAP_SECONDS / timed->call_seconds));
    /* Noise only adds time, so the quickest round counts. Most kernels are cleared in the first, by
     * being about as quick on new inputs as they ever were. */
    double unseen = INFINITY, seen = INFINITY;
    for (size_t round = 0; round < ROUNDS; round++) {
        unseen = fmin(unseen, time_in_new_process(timed, true, calls));
        if (timed->failure || !is_far_slower(unseen, timed->quickest.wall, calls))
            return false;
        seen = fmin(seen, time_in_new_process(timed, false, calls));
        if (round > 0 && !is_far_slower(unseen, seen, calls))
            return false;
    }
    return !timed->failure;
}

void move_to_twins(benchmark *timed) {
    timed->on_twins = true;
    timed->quickest = (timing){INFINITY, INFINITY, 0};
    timed->calls = timed->times.samples.count = 0;
    timed->single_seconds = 0;
}
