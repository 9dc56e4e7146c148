/* The calls that one grid gets, wherever the kernel runs. */
#pragma once

#include "protocol.h"

/* Makes one call, and gives its path if one was asked for. False if the kernel did not return, and
 * then `outcome` says why. */
typedef bool call_fn(void *context, bool with_path, call_mode mode, answer *given,
                     const gridpath_position **path, verdict *outcome);

/* Judges the entry's total and its path, whichever it gives, and looks for leaks and races. */
void judge_calls(const kernel_entry *entry, const task_domain *domain, const gridpath_task *task,
                 const expected *right, call_fn *make_call, void *context, verdict *outcome);
