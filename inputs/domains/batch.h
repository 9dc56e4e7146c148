/* A kernel that takes padded batches gets each input among other items. Only that input's answer is
 * judged, and its place varies, so shrinking, findings and replay work as for any kernel. */
#pragma once

#include "kind.h"

batch_layout batch_from_bits(uint32_t bits);

/* All the items of the batch, with a copy of the input in its place. Findings depend on what a
 * layout gives, so that never changes. */
trial batch_items(const task_domain *domain, const grid *input, batch_layout layout);

/* The shape that the items are padded to. */
shape padded_shape(const task_domain *domain, const trial *items, batch_layout layout);

/* The value that pads one of an item's arrays. */
int32_t batch_padding(const task_domain *domain, batch_layout layout, size_t part);
