/* The kind of input that CTC has: a row of scores for each frame, and the labels to spell. Class 0
 * is the blank. Its `rows` are the frames, its `cols` the labels, and its `dims` the classes. */
#pragma once

#include "inputs/series/series.h"

extern const input_kind labelling_kind;

static inline int32_t *labels_of(const grid *input) {
    return series_of(input, SERIES_Y).cells;
}

/* Each label needs a frame, and two equal labels in a row need one more for a blank between them.
 */
size_t frames_needed(const int32_t *labels, size_t count);

/* What a spec's `relation` means here. With any other, there are frames to spare if the size
 * allows. */
#define EXACTLY_ENOUGH_FRAMES RELATION_EQUAL
#define ONE_FRAME_TOO_FEW RELATION_OPPOSITE

/* generation.c. The input may be smaller than the spec says, so that its frames suit its labels. */
grid generate_labelling(const task_domain *domain, const grid_spec *spec);
void plan_labelling(planner *plan, plan_depth depth);
