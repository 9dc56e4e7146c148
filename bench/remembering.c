/* Finds kernels that are quick only because the timed grids come round again. */
#include "timers.h"

enum { ROUNDS = 6, FACTOR = 2 };
#define BATCH_SECONDS 0.0005
#define LEARNING_SECONDS 0.01
/* What it may cost to make a twin, and to mispredict the few branches that it changes. */
#define TWIN_SECONDS 1e-7

/* Noise only adds time, so the quickest batch is the truest. Even one that lost the CPU tells what
 * its calls cost at most. */
static void keep_quickest(timer *process, benchmark *timed, double *quickest) {
    timing sample = {0};
    bool kept_cpu = time_batch(process, timed, BATCH_SECONDS, &sample);
    *quickest =
        fmin(*quickest, kept_cpu || sample.cpu <= 0 ? sample.wall : fmin(sample.wall, sample.cpu));
}

static bool is_far_slower(double unseen, double seen) {
    return unseen > FACTOR * seen + TWIN_SECONDS;
}

/* The machine may have slowed down since the samples were taken, so the usual grids must prove
 * quicker here too. A new process needs as long to learn them as those of the samples had. */
static void time_again(timer *process, benchmark *again, double unseen, double *seen) {
    for (size_t tries = 0; !again->failure && !is_far_slower(unseen, *seen) &&
                           (tries < 2 || (double)tries * batch_seconds(again) < LEARNING_SECONDS);
         tries++)
        keep_quickest(process, again, seen);
}

const char *sign_of_remembering(const benchmark *timed, double time_limit) {
    if (!timed->tested || is_builtin(timed->tested->file) || !timed->times.samples.count)
        return NULL;
    timer process = {.file = timed->tested->file, .time_limit = time_limit};
    benchmark fresh = new_benchmark(timed->tested, timed->work), again = fresh;
    fresh.on_twins = true;
    again.is_reference = timed->is_reference;
    double usual = time_quantile(&timed->times, 0.5), unseen = INFINITY, seen = INFINITY;
    again.calls = timed->calls;
    again.call_seconds = timed->call_seconds;
    bool is_suspect = true;
    for (size_t round = 0; round < ROUNDS && is_suspect; round++) {
        if (round > 0)
            time_again(&process, &again, unseen, &seen);
        keep_quickest(&process, &fresh, &unseen);
        is_suspect = !fresh.failure && !again.failure && is_far_slower(unseen, usual);
    }
    stop_timer(&process);
    if (!is_suspect || !is_far_slower(unseen, seen))
        return NULL;
    return format(
        "takes %.1f times as long on grids that it has never seen as on those of %s, which "
        "repeat, so it seems to remember them",
        unseen / usual, grid_name(&timed->times));
}
