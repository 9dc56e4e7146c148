/*     margin  total  margin margin  length  margin margin  path  margin  guard page */
#include "outputs.h"

#include <string.h>

enum { MARGIN = 256, MARGIN_BYTE = 0xc3, ALIGNMENT = 64 };

static size_t slot_bytes(size_t size) {
    return 2 * (size_t)MARGIN + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* Takes the slot that ends at `*end`. */
static void *take_slot(char **end, size_t size) {
    *end -= slot_bytes(size);
    memset(*end, MARGIN_BYTE, MARGIN);
    memset(*end + MARGIN, UNSET_BYTE, size);
    memset(*end + MARGIN + size, MARGIN_BYTE, MARGIN);
    return *end + MARGIN;
}

void poison_outputs(outputs *self, const gridpath_task *task, bool with_path) {
    self->capacity = with_path ? path_room((shape){task->rows, task->cols}) : 0;
    size_t path_bytes = self->capacity * sizeof *self->path;
    size_t bytes =
        slot_bytes(path_bytes) + slot_bytes(sizeof *self->length) + slot_bytes(sizeof *self->total);
    if (bytes > self->pages.size)
        guarded_map(&self->pages, larger(bytes, 1 << 20));
    char *end = self->pages.start + self->pages.size;
    self->path = take_slot(&end, path_bytes);
    self->length = take_slot(&end, sizeof *self->length);
    self->total = take_slot(&end, sizeof *self->total);
    *self->total = unset_total(task->goal);
}

static void check_slot(const void *output, size_t size, const char *name, answer *given) {
    const uint8_t *bytes = output;
    for (size_t distance = MARGIN; distance > 0 && given->side_effect == NO_FAULT; distance--) {
        bool before = *(bytes - distance) != MARGIN_BYTE;
        if (!before && bytes[size - 1 + distance] == MARGIN_BYTE)
            continue;
        given->side_effect = FAULT_OUTPUT_OVERRUN;
        snprintf(given->detail, sizeof given->detail, "it wrote %s%zu byte%s %s %s",
                 distance == MARGIN ? "at least " : "", distance, plural(distance),
                 before ? "before" : "past the end of", name);
    }
}

void check_margins(const outputs *self, answer *given) {
    check_slot(self->total, sizeof *self->total, "*total", given);
    check_slot(self->path, self->capacity * sizeof *self->path, "the path's room", given);
    check_slot(self->length, sizeof *self->length, "*length", given);
}
