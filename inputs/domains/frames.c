/* Checks and chooses the metric and the frame length (the number of values in each time step), for
 * a kernel whose input is a pair of series. */
#include "domain.h"

bool domain_has_frames(const task_domain *self, frame_form frames) {
    return frames.dims >= self->dims.least && frames.dims <= self->dims.most &&
           frames.has_labels == least_frames(self).has_labels &&
           (self->varies_metric || frames.metric == self->metric);
}

frame_form domain_fit_frames(const task_domain *self, shape size, frame_form frames,
                             uint64_t seed) {
    enum { USUAL_MOST_DIMS = 40, MOST_WORK = 1 << 21 };
    if (frames.dims == 0 && takes_pairs(self)) {
        rng random = {seed ^ 0xd135};
        size_t most = smaller(smaller(self->dims.most, USUAL_MOST_DIMS),
                              MOST_WORK / area(without_empty_sides(size)));
        /* Often pick one value per frame. That is the commonest case in practice, and many kernels
         * have separate code for it. */
        frames.dims =
            most < 2 || random_below(&random, 3) == 0 ? 1 : random_magnitude(&random, most);
        frames.metric = random_below(&random, 3) == 0
                            ? GRIDPATH_SQEUCLIDEAN
                            : (gridpath_metric)random_below(&random, METRIC_COUNT);
    }
    return (frame_form){clamp_count(frames.dims, self->dims),
                        self->varies_metric ? frames.metric : self->metric,
                        least_frames(self).has_labels};
}

void fix_frames(task_domain *self, frame_form frames) {
    self->dims = (count_range){frames.dims, frames.dims};
    self->metric = frames.metric;
    self->varies_metric = false;
}
