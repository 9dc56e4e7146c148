/* Builds the padded batches that a batched kernel gets. The test input is placed among generated
 * items, at an index that varies. Only the test input's answer is checked, so shrinking and replay
 * work as they do for any other kernel. */
#pragma once

#include "kind.h"

batch_layout batch_from_bits(uint32_t bits);

/* Returns all the items of the batch, with a copy of `input` at index `layout.place`. A given
 * layout must produce the same items in every release, because saved findings rely on them. */
trial batch_items(const task_domain *domain, const grid *input, batch_layout layout);

/* The shape that the items are padded to. */
shape padded_shape(const task_domain *domain, const trial *items, batch_layout layout);

/* Returns the value that pads array number `part` of each item. */
int32_t batch_padding(const task_domain *domain, batch_layout layout, size_t part);
