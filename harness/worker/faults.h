/* Tells the parent why a worker is about to die, and where. */
#pragma once

#include "guarded_memory.h"

/* From now on, a fatal signal on this thread is reported. An access just below the stack, or near
 * the kernel's outputs, is named as such. Both may be mapped later. */
void catch_faults(const guarded_memory *stack, const guarded_memory *outputs);
