/* Makes and judges the sequence of calls that a kernel gets for one grid. */
#pragma once

#include "protocol.h"

/* A callback that calls the kernel once, in this process or in a worker, and sets `*path` if
 * `with_path`. It returns false if the kernel crashed or hung, and `outcome` then says why. */
typedef bool call_fn(void *context, bool with_path, call_mode mode, answer *given,
                     const gridpath_position **path, verdict *outcome);

/* Tests a kernel on one grid, through `make_call`. Checks its total and its path, whichever it
 * provides, and looks for memory leaks and data races. */
void judge_calls(const kernel_entry *entry, const task_domain *domain, const grid *input,
                 const expected *right, call_fn *make_call, void *context, verdict *outcome);
