/* Builds rotations. A rotation is the set of grids that timed calls cycle through, packed into one
 * buffer with their expected answers. */
#include "rotation.h"

#include "inputs/domains/kind.h"

/* Returns the offset for a grid of `bytes` bytes placed after `end`, aligned roughly as malloc
 * would align it. Tiny grids get little padding, which would only waste cache. */
static size_t aligned_offset(size_t end, size_t bytes) {
    size_t alignment = bytes >= 1 << 16 ? 4096 : bytes >= 256 ? 64 : 16;
    return (end + alignment - 1) / alignment * alignment;
}

/* Returns an empty rotation, with room for `most` timed_grid records but no cells yet. */
static rotation new_rotation(const task_domain *domain, size_t most, const param_values *params) {
    size_t bytes = most * sizeof(timed_grid);
    return (rotation){domain->type, .block = allocate(bytes, 1), .params = *params, .bytes = bytes,
                      .room = bytes};
}

/* Appends a copy of the grid, unless `right`, the reference solver's result, is missing or says
 * that there is no path. Frees `cells`. */
static void add_grid(rotation *self, const task_domain *domain, grid cells, expected right) {
    size_t bytes = grid_bytes(&cells), offset = aligned_offset(self->bytes, bytes);
    if (is_answered(right) && right.status == GRIDPATH_OK) {
        if (offset + bytes > self->room) {
            self->room = larger(2 * self->room, offset + bytes);
            self->block = reallocate(self->block, self->room, 1);
        }
        const shape size = shape_of(&cells);
        ((timed_grid *)(void *)self->block)[self->count++] = (timed_grid){
            size, cells.band, cells.frames, offset, path_room(&domain->problem, size), right};
        memset(self->block + self->bytes, 0, offset - self->bytes);
        memcpy(self->block + offset, cells.cells, bytes);
        self->bytes = offset + bytes;
        self->cells += work_in(&cells);
        self->open_cells += open_cell_count(cells.band, size);
    }
    grid_free(&cells);
}

rotation rotation_of(oracle *judge, const task_domain *domain, const trial *cases,
                     const param_values *params) {
    rotation self = new_rotation(domain, cases->count, params);
    FOR_EACH (each, cases) {
        grid next = grid_copy(&each->cells, domain->type);
        next.params = *params;
        add_grid(&self, domain, next, ask_oracle(judge, domain, &next));
    }
    return self;
}

rotation generated_rotation(oracle *judge, const task_domain *domain, grid_spec spec,
                            double divergence) {
    /* Make enough grids to reach MIN_ROTATION_CELLS. If paths must stay in a band around the
     * diagonal, only the cells in that band count. But count at least 1/16 of each grid, or a
     * narrow band would need too much memory. */
    enum { MOST_STORED_PER_OPEN = 16 };
    size_t cells = larger(open_cell_count(band_in(&domain->problem.rules), spec.size),
                          area(spec.size) / MOST_STORED_PER_OPEN);
    cells *= larger(domain->dims.least, 1);
    const size_t fewest = larger(domain->timed_items, MIN_ROTATION_GRIDS),
                 wanted = larger((MIN_ROTATION_CELLS + cells - 1) / cells, fewest);
    rotation self = new_rotation(domain, wanted, &spec.params);
    /* If the reference solver is slow, make fewer grids, to save some of its time budget. */
    double enough = judge->effort.spent + judge->effort.seconds / 3;
    for (size_t i = 0; i < wanted && (i < fewest || judge->effort.spent <= enough);
         i++, spec.seed++) {
        grid next = domain_grid(domain, &spec);
        if (divergence != UNRELATED)
            domain_kind(domain)->make_near_copy(&next, divergence, spec.seed);
        add_grid(&self, domain, next, ask_oracle(judge, domain, &next));
    }
    return self;
}

rotation converted_rotation(const rotation *self, const task_domain *domain) {
    rotation copy = new_rotation(domain, self->count, &self->params);
    for (size_t i = 0; i < self->count; i++) {
        call each = rotation_call(self, i);
        add_grid(&copy, domain, grid_copy(&each.cells, domain->type),
                 rotation_entry(self, i)->right);
    }
    return copy;
}

rotation encoded_rotation(const rotation *self, const task_domain *domain) {
    rotation copy = converted_rotation(self, domain);
    for (size_t i = 0; i < copy.count; i++) {
        call each = rotation_call(&copy, i);
        encode_symbols(domain, &each.cells);
    }
    return copy;
}

const timed_grid *rotation_entry(const rotation *self, size_t index) {
    return (const timed_grid *)(const void *)self->block + index;
}

call rotation_call(const rotation *self, size_t index) {
    grid cells = grid_in_block(rotation_entry(self, index), self->type, self->block);
    cells.params = self->params;
    return (call){cells, {.guard_before = true}};
}
