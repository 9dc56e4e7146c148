#include "rotation.h"

#include <string.h>

/* Roughly where an allocator would put it. Padding between tiny grids would only fill the cache. */
static size_t aligned_offset(size_t end, size_t bytes) {
    size_t alignment = bytes >= 1 << 16 ? 4096 : bytes >= 256 ? 64 : 16;
    return (end + alignment - 1) / alignment * alignment;
}

rotation rotation_of(const domain *tasks, const trial *cases) {
    rotation self = {tasks->type, cases->count, trial_cells(cases), NULL, 0};
    size_t cell_bytes = size_of_cell(self.type), table_bytes = self.count * sizeof(timed_grid);
    self.bytes = table_bytes;
    FOR_EACH (each, cases) {
        size_t bytes = cell_count(&each->cells) * cell_bytes;
        self.bytes = aligned_offset(self.bytes, bytes) + bytes;
    }
    self.block = allocate(self.bytes, 1);
    for (size_t i = 0, end = table_bytes; i < self.count; i++) {
        grid cells = grid_copy(&cases->items[i].cells, self.type);
        size_t bytes = cell_count(&cells) * cell_bytes, offset = aligned_offset(end, bytes);
        ((timed_grid *)(void *)self.block)[i] =
            (timed_grid){shape_of(&cells), offset, right_total(tasks, &cells)};
        memcpy(self.block + offset, cells.cells, bytes);
        end = offset + bytes;
        grid_free(&cells);
    }
    return self;
}

rotation generated_rotation(const domain *tasks, grid_spec spec) {
    trial cases = {0};
    for (size_t cells = 0; cases.count < MIN_ROTATION_GRIDS || cells < MIN_ROTATION_CELLS;
         cells += spec.size.rows * spec.size.cols, spec.seed++)
        APPEND(&cases, (call){.cells = generate(&spec, tasks->type)});
    rotation self = rotation_of(tasks, &cases);
    trial_free(&cases);
    return self;
}

const timed_grid *rotation_entry(const rotation *self, size_t index) {
    return (const timed_grid *)(const void *)self->block + index;
}

call rotation_call(const rotation *self, size_t index) {
    const timed_grid *entry = rotation_entry(self, index);
    return (call){{entry->size.rows, entry->size.cols, self->type, self->block + entry->offset},
                  {.guard_before = true}};
}
