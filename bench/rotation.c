#include "rotation.h"

#include "inputs/domains/kind.h"

#include <stdlib.h>

/* The offset for a grid of `bytes` that follows `end`, aligned roughly as an allocator would align
 * it. Tiny grids get little padding, which would only fill the cache. */
static size_t aligned_offset(size_t end, size_t bytes) {
    size_t alignment = bytes >= 1 << 16 ? 4096 : bytes >= 256 ? 64 : 16;
    return (end + alignment - 1) / alignment * alignment;
}

typedef struct {
    grid cells;
    expected right;
} answered_grid;

typedef LIST_OF(answered_grid) answered_list;

/* Takes ownership of `cells`. The grid joins the list if the oracle finds a path, and is freed
 * otherwise. */
static void add_if_answered(answered_list *list, oracle *judge, const task_domain *domain,
                            grid cells) {
    expected right = ask_oracle(judge, domain, &cells);
    if (is_answered(right) && right.status == GRIDPATH_OK)
        APPEND(list, (answered_grid){cells, right});
    else
        grid_free(&cells);
}

/* Copies the grids into one block. Takes ownership of the list, and frees it and its grids. */
static rotation pack(const task_domain *domain, answered_list list) {
    rotation self = {.type = domain->type, .count = list.count};
    size_t end = self.count * sizeof(timed_grid);
    self.bytes = end;
    FOR_EACH (each, &list) {
        size_t bytes = grid_bytes(&each->cells);
        self.bytes = aligned_offset(self.bytes, bytes) + bytes;
        self.cells += work_in(&each->cells);
        self.open_cells += open_cell_count(each->cells.band, shape_of(&each->cells));
    }
    self.block = allocate(self.bytes, 1);
    timed_grid *entry = (void *)self.block;
    FOR_EACH (each, &list) {
        shape size = shape_of(&each->cells);
        size_t bytes = grid_bytes(&each->cells), offset = aligned_offset(end, bytes);
        *entry++ = (timed_grid){size,
                                each->cells.band,
                                each->cells.frames,
                                offset,
                                path_room(&domain->problem, size),
                                each->right};
        memcpy(self.block + offset, each->cells.cells, bytes);
        end = offset + bytes;
        grid_free(&each->cells);
    }
    free(list.items);
    return self;
}

rotation rotation_of(oracle *judge, const task_domain *domain, const trial *cases) {
    answered_list list = {0};
    FOR_EACH (each, cases)
        add_if_answered(&list, judge, domain, grid_copy(&each->cells, domain->type));
    return pack(domain, list);
}

rotation generated_rotation(oracle *judge, const task_domain *domain, grid_spec spec,
                            double divergence) {
    answered_list list = {0};
    /* Only open cells count toward the minimum, but a narrow band must not fill the memory. */
    enum { MOST_STORED_PER_OPEN = 16 };
    size_t cells = larger(open_cell_count(band_in(&domain->problem.rules), spec.size),
                          area(spec.size) / MOST_STORED_PER_OPEN);
    cells *= larger(domain->dims.least, 1);
    size_t wanted = larger((MIN_ROTATION_CELLS + cells - 1) / cells, MIN_ROTATION_GRIDS);
    /* A slow oracle gives fewer grids rather than use up its budget on one workload. */
    double enough = judge->effort.spent + judge->effort.seconds / 3;
    for (size_t i = 0; i < wanted && (i < MIN_ROTATION_GRIDS || judge->effort.spent <= enough);
         i++, spec.seed++) {
        grid next = domain_grid(domain, &spec);
        if (divergence != UNRELATED)
            domain_kind(domain)->make_near_copy(&next, divergence, spec.seed);
        add_if_answered(&list, judge, domain, next);
    }
    return pack(domain, list);
}

rotation converted_rotation(const rotation *self, const task_domain *domain) {
    answered_list list = {0};
    for (size_t i = 0; i < self->count; i++) {
        call each = rotation_call(self, i);
        APPEND(&list, (answered_grid){grid_copy(&each.cells, domain->type),
                                      rotation_entry(self, i)->right});
    }
    return pack(domain, list);
}

const timed_grid *rotation_entry(const rotation *self, size_t index) {
    return (const timed_grid *)(const void *)self->block + index;
}

call rotation_call(const rotation *self, size_t index) {
    return (call){grid_in_block(rotation_entry(self, index), self->type, self->block),
                  {.guard_before = true}};
}
