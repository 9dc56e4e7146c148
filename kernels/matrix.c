/* Computes the DTW distance matrix of two lists of series, xs and ys. The ys are sorted by length
 * and split into groups, with one series per SIMD lane. Each group is packed once, and reused for
 * all the xs. */
#include "drivers/matrix.h"
#include "solve.h"

#include <stdlib.h>

#if REAL_BITS
enum {
    SORTED_AT_ONCE = 4096,
    /* A series with more values than this is never grouped: the group would not fit the caches, and
     * one long pair keeps the lanes busy anyway. */
    MOST_GROUPED_VALUES = 1 << 15,
};

typedef struct {
    size_t frames, index;
} ranked_series;

typedef struct {
    const sweep_set *set;
    const gridpath_batch *batch; /* the input; its `ys` is set even if the caller's was NULL */
    bool is_symmetric;
    gridpath_rules rules;
    size_t lanes; /* series per group; 1 without SIMD */
    number *totals;
    size_t stride;
    ranked_series *order; /* the ys being worked on, sorted by length */
    number *lane_values;
    number **unit_xs; /* for cosine only: the normalised frames of each x short enough to group */
    series_group group;
} matrix_job;

static int by_length(const void *a, const void *b) {
    const ranked_series *one = a, *other = b;
    return one->frames != other->frames ? (one->frames > other->frames ? 1 : -1)
                                        : (one->index > other->index) - (one->index < other->index);
}

static bool is_groupable(const gridpath_batch *batch, size_t frames) {
    return frames * batch->dims <= MOST_GROUPED_VALUES;
}

/* Returns whether all values are finite. Raises `*longest` to the length of the longest series that
 * is short enough to group. */
static bool are_valid(const gridpath_batch *batch, const gridpath_series *all, size_t count,
                      size_t *longest) {
    for (const gridpath_series *each = all; each < all + count; each++) {
        if (!all_within(each->values, each->frames * batch->dims, (number)INFINITY))
            return false;
        if (is_groupable(batch, each->frames) && each->frames > *longest)
            *longest = each->frames;
    }
    return true;
}

/* Normalises the xs once, for the cosine metric. Redoing it for each group would take a third of
 * the time on short series. Returns a pointer per x, followed by the frames in the same allocation,
 * or NULL if out of memory. */
static number **make_unit_xs(const gridpath_batch *batch) {
    size_t dims = batch->dims, size = ready_size(batch->metric, dims);
    uint64_t pointer_bytes = round_up(batch->x_count * sizeof(number *), sizeof(number)),
             bytes = pointer_bytes;
    for (size_t x = 0; x < batch->x_count; x++)
        if (is_groupable(batch, batch->xs[x].frames))
            bytes += batch->xs[x].frames * size * sizeof(number);
    number **xs = bytes < PTRDIFF_MAX ? malloc((size_t)bytes + 1) : NULL;
    number *next = xs ? (number *)xs + pointer_bytes / sizeof(number) : NULL;
    for (size_t x = 0; xs && x < batch->x_count; x++) {
        const gridpath_series *given = &batch->xs[x];
        xs[x] = next;
        const size_t frames = is_groupable(batch, given->frames) ? given->frames : 0;
        copy_frames(batch->metric, given->values, frames, dims, next, size, 1);
        next += frames * size;
    }
    return xs;
}

static void store(const matrix_job *self, size_t x, size_t y, number total) {
    self->totals[x * self->stride + y] = total;
    if (self->is_symmetric)
        self->totals[y * self->stride + x] = total;
}

static gridpath_status solve_alone(const matrix_job *self, size_t x, size_t y) {
    const gridpath_batch *batch = self->batch;
    gridpath_pair pair = {batch->type, batch->metric, batch->xs[x].values, batch->ys[y].values,
                          batch->dims};
    gridpath_task task = {GRIDPATH_DTW,
                          GRIDPATH_MIN,
                          GRIDPATH_PAIR,
                          &pair,
                          batch->xs[x].frames,
                          batch->ys[y].frames,
                          0};
    gridpath_answer answer = {.real_total = INFINITY};
    gridpath_status status = gridpath_solve_by(BY_SWEEPS, self->set, &task, &self->rules, &answer);
    store(self, x, y, (number)answer.real_total);
    return status == GRIDPATH_NO_PATH ? GRIDPATH_OK : status;
}

static void form_group(matrix_job *self, const ranked_series *members, size_t count) {
    size_t dims = self->batch->dims, size = ready_size(self->batch->metric, dims),
           lanes = self->lanes;
    memset(self->lane_values, 0,
           (members[count - 1].frames + MOST_COLUMNS) * size * lanes * sizeof(number));
    for (size_t l = 0; l < lanes; l++)
        self->group.lengths[l] = members[min_size(l, count - 1)].frames;
    for (size_t l = 0; l < count; l++)
        copy_frames(self->batch->metric, self->batch->ys[members[l].index].values,
                    members[l].frames, dims, self->lane_values + l, size * lanes, lanes);
    self->group.count = count;
    self->group.penalised_rows = 0;
}

/* Returns whether aligning one series of `rows` frames with all the `members` at once, one per SIMD
 * lane, is faster than one pair at a time. Both costs are estimated in steps, each of which
 * computes one vector of cells. Solving a pair alone costs a little more per step, plus an overhead
 * for the call and for each group of rows that it computes together. */
static bool lanes_pay(const matrix_job *self, size_t rows, const ranked_series *members,
                      size_t count) {
    enum { SLAB_STEPS = 48, CALL_STEPS = 400 };
    size_t shortest = members[0].frames, longest = members[count - 1].frames;
    if (self->lanes == 1 || !is_groupable(self->batch, rows) || !is_groupable(self->batch, longest))
        return false;
    uint64_t together = open_cells(&self->rules, rows, longest), alone = 0;
    if (shortest < rows && self->rules.has_band)
        together += rows * (min_size(rows, longest) - shortest);
    for (size_t l = 0; l < count; l++)
        alone +=
            CALL_STEPS + (open_cells(&self->rules, rows, members[l].frames) + rows * SLAB_STEPS) *
                             5 / 4 / self->lanes;
    return together < alone;
}

/* Aligns series `x` with each member of a group of ys, and stores the totals. The totals for the
 * first `known` members are already stored, so those may be skipped. The members are packed into
 * SIMD lanes on first use. */
static gridpath_status solve_against(matrix_job *self, size_t x, const ranked_series *members,
                                     size_t count, size_t known) {
    const gridpath_batch *batch = self->batch;
    size_t rows = batch->xs[x].frames;
    gridpath_status status = GRIDPATH_OK;
    if (!lanes_pay(self, rows, members + known, count - known)) {
        for (size_t l = known; status == GRIDPATH_OK && l < count; l++)
            status = solve_alone(self, x, members[l].index);
        return status;
    }
    if (self->group.count == 0)
        form_group(self, members, count);
    number totals[MOST_LANES];
    self->set->for_reals[REAL_BITS == 64].sweep_group(
        &self->group, self->unit_xs ? self->unit_xs[x] : batch->xs[x].values, rows, totals);
    for (size_t l = 0; l < count; l++)
        store(self, x, members[l].index, totals[l]);
    return status;
}

/* Solves every pair whose y has an index in [first, first + count). A symmetric matrix needs each
 * pair only once. There, a y is paired only with itself, with series whose index is below `first`,
 * and with series that come before it when this range is sorted by length. */
static gridpath_status solve_some(matrix_job *self, size_t first, size_t count) {
    ranked_series *order = self->order;
    for (size_t i = 0; i < count; i++)
        order[i] = (ranked_series){self->batch->ys[first + i].frames, first + i};
    qsort(order, count, sizeof *order, by_length);

    gridpath_status status = GRIDPATH_OK;
    for (size_t start = 0; start < count; start += self->lanes) {
        size_t end = min_size(start + self->lanes, count);
        self->group.count = 0;
        for (size_t x = 0;
             status == GRIDPATH_OK && x < (self->is_symmetric ? first : self->batch->x_count); x++)
            status = solve_against(self, x, order + start, end - start, 0);
        for (size_t rank = 0; status == GRIDPATH_OK && self->is_symmetric && rank < end; rank++)
            status = solve_against(self, order[rank].index, order + start, end - start,
                                   rank - min_size(rank, start));
    }
    return status;
}

gridpath_status TYPED(gridpath_matrix)(const sweep_set *set, const gridpath_batch *batch,
                                       bool is_symmetric, void *totals, size_t stride) {
    size_t rows = 0, cols = 0, size = ready_size(batch->metric, batch->dims);
    if (!are_valid(batch, batch->xs, batch->x_count, &rows) ||
        !(is_symmetric || are_valid(batch, batch->ys, batch->y_count, &cols)))
        return GRIDPATH_INVALID;
    cols = is_symmetric ? rows : cols;
    matrix_job self = {set,
                       batch,
                       is_symmetric,
                       *gridpath_problem_rules(GRIDPATH_DTW),
                       .totals = totals,
                       .stride = stride};
    self.rules.has_band = batch->has_band;
    self.rules.band = batch->band;
    self.lanes = set && rows && cols ? set->by_kind[WAVEFRONT][NARROWEST_LANES]->lanes : 1;

    size_t in_lanes = self.lanes > 1 ? (cols + MOST_COLUMNS) * size * self.lanes : 0;
    size_t scratch = group_scratch(rows, cols) * self.lanes;
    number *memory = aligned_alloc(64, round_up((in_lanes + scratch) * sizeof *memory, 64));
    self.order = malloc(min_size(batch->y_count + 1, SORTED_AT_ONCE) * sizeof *self.order);
    bool needs_unit_xs = batch->metric == GRIDPATH_COSINE && self.lanes > 1;
    self.unit_xs = needs_unit_xs ? make_unit_xs(batch) : NULL;
    gridpath_status status =
        memory && self.order && (self.unit_xs || !needs_unit_xs) ? GRIDPATH_OK : GRIDPATH_NO_MEMORY;
    if (status == GRIDPATH_OK) {
        self.lane_values = memory;
        self.group = (series_group){.batch = batch, .values = memory, .scratch = memory + in_lanes};
    }
    for (size_t first = 0; status == GRIDPATH_OK && first < batch->y_count; first += SORTED_AT_ONCE)
        status = solve_some(&self, first, min_size(SORTED_AT_ONCE, batch->y_count - first));
    free(self.unit_xs);
    free(self.order);
    free(memory);
    return status;
}
#endif
