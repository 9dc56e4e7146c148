#include "slow_shapes.h"

/* A grid is slow if it takes this share of the limit, beyond what a plain table would take. Slow
 * grids are put up with until they have cost a few limits in all. */
#define SLOW_SHARE 0.05
#define TABLE_SECONDS_PER_CELL 5e-8
#define PATIENCE_IN_LIMITS 3
enum { MOST_TIMEOUTS = 3 };

typedef struct {
    shape size;
    bool timed_out;
} slow_shape;

static LIST_OF(slow_shape) slow;
static double limits_spent;
static size_t timeouts;

bool is_too_slow(shape size) {
    FOR_EACH (each, &slow) {
        bool covers = size.rows >= each->size.rows && size.cols >= each->size.cols;
        if (covers && (each->timed_out || limits_spent > PATIENCE_IN_LIMITS))
            return true;
        /* Each new outline costs a whole limit, so after a few the count of cells decides. */
        if (each->timed_out && timeouts >= MOST_TIMEOUTS &&
            size.rows * size.cols >= each->size.rows * each->size.cols)
            return true;
    }
    return false;
}

void record_time(shape size, double seconds, double limit) {
    if (seconds < limit &&
        seconds < SLOW_SHARE * limit + TABLE_SECONDS_PER_CELL * (double)(size.rows * size.cols))
        return;
    APPEND(&slow, (slow_shape){size, seconds >= limit});
    limits_spent += seconds / limit;
    timeouts += seconds >= limit;
}

void forget_slow_shapes(void) {
    limits_spent = 0;
    timeouts = 0;
    FOR_EACH (each, &slow)
        each->timed_out = false;
}
