/* Builds the padded batches that a batched kernel gets. A batch holds the test input, at an index
 * that varies, among other generated inputs (its "items"). Only the test input's answer is checked,
 * so shrinking and replay work as they do for any other kernel. */
#pragma once

#include "kind.h"

/* Returns a random batch layout, with `bits` as the seed. */
batch_layout batch_from_bits(uint32_t bits);

/* Returns all the items of the batch, with a copy of `input` at index `layout.place`. A given
 * layout must produce the same items in every release, because saved findings rely on them. */
trial batch_items(const task_domain *domain, const grid *input, batch_layout layout);

/* Returns the shape that every item is padded to. */
shape padded_shape(const task_domain *domain, const trial *items, batch_layout layout);

/* Returns the value that pads one array of each item. `part` is 0 for a grid's cells or for series
 * x, and 1 for series y. */
int32_t batch_padding(const task_domain *domain, batch_layout layout, size_t part);
