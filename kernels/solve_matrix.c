/* Validates the arguments of gridpath_dtw_matrix(). matrix.c does the computing. */
#include "basics/rules.h"
#include "drivers/matrix.h"

/* Returns the most frames of any series, or 0 if one of them is missing, empty or too long. */
static size_t longest_of(const gridpath_series *all, size_t count) {
    size_t longest = 1;
    for (size_t i = 0; i < count; i++) {
        if (!all || !all[i].values || all[i].frames < 1 || all[i].frames > GRIDPATH_MAX_SIDE)
            return 0;
        longest = all[i].frames > longest ? all[i].frames : longest;
    }
    return longest;
}

static bool are_pairs_within_limit(const gridpath_batch *batch, uint64_t most_cells) {
    gridpath_rules rules = {.has_band = batch->has_band, .band = batch->band};
    for (size_t x = 0; most_cells > GRIDPATH_MAX_PAIR_CELLS && x < batch->x_count; x++)
        for (size_t y = 0; y < batch->y_count; y++)
            if (open_cells(&rules, batch->xs[x].frames, batch->ys[y].frames) >
                GRIDPATH_MAX_PAIR_CELLS)
                return false;
    return true;
}

gridpath_status gridpath_sweep_matrix(const sweep_set *set, const gridpath_batch *batch,
                                      void *totals, size_t stride) {
    if (!batch || !totals || !is_real_type(batch->type) ||
        (unsigned)batch->metric > GRIDPATH_COSINE || batch->dims < 1 ||
        batch->dims > GRIDPATH_MAX_DIMS)
        return GRIDPATH_INVALID;
    gridpath_batch whole = *batch;
    whole.ys = batch->ys ? batch->ys : batch->xs;
    whole.y_count = batch->ys ? batch->y_count : batch->x_count;
    stride = stride ? stride : whole.y_count;
    /* The output's rows and stride are also checked separately. If one were 0, their product would
     * hide a huge value in the other. */
    if (stride < whole.y_count || !is_addressable(whole.x_count, stride) ||
        !is_addressable(whole.x_count, 1) || !is_addressable(1, stride))
        return GRIDPATH_INVALID;
    uint64_t most_cells =
        (uint64_t)longest_of(whole.xs, whole.x_count) * longest_of(whole.ys, whole.y_count);
    if (!most_cells || !are_pairs_within_limit(&whole, most_cells))
        return GRIDPATH_INVALID;
    return REAL_FOR(whole.type, gridpath_matrix)(set, &whole, !batch->ys, totals, stride);
}
