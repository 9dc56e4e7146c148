/* Tells the parent why a worker is about to die, and where. */
#pragma once

#include "guarded_memory.h"

/* From now on, a fatal signal on this thread is reported. An access just below the stack, or near
 * the kernel's outputs, is named as such. Both may be mapped later. */
void catch_faults(const guarded_memory *stack, const guarded_memory *outputs);

/* From now on, a fault is preceded by its place in the file that has this function. Walking a
 * damaged stack can itself crash, so this is only for a run whose verdict is already known. */
void send_places_in(uintptr_t function);
