/* Makes and judges the sequence of calls that a kernel gets for one grid. */
#pragma once

#include "protocol.h"

/* A callback that makes one call, wherever the kernel runs, and gives its path if one was asked
 * for. It returns false if the kernel did not return, and then `outcome` says why. */
typedef bool call_fn(void *context, bool with_path, call_mode mode, answer *given,
                     const gridpath_position **path, verdict *outcome);

/* Makes all the calls that one grid gets, through `make_call`. It judges the entry's total and
 * path, whichever it gives, and looks for leaks and races. */
void judge_calls(const kernel_entry *entry, const task_domain *domain, const grid *input,
                 const expected *right, call_fn *make_call, void *context, verdict *outcome);
