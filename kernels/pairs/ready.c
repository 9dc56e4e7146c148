/* Prepares two series for computing distances, and computes lines of them for the non-SIMD
 * kernels. */
#include "metrics.h"

#include <stdlib.h>

#if REAL_BITS
/* Values below this magnitude cannot cause overflow, even in a float. One dimension adds less than
 * 2^82 to a distance, a frame has at most 2^16 dimensions, and a named problem's path has at most
 * 2^25 cells. */
#define SAFE_MAGNITUDE ((number)0x1p40)

static void copy_by_dimension(const ready_pair *self, const number *frames, size_t count,
                              number *to) {
    size_t size = ready_size(self->metric, self->dims);
    for (size_t k = 0; k < size; k++)
        memset(to + k * self->pitch + count, 0,
               (k + 1 < size ? self->pitch - count : SERIES_MARGIN) * sizeof *to);
    if (size == 1)
        memcpy(to, frames, count * sizeof *to);
    else
        copy_frames(self->metric, frames, count, self->dims, to, 1, self->pitch);
}

gridpath_status TYPED(gridpath_ready_pair)(ready_pair *self, const gridpath_task *task,
                                           bool transposed) {
    const gridpath_pair *pair = task->cells;
    const number *of_lines = transposed ? pair->y : pair->x,
                 *of_positions = transposed ? pair->x : pair->y;
    size_t lines = transposed ? task->cols : task->rows,
           width = transposed ? task->rows : task->cols, dims = pair->dims;
    self->may_overflow = !all_within(of_lines, lines * dims, SAFE_MAGNITUDE) ||
                         !all_within(of_positions, width * dims, SAFE_MAGNITUDE);
    if (self->may_overflow && !(all_within(of_lines, lines * dims, (number)INFINITY) &&
                                all_within(of_positions, width * dims, (number)INFINITY)))
        return GRIDPATH_INVALID;

    self->metric = pair->metric;
    self->dims = dims;
    /* The pitch is the spacing between the dimensions' arrays. A large power of two would put every
     * dimension in the same cache set. */
    self->pitch = width < 128 ? width : round_up(width, 16) | 16;
    size_t size = ready_size(pair->metric, dims);
    size_t by_dimension = (size - 1) * self->pitch + width + SERIES_MARGIN;
    size_t normalised = pair->metric == GRIDPATH_COSINE ? lines * size : 0;
    size_t bytes =
        (by_dimension + width + SERIES_MARGIN + normalised) * sizeof(number) + VECTOR_ALIGNMENT;
    self->allocated = bytes > sizeof self->room ? malloc(bytes) : NULL;
    if (bytes > sizeof self->room && !self->allocated)
        return GRIDPATH_NO_MEMORY;
    number *copy = aligned_above(self->allocated ? self->allocated : self->room);
    number *unit_frames = copy + by_dimension + width + SERIES_MARGIN;
    self->of_positions = copy;
    self->line = copy + by_dimension;
    self->of_lines = normalised ? unit_frames : of_lines;

    copy_by_dimension(self, of_positions, width, copy);
    if (normalised)
        copy_frames(pair->metric, of_lines, lines, dims, unit_frames, size, 1);
    return GRIDPATH_OK;
}

void TYPED(gridpath_compute_line)(const ready_pair *self, size_t line, size_t start, size_t end) {
    compute_cells(self, line, start, end - start, (number *)self->line + start);
}
#endif
