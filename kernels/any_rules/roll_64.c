#include "roll.h"

typedef int64_t total;
#define CLOSED (INT64_MIN / 4) /* a path has under 2^28 cells, of at most 2^31 each */
#define ROLL gridpath_roll_64
#include "roll_lines.h"
