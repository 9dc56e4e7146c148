/* Detects kernels that cache answers, and so look fast only because the timed grids repeat.
 *
 * The same grids are timed in two new processes. The first process has just solved those grids. The
 * second has just solved slightly changed copies ("twins"), which warm the CPU and the kernel's
 * runtime equally well. Only a cache makes the first process much faster. */
#include "timers.h"

enum { ROUNDS = 6 };
/* The target time for one pass over generated grids. A slow kernel gets fewer grids, so that a pass
 * takes about this long. */
#define LAP_SECONDS 0.02
/* The extra time allowed per batch for branch mispredictions on the slightly changed grids. */
#define MISPREDICTION_SECONDS 5e-7

/* Returns the kernel's time per call in a new process. It makes three passes over the first `calls`
 * grids, and takes the faster of passes 2 and 3. Pass 1 is ignored, since start-up may slow it.
 * With `starts_on_twins`, passes 1 and 2 use changed copies of the grids, so that passes 2 and 3
 * both see new inputs. */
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
    /* Noise only adds time, so keep the fastest round. Most kernels need only one round, which
     * shows that they are about as fast on new inputs as on repeated inputs. */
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
