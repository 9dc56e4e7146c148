#pragma once

#include "harness/subjects/subject.h"

/* Searches, for a limited time, for a smaller and simpler valid input that fails in the same way.
 * Replaces `failing` and `outcome` with the best that it finds. */
void shrink(subject *tested, trial *failing, verdict *outcome);
