#pragma once
#include <gridpath.h>

gridpath_status solve(const gridpath_task *task, int64_t *total);
