/* Lays out a kernel's output buffers, and checks them for stray writes. Each buffer lies in a
 * "slot", between two margins of known ("canary") bytes. The path's slot comes last, just before an
 * inaccessible page. */
#include "outputs.h"

enum { MARGIN = 256, MARGIN_BYTE = 0xc3, ALIGNMENT = 64 };

static size_t slot_bytes(size_t size) {
    return 2 * (size_t)MARGIN + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

/* Reserves a slot that ends at `*end`, and moves `*end` back to the slot's start. Fills the buffer
 * with UNSET_BYTE and its margins with MARGIN_BYTE, and returns the buffer's address. */
static void *take_slot(char **end, size_t size) {
    *end -= slot_bytes(size);
    memset(*end, MARGIN_BYTE, MARGIN);
    memset(*end + MARGIN, UNSET_BYTE, size);
    memset(*end + MARGIN + size, MARGIN_BYTE, MARGIN);
    return *end + MARGIN;
}

void poison_outputs(outputs *self, gridpath_goal goal, size_t capacity) {
    size_t path_bytes = capacity * sizeof *self->path;
    size_t bytes = slot_bytes(path_bytes) + 3 * slot_bytes(sizeof(gridpath_answer));
    if (bytes > self->pages.size)
        guarded_map(&self->pages, larger(bytes, 1 << 20));
    char *end = self->pages.start + self->pages.size;
    self->capacity = capacity;
    self->path = take_slot(&end, path_bytes);
    self->to.length = take_slot(&end, sizeof *self->to.length);
    self->to.total = take_slot(&end, sizeof *self->to.total);
    self->to.answer = take_slot(&end, sizeof *self->to.answer);
    *self->to.total = unset_total(goal);
    *self->to.answer = poisoned_answer(goal, capacity ? self->path : NULL, capacity);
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
    check_slot(self->to.answer, sizeof *self->to.answer, "*answer", given);
    check_slot(self->to.total, sizeof *self->to.total, "*total", given);
    check_slot(self->path, self->capacity * sizeof *self->path, "the path's room", given);
    check_slot(self->to.length, sizeof *self->to.length, "*length", given);
}
