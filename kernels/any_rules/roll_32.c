#include "roll.h"

typedef int32_t total;
#define CLOSED ((total)(-2 * ROLL_32_LIMIT))
#define ROLL gridpath_roll_32
#include "roll_lines.h"
