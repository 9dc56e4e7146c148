#include "roll.h"

typedef int64_t total;
#define CLOSED (INT64_MIN / 4) /* far below any total: under 2^28 cells, each at most 2^31 */
#define ROLL gridpath_roll_64
#include "roll_lines.h"
