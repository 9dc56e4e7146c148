#include "interrupt.h"

static bool (*_Atomic stop_check)(void);

void gridpath_set_stop_check(bool (*should_stop)(void)) {
    stop_check = should_stop;
}

bool gridpath_should_stop(void) {
    bool (*should_stop)(void) = stop_check;
    return should_stop && should_stop();
}
