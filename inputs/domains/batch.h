/* Builds batches for a kernel that solves several inputs ("items") in one call, all padded to one
 * shape. One item, at an index that varies, is the test input, and the rest are generated to fill
 * the batch. Only the test input's answer is checked, so a failure is shrunk and replayed as for
 * any other kernel. */
#pragma once

#include "kind.h"

/* Returns a random batch layout, with `bits` as the seed. */
batch_layout batch_from_bits(uint32_t bits);

/* Returns all the items of the batch, with a copy of `input` at index `layout.place`. A given
 * layout must produce the same items in every release, because a saved failing test stores the
 * layout and not the other items. */
trial batch_items(const task_domain *domain, const grid *input, batch_layout layout);

/* Returns the shape that every item is padded to. */
shape padded_shape(const task_domain *domain, const trial *items, batch_layout layout);

/* Returns the value that pads one array of each item. `part` is 0 for a grid's cells or for series
 * x, and 1 for series y. */
int32_t batch_padding(const task_domain *domain, batch_layout layout, size_t part);
