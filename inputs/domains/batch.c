#include "batch.h"

batch_layout batch_from_bits(uint32_t bits) {
    static const uint32_t others[] = {0, 1, 1, 2, 2, 3, 4, 8}, spare[] = {0, 0, 0, 1, 2, 7};
    rng random = {bits};
    batch_layout layout = {.others = RANDOM_ITEM(&random, others)};
    layout.place = (uint32_t)random_below(&random, layout.others + 1);
    layout.spare_rows = RANDOM_ITEM(&random, spare);
    layout.spare_cols = RANDOM_ITEM(&random, spare);
    layout.seed = (uint32_t)random_bits(&random);
    return layout;
}

/* Returns a random side for another batch item, about as often shorter than `side` as longer. */
static size_t other_side(rng *random, size_t side) {
    const size_t longer = side + 1 + random_below(random, 6),
                 shorter = random_below(random, side + 1);
    return random_below(random, 2) ? longer : shorter;
}

/* Generates an extra input to fill a batch, beside the test input `input`. The new input is
 * solvable, and has the same band as `input`. For series, the frame length and metric match too. */
static grid other_item(const task_domain *domain, const grid *input, rng *random) {
    const problem_spec banded = with_band(&domain->problem, input->band);
    shape size = {other_side(random, input->rows), 0};
    size.cols = other_side(random, input->cols);
    size = domain_fit(domain, size);
    grid_spec spec =
        random_spec(random, has_path(&banded, size) ? size : shape_of(input), domain->values);
    spec.pattern = random_below(random, 2) ? PATTERN_RANDOM : spec.pattern;
    spec.dressing = DRESSING_OPEN;
    spec.band = input->band;
    spec.frames = input->frames;
    return domain_grid(domain, &spec);
}

trial batch_items(const task_domain *domain, const grid *input, batch_layout layout) {
    trial items = {0};
    rng random = {layout.seed};
    for (size_t i = 0; i <= layout.others; i++)
        APPEND(&items, (call){.cells = i == layout.place ? grid_copy(input, domain->type)
                                                         : other_item(domain, input, &random)});
    return items;
}

shape padded_shape(const task_domain *domain, const trial *items, batch_layout layout) {
    shape most = {0, 0};
    FOR_EACH (each, items)
        most = (shape){larger(most.rows, each->cells.rows), larger(most.cols, each->cells.cols)};
    const size_t spare_cols = takes_only_squares(domain) ? layout.spare_rows : layout.spare_cols;
    return (shape){larger(most.rows, smaller(most.rows + layout.spare_rows, domain->rows.most)),
                   larger(most.cols, smaller(most.cols + spare_cols, domain->cols.most))};
}

/* Padding is usually the best value for the goal (high for max, low for min), so that a kernel
 * whose path strays into the padding gets a wrong total. Sometimes padding is the worst value, to
 * expose a kernel whose path must cross the padding. For two series, x and y are padded either with
 * the same value or with opposite extremes. */
int32_t batch_padding(const task_domain *domain, batch_layout layout, size_t part) {
    const bool is_turned = (layout.seed % 4 == 3) != (part == 1 && layout.seed / 4 % 2);
    return (domain->goal == GRIDPATH_MAX) != is_turned ? domain->values.high : domain->values.low;
}
