#include "pace.h"

#include <math.h>

/* A grid this quick is always afforded, and a slower one may take this share of the budget left. */
#define QUICK_SECONDS 0.002
#define SHARE 0.04
enum { SMALL_CELLS = 100, MOST_CALLS = 2000 };

/* A call's time is some mixture of costs per cell, per row and per column. Whatever that is, it
 * grows by no more than the largest of those three counts does. */
static double predicted_seconds(const pace *self, shape size) {
    double least = INFINITY;
    FOR_EACH (each, &self->calls) {
        double taller = (double)size.rows / (double)each->size.rows,
               wider = (double)size.cols / (double)each->size.cols;
        least = fmin(least, each->seconds * fmax(fmax(taller, wider), taller * wider));
    }
    return least;
}

bool can_afford(pace *self, shape size) {
    if (self->budget == 0 || size.rows * size.cols <= SMALL_CELLS || self->calls.count == 0)
        return true;
    double allowed =
        fmin(fmax((self->budget - self->spent) * SHARE, QUICK_SECONDS), self->time_limit / 4);
    bool affords = predicted_seconds(self, size) <= allowed;
    self->skipped += !affords;
    return affords;
}

static size_t size_class(shape size) {
    return (size_t)ilogb((double)(size.rows * size.cols));
}

/* On a busy machine, starting and ending a thread can each take a whole time slice. */
bool can_afford_threads(const pace *self, shape size) {
    const double free_seconds = 0.15, share = 0.01;
    return self->spent_by_size[size_class(size)] <= free_seconds + share * self->spent;
}

void record_call(pace *self, shape size, double seconds) {
    self->spent += seconds;
    self->spent_by_size[size_class(size)] += seconds;
    /* A small grid's time is mostly the cost of a call, so only a few are worth keeping. */
    if (self->budget > 0 && (self->calls.count < MOST_CALLS || seconds > QUICK_SECONDS))
        APPEND(&self->calls, (timed_call){size, seconds});
}
