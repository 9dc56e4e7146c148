#include "reader.h"

#include <stdlib.h>
#include <sys/mman.h>

reader *reader_new(FILE *file, gridpath_problem problem, file_format format) {
    reader *self = allocate(1, sizeof *self);
    self->plain_path = true;
    self->problem = problem;
    self->format = format;
    tokenizer_start(&self->text, file);
    return self;
}

void reader_free(reader *self) {
    grid_free(&self->current);
    free(self);
}

/* Memory follows the data that has come, never what a header claims. */
static void reserve(reader *self, size_t bytes) {
    if (bytes <= self->capacity)
        return;
    enum { SMALL = 1 << 14, LARGE = 1 << 20, PAGE = 1 << 12 };
    size_t old = self->capacity;
    self->capacity = bytes <= SMALL ? SMALL : larger(bytes + bytes / 4, LARGE);
    self->current.cells = reallocate(self->current.cells, self->capacity, 1);
#ifdef MADV_POPULATE_WRITE /* only a hint: one call is cheaper than a fault for each page */
    char *fresh = (char *)self->current.cells + old;
    if (bytes > SMALL)
        madvise(fresh - (uintptr_t)fresh % PAGE, self->capacity - old, MADV_POPULATE_WRITE);
#endif
}

static void store(reader *self, int32_t value) {
    grid *cells = &self->current;
    if (cells->type == GRIDPATH_U8 && (value < 0 || value > UINT8_MAX)) {
        reserve(self, self->stored * sizeof(int32_t));
        for (size_t i = self->stored; i-- > 0;)
            ((int32_t *)cells->cells)[i] = ((uint8_t *)cells->cells)[i];
        cells->type = GRIDPATH_I32;
    }
    reserve(self, (self->stored + 1) * size_of_cell(cells->type));
    set_cell(cells, self->stored++, value);
}

/* Stores at most `limit` cells from the current row, and returns how many. */
static size_t read_row(reader *self, size_t limit) {
    size_t start = self->stored;
    while (self->text.kind == TOKEN_CELL && self->stored - start < limit) {
        store(self, self->text.value);
        if (self->plain_path && self->current.type == GRIDPATH_U8)
            self->stored += take_plain_cells(
                &self->text, (uint8_t *)self->current.cells + self->stored,
                smaller(limit - (self->stored - start), self->capacity - self->stored));
        next_token(&self->text);
    }
    return self->stored - start;
}

static void skip_line_ends(tokenizer *text) {
    while (text->kind == TOKEN_LINE_END)
        next_token(text);
}

/* Reads a row of a matrix, or the rest of its first. */
static void read_matrix_row(reader *self) {
    grid *cells = &self->current;
    size_t line = self->text.line, start = cells->rows * cells->cols;
    read_row(self, cells->rows ? cells->cols + 1 : GRIDPATH_MAX_SIDE + 1);
    size_t count = self->stored - start;
    if (cells->rows++ == 0)
        cells->cols = count;
    if (count == 0)
        reject(&self->text, "line %zu: row %zu is empty", line, cells->rows);
    else if (count < cells->cols)
        reject(&self->text, "line %zu: the row is short: it has %zu cell%s, and the first has %zu",
               line, count, plural(count), cells->cols);
    else if (count > cells->cols)
        reject(&self->text, "line %zu: the row is long: the first has only %zu cell%s", line,
               cells->cols, plural(cells->cols));
    else if (!within_limits(shape_of(cells)))
        reject(&self->text, "line %zu: past the limits of %zu a side and %zu cells", line,
               GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS);
}

static void expect(tokenizer *text, token_kind kind, const char *what) {
    if (text->kind != kind)
        reject(text, "line %zu: expected %s, as in [[1,2],[3,4]]", text->line, what);
    else
        next_token(text);
}

static void read_brackets(reader *self) {
    tokenizer *text = &self->text;
    expect(text, TOKEN_OPEN, "a bracket");
    do {
        expect(text, TOKEN_OPEN, "a bracket to open a row");
        read_matrix_row(self);
        expect(text, TOKEN_CLOSE, "a bracket to close the row");
    } while (text->kind == TOKEN_OPEN);
    expect(text, TOKEN_CLOSE, "another row, or a bracket to close the grid");
    if (text->kind != TOKEN_END)
        reject(text, "line %zu: data after the grid", text->line);
}

static bool fits_as_judge_file(gridpath_problem problem, const grid *line) {
    size_t at = file_has_cases(problem);
    int64_t cases = at ? cell_at(line, 0) : 1;
    for (; cases > 0 && at + 2 <= line->cols; cases--) {
        int64_t first = cell_at(line, at), second = cell_at(line, at + 1);
        if (first < 1 || second < 1)
            return false;
        at += 2 + (size_t)(first * second);
    }
    return cases == 0 && at == line->cols;
}

static bool starts_with_counting(const grid *cells) {
    for (size_t col = 0; col < cells->cols; col++)
        if (cell_at(cells, col) != (int32_t)col)
            return false;
    return cells->cols >= 3;
}

static void read_matrix(reader *self) {
    tokenizer *text = &self->text;
    size_t line = text->line;
    do {
        read_matrix_row(self);
        skip_line_ends(text);
    } while (text->kind == TOKEN_CELL);
    if (text->error[0] || self->format != FORMAT_DETECT)
        return;
    if (self->current.rows == 1 && fits_as_judge_file(self->problem, &self->current))
        reject(text,
               "line %zu: this single line is either a judge file or a matrix of one row; "
               "choose with --format judge or --format matrix",
               line);
    else if (starts_with_counting(&self->current))
        remark(text, "line %zu: read 0, 1, 2, ... as cells; if they are column labels, remove them",
               line);
}

/* Once a whole case has fitted its header, the file is surely no matrix. */
static const char *matrix_advice(const reader *self) {
    return self->cases_read ? "" : "; if the file has no header, use --format matrix";
}

static bool read_header_number(reader *self, const char *what, size_t *number) {
    tokenizer *text = &self->text;
    int32_t value = 0;
    size_t line = text->line;
    if (self->ahead_taken < self->ahead_count) {
        value = self->ahead[self->ahead_taken++];
    } else {
        skip_line_ends(text);
        if (text->kind != TOKEN_CELL)
            reject(text, "line %zu: the file ends before the %s of case %zu%s", line, what,
                   self->cases_read + 1, matrix_advice(self));
        value = text->value;
        line = text->line;
        next_token(text);
    }
    if (value < 1)
        reject(text, "line %zu: the %s is %d, and must be at least 1%s", line, what, value,
               matrix_advice(self));
    *number = (size_t)value;
    return !text->error[0];
}

static bool read_header(reader *self) {
    grid *cells = &self->current;
    bool swap = header_is_width_first(self->problem);
    if (!read_header_number(self, swap ? "width" : "height", swap ? &cells->cols : &cells->rows) ||
        !read_header_number(self, swap ? "height" : "width", swap ? &cells->rows : &cells->cols))
        return false;
    if (!within_limits(shape_of(cells)))
        reject(&self->text,
               "line %zu: %zu rows of %zu cells are past the limits of %zu a side and %zu cells",
               self->text.line, cells->rows, cells->cols, GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS);
    return !self->text.error[0];
}

static void read_judge_case(reader *self) {
    tokenizer *text = &self->text;
    const grid *cells = &self->current;
    if (!read_header(self))
        return;
    size_t header_line = text->line, last_line = header_line, promised = cell_count(cells);
    size_t lines = 0, common_length = 0; /* 0 unless all lines of cells are whole and equal */
    bool regular = text->kind == TOKEN_LINE_END && self->ahead_taken == self->ahead_count;
    while (self->ahead_taken < self->ahead_count)
        store(self, self->ahead[self->ahead_taken++]);
    for (skip_line_ends(text); text->kind == TOKEN_CELL && self->stored < promised;
         skip_line_ends(text)) {
        last_line = text->line;
        size_t length = read_row(self, promised - self->stored);
        regular &= text->kind != TOKEN_CELL && (lines++ == 0 || length == common_length);
        common_length = regular ? length : 0;
    }

    bool is_last = self->cases_read + 1 == self->cases;
    bool own_layout = cells->rows == cells->cols || (file_has_cases(self->problem) && lines == 1);
    if (self->stored < promised)
        reject(text, "line %zu: the file ends early: %zu cells promised on line %zu, %zu found%s",
               last_line, promised, header_line, self->stored, matrix_advice(self));
    else if (is_last && text->kind != TOKEN_END)
        reject(text,
               "line %zu: data after the grid, whose header on line %zu promised %zu "
               "cell%s%s",
               text->line, header_line, promised, plural(promised), matrix_advice(self));
    else if (common_length == cells->rows && !own_layout)
        reject(text,
               "line %zu: the header looks swapped: a %s header is %s first, so it means %zu row%s "
               "of %zu, but the lines below are %zu of %zu",
               header_line, problem_names[self->problem],
               header_is_width_first(self->problem) ? "width" : "height", cells->rows,
               plural(cells->rows), cells->cols, cells->cols, cells->rows);
    else if (common_length == 2 && self->ahead_count == 2 && self->format == FORMAT_DETECT)
        remark(text,
               "line %zu: read as a header; if it is the first row of a two-column matrix, use "
               "--format matrix",
               header_line);
}

static void read_first_case(reader *self) {
    tokenizer *text = &self->text;
    self->cases = 1;
    if (text->bracketed) {
        if (self->format == FORMAT_JUDGE)
            reject(text, "line %zu: a judge file has no brackets; use --format matrix", text->line);
        read_brackets(self);
        return;
    }
    skip_line_ends(text);
    size_t numbers = read_row(self, COUNT_OF(self->ahead));
    if (numbers == 0) {
        reject(text, "line %zu: the file ends without a grid", text->line);
    } else if (self->format == FORMAT_MATRIX || (self->format == FORMAT_DETECT && numbers > 2)) {
        read_matrix(self);
    } else {
        for (; self->ahead_count < numbers; self->ahead_count++)
            self->ahead[self->ahead_count] = cell_at(&self->current, self->ahead_count);
        self->stored = 0;
        self->current.type = GRIDPATH_U8;
        bool counted = file_has_cases(self->problem) && numbers != 2;
        self->is_judge_file = counted == file_has_cases(self->problem);
        if (!counted || read_header_number(self, "count of cases", &self->cases))
            read_judge_case(self);
    }
}

bool read_case(reader *self) {
    if (self->text.error[0] || (self->cases_read > 0 && self->cases_read == self->cases))
        return false;
    self->stored = 0;
    self->current.type = GRIDPATH_U8;
    if (self->cases_read == 0)
        read_first_case(self);
    else
        read_judge_case(self);
    self->cases_read++;
    return !self->text.error[0];
}
