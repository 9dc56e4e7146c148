/* Replaces grids that the reference skips, so that a kernel still gets enough test cases when the
 * reference handles only small grids or declines some inputs. */
#include "plans.h"

enum { ATTEMPTS = 6, ATTEMPTS_AT_ONE_SHAPE = 2, SMALL_CELLS = 400 };

/* Returns a random length in 1..most. It takes the larger of two, to favour long sides. */
static size_t draw_side(rng *random, size_t most) {
    size_t first = random_below(random, most);
    return 1 + larger(first, random_below(random, most));
}

bool replace_spec(call_spec *spec, const oracle *judge, const task_domain *judged, size_t attempt,
                  rng *random) {
    grid_spec *cells = &spec->cells;
    if (attempt == ATTEMPTS || judge->last_reply == ORACLE_ANSWERED ||
        judge->last_reply == ORACLE_NO_PATH)
        return false;
    spec->layout.gap = is_sparse(spec->layout) ? 0 : spec->layout.gap;
    bool is_within_limits =
        domain_has_shape(judged, cells->size) && domain_has_values(judged, cells->values);
    if (!domain_has_values(judged, cells->values)) {
        value_range part = clamp_range(cells->values, judged->values);
        cells->values = part.low < part.high ? part : judged->values;
    }
    if (!domain_has_shape(judged, cells->size)) {
        /* Randomise small shapes, or nearly every grid would be clamped to the same shape. */
        shape most = cells->size = domain_fit(judged, cells->size);
        if (area(most) > 0 && area(most) <= SMALL_CELLS) {
            cells->size.rows =
                draw_side(random, smaller(judged->rows.most, SMALL_CELLS / most.cols));
            cells->size.cols =
                draw_side(random, smaller(judged->cols.most, SMALL_CELLS / cells->size.rows));
        }
    }
    if (is_within_limits) {
        /* The reference skipped a grid within its limits, so try other values. */
        cells->seed = random_bits(random);
        cells->dressing = attempt % 2 ? DRESSING_OPEN : DRESSING_USUAL;
    }
    bool keeps_shape = can_afford(&judge->effort, cells->size) &&
                       (!is_within_limits || attempt < ATTEMPTS_AT_ONE_SHAPE);
    if (!keeps_shape && !pick_quick_shape(&judge->effort, random, &cells->size))
        return false;
    cells->size = domain_fit(judged, cells->size);
    return true;
}
