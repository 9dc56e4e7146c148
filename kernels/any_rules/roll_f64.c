#include "roll.h"

typedef double total;
#define REAL_CELLS GRIDPATH_F64
#define CLOSED (-(total)INFINITY)
#define ROLL gridpath_roll_f64
#include "roll_lines.h"
