/* The input of CTC (connectionist temporal classification) alignment. It has two parts:
 * - scores: one for each class at each frame (time step);
 * - labels: the classes that a path must emit, in order.
 * Class 0 is the blank, which emits nothing. In the `grid` struct that holds this input, `rows`
 * counts the frames, `cols` the labels, and `frames.dims` the classes. */
#pragma once

#include "inputs/series/series.h"

extern const input_kind labelling_kind;

static inline int32_t *labels_of(const grid *input) {
    return series_of(input, SERIES_Y).cells;
}

/* Returns the fewest frames that can spell these labels: one per label, plus one for the blank
 * between each two equal neighbours. */
size_t frames_needed(const int32_t *labels, size_t count);

/* Values of grid_spec's `relation` field that choose the number of frames: exactly frames_needed(),
 * or one fewer so that no path exists. With any other value, the number of frames is the larger of
 * frames_needed() and the spec's number of rows. */
#define EXACTLY_ENOUGH_FRAMES RELATION_EQUAL
#define ONE_FRAME_TOO_FEW RELATION_OPPOSITE

/* Generates the input that `spec` describes. Its size may differ from the spec's, so that the
 * frames fit the labels. */
grid generate_labelling(const task_domain *domain, const grid_spec *spec);
void plan_labelling(planner *plan, plan_depth depth);
