#include "batch.h"

#include <stdlib.h>

void append_copy(trial *self, const call *original, gridpath_cell_type type) {
    APPEND(self, (call){grid_copy(&original->cells, type), original->layout});
}

trial trial_copy(const trial *self) {
    trial copy = {0};
    FOR_EACH (each, self)
        append_copy(&copy, each, each->cells.type);
    return copy;
}

void trial_free(trial *self) {
    for (size_t i = 0; i < self->count; i++)
        grid_free(&self->items[i].cells);
    free(self->items);
    *self = (trial){0};
}

size_t trial_work(const trial *self) {
    size_t cells = 0;
    for (size_t i = 0; i < self->count; i++)
        cells += work_in(&self->items[i].cells);
    return cells;
}

shape largest_shape(const trial *self) {
    shape largest = {0, 0};
    FOR_EACH (each, self)
        largest = cell_count(&each->cells) > area(largest) ? shape_of(&each->cells) : largest;
    return largest;
}

value_range trial_values(const task_domain *domain, const trial *self) {
    value_range all = {INT32_MAX, INT32_MIN};
    FOR_EACH (each, self)
        all = range_union(all, counted_values(domain, &each->cells));
    return all;
}

bool domain_has_trial(const task_domain *domain, const trial *input) {
    for (size_t i = 0; i < input->count; i++)
        if (!domain_has(domain, &input->items[i].cells))
            return false;
    return true;
}

grid_layout layout_from_bits(uint32_t bits, const task_domain *domain) {
    static const uint32_t gaps[] = {0, 0, 0, 1, 2, 3, 7, 17};
    /* The filler, which surrounds the grid in memory, is usually the best value for the goal, so
     * that a kernel which reads outside the grid gets a wrong total. */
    bool high = (domain->goal == GRIDPATH_MAX) == (bits / 16 % 4 != 3);
    value_range whole = whole_range(domain->type);
    return (grid_layout){.guard_before = bits % 2,
                         .gap = domain_kind(domain)->stores_cells ? gaps[bits / 2 % 8] : 0,
                         .filler = high ? whole.high : whole.low,
                         .offset = bits / 64 % 4 == 3 ? bits / 256 % MAX_OFFSET : 0,
                         .batch = domain->is_batched ? batch_from_bits(bits) : (batch_layout){0}};
}
