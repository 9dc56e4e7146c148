#pragma once

#include "harness/subjects/subject.h"

/* Replaces a failing trial and its verdict with the smallest and plainest found in a bounded time
 * that stays in the subject's domain and fails in the same way. */
void shrink(subject *tested, trial *failing, verdict *outcome);
