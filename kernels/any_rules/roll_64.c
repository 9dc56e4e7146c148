#include "roll.h"

typedef int64_t total;
#define CLOSED (INT64_MIN / 4) /* far below any sum of up to 2^28 int32 cells */
#define ROLL gridpath_roll_64
#include "roll_lines.h"
