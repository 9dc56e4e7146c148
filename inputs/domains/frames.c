/* Which frames, and which values in them, a domain of pairs has. */
#include "domain.h"

#include <math.h>

bool domain_has_frames(const task_domain *self, frame_form frames) {
    return frames.dims >= self->dims.least && frames.dims <= self->dims.most &&
           (self->varies_metric || frames.metric == self->metric);
}

frame_form domain_fit_frames(const task_domain *self, shape size, frame_form frames,
                             uint64_t seed) {
    enum { USUAL_MOST_DIMS = 40, MOST_WORK = 1 << 21 };
    if (frames.dims == 0 && takes_pairs(self)) {
        rng random = {seed ^ 0xd135};
        size_t most = smaller(smaller(self->dims.most, USUAL_MOST_DIMS), MOST_WORK / area(size));
        /* Single values are the commonest, and often have code of their own. */
        frames.dims =
            most < 2 || random_below(&random, 3) == 0 ? 1 : random_magnitude(&random, most);
        frames.metric = random_below(&random, 3) == 0
                            ? GRIDPATH_SQEUCLIDEAN
                            : (gridpath_metric)random_below(&random, METRIC_COUNT);
    }
    return (frame_form){smaller(larger(frames.dims, self->dims.least), self->dims.most),
                        self->varies_metric ? frames.metric : self->metric};
}

void fix_frames(task_domain *self, frame_form frames) {
    self->dims = (count_range){frames.dims, frames.dims};
    self->metric = frames.metric;
    self->varies_metric = false;
}

/* Values of at least this size differ by enough for the square of the difference to be normal. */
static bool is_tiny(const task_domain *self, double value) {
    return value != 0 && fabs(value) < (self->type == GRIDPATH_F32 ? 0x1p-39 : 0x1p-458);
}

static bool lacks_direction(const grid *pair, size_t first) {
    if (pair->frames.metric != GRIDPATH_COSINE)
        return false;
    for (size_t i = first; i < first + pair->frames.dims; i++)
        if (cell_at(pair, i) != 0)
            return false;
    return true;
}

bool has_ordinary_series(const task_domain *self, const grid *pair) {
    for (size_t i = 0; !self->is_bit_exact && i < value_count(pair); i++)
        if (is_tiny(self, cell_at(pair, i)) ||
            (i % pair->frames.dims == 0 && lacks_direction(pair, i)))
            return false;
    return true;
}

void mend_series(const task_domain *self, grid *pair) {
    if (self->is_bit_exact)
        return;
    for (size_t i = 0; i < value_count(pair); i++)
        if (is_tiny(self, cell_at(pair, i)))
            set_cell(pair, i, 0);
    for (size_t first = 0; first < value_count(pair); first += pair->frames.dims)
        if (lacks_direction(pair, first))
            set_cell(pair, first, clamp_value(self->values.high > 0 ? 1 : -1, self->values));
}
