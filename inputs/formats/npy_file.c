/* Reads the array in a NumPy .npy file, and converts its elements ("items") to grid cells. */
#include "reader_parts.h"

#include <math.h>

static double half_value(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent == 0   ? ldexp(fraction, -24)
                  : exponent < 31 ? ldexp(fraction + 1024, exponent - 25)
                                  : (double)(fraction == 0 ? INFINITY : NAN);
    return bits >> 15 ? -size : size;
}

static double item_value(const npy_header *array, const uint8_t *item) {
    size_t size = array->item_size;
    uint8_t highest = item[array->is_big_endian ? 0 : size - 1];
    union {
        uint64_t bits;
        double value;
    } wide = {array->kind == 'i' && highest > INT8_MAX ? UINT64_MAX : 0};
    for (size_t i = 0; i < size; i++)
        wide.bits = wide.bits << 8 | item[array->is_big_endian ? i : size - 1 - i];
    if (array->kind == 'b')
        return wide.bits != 0;
    if (array->kind != 'f')
        return array->kind == 'i' ? (double)(int64_t)wide.bits : (double)wide.bits;
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)wide.bits};
    return size == 2 ? half_value(wide.bits) : size == 4 ? (double)narrow.value : wide.value;
}

static gridpath_cell_type own_type(const npy_header *array) {
    if (array->kind == 'f')
        return array->item_size == 8 ? GRIDPATH_F64 : GRIDPATH_F32;
    return array->item_size == 1 && array->kind != 'i' ? GRIDPATH_U8 : GRIDPATH_I32;
}

static bool items_are_cells(const npy_header *array, gridpath_cell_type type) {
    return type == own_type(array) && array->item_size == size_of_cell(type) &&
           array->kind != 'b' && (type != GRIDPATH_I32 || array->kind == 'i') &&
           !array->is_fortran_order &&
           array->is_big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static bool fits(gridpath_cell_type type, double value) {
    if (is_real(type))
        return type == GRIDPATH_F64 || isinf(value) || !isinf((float)value);
    return value >= whole_range(type).low && value <= whole_range(type).high &&
           value == (int32_t)value;
}

/* Reads the raw bytes of the next `cases` grids into `self->items`. The buffer grows as data
 * arrives, so that a false header cannot cause a huge allocation. */
static void read_items(reader *self, size_t cases) {
    const npy_header *array = &self->array;
    size_t case_size = array->rows * array->cols * array->item_size, wanted = cases * case_size;
    for (size_t found = 0; found < wanted;) {
        size_t room = smaller(wanted, larger(2 * found, (size_t)1 << 20));
        self->items = reallocate(self->items, room, 1);
        found += take_bytes(&self->text, self->items + found, room - found);
        if (found < room)
            reject_file(&self->text, "the file ends early: %zu cells promised, %zu found",
                        array->cases * array->rows * array->cols,
                        (self->cases_read * case_size + found) / array->item_size);
    }
    if (self->cases_read + cases == array->cases && take_bytes(&self->text, &(char){0}, 1))
        reject_file(&self->text,
                    "data after the array; save several grids as one of three dimensions");
}

static void convert_items(reader *self) {
    const npy_header *array = &self->array;
    grid *cells = &self->current;
    reserve_bytes(self, cell_count(cells) * size_of_cell(cells->type));
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t col = 0; col < row_length(&self->problem, shape_of(cells), row); col++) {
            size_t index = row * cells->cols + col;
            size_t item = array->is_fortran_order
                              ? (col * cells->rows + row) * array->cases + self->cases_read
                              : index;
            double value = item_value(array, self->items + item * array->item_size);
            if (!fits(cells->type, value))
                reject_file(&self->text, "case %zu, row %zu, column %zu: %.15g does not fit %s%s",
                            self->cases_read + 1, row + 1, col + 1, value, type_names[cells->type],
                            self->options.has_type ? "" : "; --type f64 reads the cells as reals");
            set_cell(cells, index, value);
        }
    }
}

static void begin_npy_file(reader *self) {
    tokenizer *text = &self->text;
    bool is_series = reads_one_series(&self->options);
    if (self->options.format == FORMAT_JUDGE)
        reject_file(text,
                    "a .npy file is no judge file; for a pair, give two of them after --pair");
    self->array = read_npy_header(text, is_series);
    self->cases = self->array.cases;
    self->is_list = self->array.dimensions == 1;
    bool is_float32 = self->array.kind == 'f' && self->array.item_size == sizeof(float);
    self->current.type = self->options.has_type     ? self->options.type
                         : is_series && !is_float32 ? GRIDPATH_F64
                                                    : own_type(&self->array);
    if (self->cases > 1 && (self->array.cols == 3 || self->array.cols == 4) &&
        self->options.format == FORMAT_DETECT)
        reject_file(
            text,
            "the array may be a colour picture, or %zu cases of %zux%zu; save one channel of a "
            "picture, or give --format matrix for cases",
            self->cases, self->array.rows, self->array.cols);
}

void read_npy_case(reader *self) {
    if (self->cases_read == 0)
        begin_npy_file(self);
    self->current.rows = self->array.rows;
    self->current.cols = self->array.cols;
    if (!self->options.columns)
        require_shape(self, 0);
    /* In Fortran order the grids of a 3-D array are interleaved, so read them all at once. */
    if (self->cases_read == 0 || !self->array.is_fortran_order)
        read_items(self, self->array.is_fortran_order ? self->cases : 1);
    if (items_are_cells(&self->array, self->current.type)) {
        void *spare = self->current.cells;
        self->current.cells = self->items;
        self->items = spare;
    } else {
        convert_items(self);
    }
    keep_chosen_columns(self);
    require_shape(self, 0);
    clear_unused_cells(&self->problem, &self->current);
}
