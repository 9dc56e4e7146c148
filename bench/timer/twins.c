/* Makes "twins": copies of the timed grids in which one cell changes before each call, so that a
 * kernel cannot reuse a cached answer. */
#include "twins.h"

#include "inputs/domains/kind.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SWITCHES = 24, MOST_SAMPLED = 128, PAGE_BYTES = 4096 };

/* The cells that may be changed. They are the earliest cells of the grid that a path may enter,
 * since an early cell affects most of the DP table. */
typedef struct {
    size_t count, index[MOST_SAMPLED];
    double value[MOST_SAMPLED];
} open_cells;

static bool is_open(const task_domain *domain, double value) {
    double wall = 0;
    return isfinite(value) && !(domain_wall(domain, &wall) && value == wall);
}

/* Fills `found` with cells that can be changed. It skips any prefix that two series share, since a
 * kernel may skip that too. If the series are equal, it uses the last values of the first
 * series. */
static void find_open_cells(open_cells *found, const task_domain *domain, const grid *input) {
    const input_kind *kind = kind_of(input);
    const grid values = stored_values(input), *cells = &values;
    size_t first_row = kind->shared_start ? kind->shared_start(input, MOST_SWITCHES) : 0;
    for (size_t row = first_row; row < cells->rows && found->count < MOST_SAMPLED; row++) {
        column_span open = open_columns(cells->band, shape_of(cells), row);
        size_t length = smaller(row_length(&domain->problem, shape_of(cells), row), open.end);
        for (size_t col = open.first; col < length && found->count < MOST_SAMPLED; col++) {
            found->index[found->count] = row * cells->cols + col;
            found->value[found->count] = cell_at(cells, row * cells->cols + col);
            found->count += is_open(domain, found->value[found->count]);
        }
    }
}

/* Returns a different value close to `value`, or `value` if there is none. It prefers a value that
 * is already in the grid, since a kernel may choose its algorithm by the range of the cells. */
static double nearest_other(const task_domain *domain, const open_cells *among, double value) {
    double nearest = INFINITY;
    for (size_t i = 0; i < among->count; i++)
        if (among->value[i] != value && fabs(among->value[i] - value) < fabs(nearest - value))
            nearest = among->value[i];
    if (isfinite(nearest))
        return nearest;
    if (domain->symbols.form != SYMBOLS_NUMBERS) /* value +/- 1 may not be in the alphabet */
        return value;
    if (value - 1 >= domain->values.low && is_open(domain, value - 1))
        return value - 1;
    return value + 1 <= domain->values.high && is_open(domain, value + 1) ? value + 1 : value;
}

static twin_grid add_switches(twins *self, const task_domain *domain, const timed_grid *entry) {
    const grid timed = grid_in_block(entry, domain->type, self->block);
    open_cells open = {0};
    find_open_cells(&open, domain, &timed);
    twin_grid added = {self->switches.count, smaller(open.count, MOST_SWITCHES), 0};
    for (size_t i = 0; i < added.count; i++) {
        twin_switch next = {.offset = entry->offset + open.index[i] * self->cell_bytes};
        store_cell(timed.type, next.difference, 0, nearest_other(domain, &open, open.value[i]));
        for (size_t byte = 0; byte < self->cell_bytes; byte++)
            next.difference[byte] ^= (unsigned char)self->block[next.offset + byte];
        APPEND(&self->switches, next);
    }
    return added;
}

twins new_twins(const task_domain *domain, const char *block, size_t bytes, size_t grid_count) {
    twins self = {.block = aligned_alloc(PAGE_BYTES, (bytes / PAGE_BYTES + 1) * PAGE_BYTES),
                  .cell_bytes = size_of_cell(domain->type),
                  .grids = allocate(grid_count, sizeof(twin_grid))};
    if (!self.block)
        fail("out of memory: cannot copy %zu bytes of grids", bytes);
    memcpy(self.block, block, bytes);
    for (size_t i = 0; i < grid_count; i++)
        self.grids[i] = add_switches(&self, domain, (const timed_grid *)(const void *)block + i);
    return self;
}

void free_twins(twins *self) {
    free(self->block);
    free(self->grids);
    free(self->switches.items);
    *self = (twins){0};
}

/* Switches one cell to its other value. The cell is chosen in Gray code order, which visits every
 * combination of values with one change at a time. */
void next_twin(twins *self, size_t index) {
    twin_grid *each = &self->grids[index];
    if (each->count == 0)
        return;
    size_t which = smaller((size_t)__builtin_ctzll(++each->turns), each->count - 1);
    const twin_switch *flipped = &self->switches.items[each->first + which];
    for (size_t byte = 0; byte < self->cell_bytes; byte++)
        ((unsigned char *)self->block)[flipped->offset + byte] ^= flipped->difference[byte];
}
