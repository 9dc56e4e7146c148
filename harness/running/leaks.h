/* Decides whether a kernel whose memory grew has a leak, and remembers that for the command. */
#pragma once

#include "call_sequence.h"

/* Repeats the call that made memory grow, and sets a fault if it leaks. */
void judge_growth(const kernel_entry *entry, const task_domain *domain, bool with_path,
                  call_fn *make_call, void *context, verdict *outcome);

/* A kernel whose leak is excused is never probed again. */
void excuse_leak(const kernel_entry *entry);
bool is_leak_excused(const kernel_entry *entry);

/* Forgets a leak that did not happen again, so that the next suspicion needs a full proof. */
void doubt_leak(const kernel_entry *entry);
