#include "roll.h"

typedef float total;
#define REAL_CELLS GRIDPATH_F32
#define CLOSED (-(total)INFINITY)
#define ROLL gridpath_roll_f32
#include "roll_lines.h"
