/* Records how long calls take, and predicts from that whether a grid fits in the time budget. */
#include "budget.h"

#include <math.h>

/* A call that takes up to QUICK_SECONDS is allowed even when the budget is spent. A slower call may
 * use at most the fraction SHARE of the time that is left. */
#define QUICK_SECONDS 0.003
#define SHARE 0.04
#define TABLE_SECONDS_PER_CELL 1e-7
enum { SMALL_CELLS = 100, MOST_CALLS = 2000, MOST_TIMEOUTS = 3 };

/* The first FREE_COMPILATIONS JIT compilations are not charged to the budget. After that, grids are
 * grouped by log2 of their cell count. Compiling for one group may use the fraction SIZE_SHARE of
 * the remaining time, so that some is left for larger grids. */
enum { FREE_COMPILATIONS = 4 };
#define SIZE_SHARE 0.15

static bool contains(shape outer, shape inner) {
    return outer.rows >= inner.rows && outer.cols >= inner.cols;
}

/* Predicts a call's time on a grid of `size`, from a `known` call. The time is assumed to grow like
 * the number of rows, of columns or of cells, whichever grows by the largest factor. */
static double scaled_seconds(const timed_call *known, shape size) {
    double taller = (double)size.rows / (double)known->size.rows,
           wider = (double)size.cols / (double)known->size.cols;
    return known->seconds * fmax(fmax(taller, wider), taller * wider);
}

static double longest_time(const budget *self, shape size) {
    double seconds = self->calls.count ? INFINITY : 0;
    FOR_EACH (each, &self->calls)
        seconds = fmin(seconds, scaled_seconds(each, size));
    return seconds;
}

/* Returns a low estimate of a call's time on a grid of `size`. It scales up the times of slow calls
 * on smaller grids, leaving each call's fixed overhead unscaled. One slightly slow call may be
 * noise, so the result is 0 unless two calls were slow or one was very slow. */
static double shortest_time(const budget *self, shape size) {
    double seconds = 0, slowest = 0;
    size_t slow_calls = 0;
    FOR_EACH (each, &self->calls) {
        /* Learning that a shape times out costs a whole time limit. So after a few timeouts, assume
         * that any grid with at least as many cells as a timed-out one would time out too, whatever
         * its shape. */
        bool goes_by_cells = isinf(each->seconds) && self->timeouts >= MOST_TIMEOUTS;
        if (goes_by_cells ? area(size) < area(each->size)
                          : !each->is_slow || !contains(size, each->size))
            continue;
        const timed_call growing = {each->size, each->seconds - self->overhead, true};
        seconds = fmax(seconds, self->overhead + scaled_seconds(&growing, size));
        slowest = fmax(slowest, each->seconds);
        slow_calls++;
    }
    return slow_calls > 1 || slowest > self->time_limit / 10 ? seconds : 0;
}

/* Returns log2 of the cell count, as an index into `by_size`. It is capped, because two long series
 * can imply more cells than any ordinary grid may have. */
static size_t size_class(shape size) {
    return smaller((size_t)ilogb((double)area(size)), SIZE_CLASSES - 1);
}

static bool has_met(const compilations *self, shape size) {
    FOR_EACH (each, &self->shapes)
        if (each->rows == size.rows && each->cols == size.cols)
            return true;
    return false;
}

bool compiles_each_shape(const budget *self) {
    return self->compiled.count > larger(FREE_COMPILATIONS, self->compiled.shapes.count / 2);
}

bool can_afford(const budget *self, shape size) {
    size = without_empty_sides(size);
    if (self->seconds == 0)
        return true;
    double left = self->seconds - self->spent;
    if (compiles_each_shape(self) && !has_met(&self->compiled, size) &&
        self->compiled.by_size[size_class(size)] >= left * SIZE_SHARE)
        return false;
    double predicted = self->is_cautious ? longest_time(self, size) : shortest_time(self, size);
    /* Be generous with small grids. They find most bugs, and their times correct a prediction that
     * one slow call has skewed. */
    if (area(size) <= SMALL_CELLS && (self->is_cautious || (left > 0 && isfinite(predicted))))
        return true;
    return predicted <= fmin(fmax(left * SHARE, QUICK_SECONDS), self->time_limit / 4);
}

bool pick_quick_shape(const budget *self, rng *random, shape *size) {
    enum { DRAWS = 64, COMPARED = 3 };
    *size = (shape){0, 0};
    for (size_t draws = 0, found = 0; self->calls.count && draws < DRAWS && found < COMPARED;
         draws++) {
        const timed_call *drawn = &self->calls.items[random_below(random, self->calls.count)];
        if (drawn->is_slow || !can_afford(self, drawn->size))
            continue;
        found++;
        *size = area(drawn->size) > area(*size) ? drawn->size : *size;
    }
    return area(*size) > 0;
}

void record_call(budget *self, shape size, double seconds) {
    size = without_empty_sides(size);
    if (isnan(seconds))
        return;
    double cost = isinf(seconds) ? self->time_limit : seconds;
    self->spent += cost;

    if (self->seconds == 0)
        return;
    self->timeouts += isinf(seconds) != 0;
    self->overhead = self->calls.count ? fmin(self->overhead, cost) : cost;
    double table = self->overhead + QUICK_SECONDS + TABLE_SECONDS_PER_CELL * (double)area(size);
    timed_call next = {size, seconds, seconds > table};
    /* If a grid was quick, then a smaller grid that seemed slow was only timing noise. */
    FOR_EACH (each, &self->calls) {
        each->is_slow &= next.is_slow || !contains(size, each->size) || isinf(each->seconds);
        next.is_slow &= each->is_slow || !contains(each->size, size) || isinf(seconds);
    }
    self->last_was_slow = next.is_slow;
    /* A quick call's time is mostly overhead and predicts little, so stop recording them after
     * MOST_CALLS. */
    if (self->calls.count < MOST_CALLS || seconds > QUICK_SECONDS || area(size) > 100 * SMALL_CELLS)
        APPEND(&self->calls, next);
}

void record_compiling(budget *self, shape size, double seconds) {
    size = without_empty_sides(size);
    compilations *compiled = &self->compiled;
    compiled->count += seconds > 0;
    if (compiled->count && !has_met(compiled, size))
        APPEND(&compiled->shapes, size);
    if (compiled->count > FREE_COMPILATIONS) {
        compiled->by_size[size_class(size)] += seconds;
        self->spent += seconds;
    }
}

void renew_budget(budget *self) {
    KEEP_IF(each, &self->calls, !each->is_slow);
    self->spent = 0;
    self->timeouts = 0;
}
