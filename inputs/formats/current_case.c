/* Stores the cells of the grid that is being read from a file. They start as bytes, and are
 * converted to a wider type when a number does not fit. */
#include "reader_parts.h"

#include <math.h>
#include <sys/mman.h>

void reserve_bytes(reader *self, size_t bytes) {
    if (bytes <= self->capacity)
        return;
    enum { SMALL = 1 << 14, LARGE = 1 << 20, PAGE = 1 << 12 };
    size_t old = self->capacity;
    self->capacity = bytes <= SMALL ? SMALL : larger(bytes + bytes / 4, LARGE);
    self->current.cells = reallocate(self->current.cells, self->capacity, 1);
#ifdef MADV_POPULATE_WRITE /* optional: faster than one page fault per page */
    char *fresh = (char *)self->current.cells + old;
    if (bytes > SMALL)
        madvise(fresh - (uintptr_t)fresh % PAGE, self->capacity - old, MADV_POPULATE_WRITE);
#endif
}

/* Converts the stored cells, which are u8 or i32, to a wider type in place. */
static void widen(reader *self, gridpath_cell_type type) {
    grid *cells = &self->current;
    reserve_bytes(self, self->stored * size_of_cell(type));
    const uint8_t *bytes = cells->cells;
    for (size_t i = self->stored; i-- > 0;) {
        int32_t value = bytes[i];
        if (cells->type == GRIDPATH_I32)
            memcpy(&value, bytes + i * sizeof value, sizeof value);
        store_cell(type, cells->cells, i, value);
    }
    cells->type = type;
}

static bool holds(gridpath_cell_type type, const number_token *number) {
    if (type == GRIDPATH_U8)
        return number->kind == WHOLE_NUMBER && !signbit(number->value) &&
               number->value <= UINT8_MAX;
    return number->kind == WHOLE_NUMBER || is_real(type);
}

void store_number(reader *self, const number_token *number) {
    grid *cells = &self->current;
    if (!holds(cells->type, number)) {
        gridpath_cell_type wider = self->options.has_type         ? self->options.type
                                   : number->kind == WHOLE_NUMBER ? GRIDPATH_I32
                                                                  : GRIDPATH_F64;
        if (!holds(wider, number))
            reject_at(&self->text, number->line, "cell %zu, %.15g, %s %s", number->place,
                      number->value,
                      number->kind == NOT_WHOLE ? "is not a whole number, and the type is"
                                                : "does not fit",
                      type_names[wider]);
        widen(self, wider);
    }
    if (number->kind == NOT_WHOLE)
        self->has_reals = true;
    else if (number->kind == OUT_OF_RANGE && !self->first_too_large.line)
        self->first_too_large = *number;
    reserve_bytes(self, (self->stored + 1) * size_of_cell(cells->type));
    set_cell(cells, self->stored++, number->value);
}

size_t read_row(reader *self, size_t limit) {
    size_t start = self->stored;
    while (self->text.kind == TOKEN_CELL && self->stored - start < limit) {
        store_number(self, &self->text.number);
        if (self->plain_path && self->current.type == GRIDPATH_U8)
            self->stored += take_plain_cells(
                &self->text, (uint8_t *)self->current.cells + self->stored,
                smaller(limit - (self->stored - start), self->capacity - self->stored));
        next_token(&self->text);
    }
    return self->stored - start;
}

void settle_type(reader *self) {
    const number_token *large = &self->first_too_large;
    if (self->options.has_type && self->current.type != self->options.type)
        widen(self, self->options.type);
    else if (!self->options.has_type && !self->has_reals && large->line)
        reject_at(&self->text, large->line,
                  "cell %zu, %.15g, is past the limit: whole numbers must fit 32 signed "
                  "bits; --type f64 reads them as reals",
                  large->place, large->value);
}

void unfold_triangle(reader *self) {
    grid *cells = &self->current;
    size_t size = size_of_cell(cells->type);
    cells->cols = cells->rows;
    require_limits(&self->text, 0, shape_of(cells));
    reserve_bytes(self, cell_count(cells) * size);
    for (size_t row = cells->rows; row-- > 0;) {
        char *to = (char *)cells->cells + row * cells->cols * size;
        memmove(to, (char *)cells->cells + cells_above(&self->problem, shape_of(cells), row) * size,
                (row + 1) * size);
        memset(to + (row + 1) * size, 0, (cells->cols - row - 1) * size);
    }
    self->stored = cell_count(cells);
}

void require_limits(tokenizer *text, size_t line, shape size) {
    if (!within_limits(size))
        reject_at(text, line, "a grid of %zux%zu is past the limits of %zu a side and %zu cells",
                  size.rows, size.cols, GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS);
}

void require_shape(reader *self, size_t line) {
    const grid *cells = &self->current;
    if (has_equal_sides(&self->problem) && cells->rows != cells->cols)
        reject_at(&self->text, line, "the grid is %zux%zu, but %s has as many rows as columns",
                  cells->rows, cells->cols, self->problem.name);
}
