#include "reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

reader *reader_new(FILE *file, const problem_spec *problem, read_options options) {
    reader *self = allocate(1, sizeof *self);
    self->plain_path = true;
    self->problem = *problem;
    self->options = options;
    bool starts_with_cells = options.format == FORMAT_MATRIX ||
                             (problem->header == HEADER_NONE && problem->cases != CASES_COUNTED);
    if (problem->cells == CELLS_PACKED && starts_with_cells)
        self->text.symbols = self->problem.symbols;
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

static size_t triangle_cells(size_t rows) {
    return rows * (rows + 1) / 2;
}

/* Spreads a triangle's rows, which were stored end to end, over a square of zeros. */
static void unfold_triangle(reader *self) {
    grid *cells = &self->current;
    size_t size = size_of_cell(cells->type);
    cells->cols = cells->rows;
    if (!within_limits(shape_of(cells)))
        reject(&self->text, "a triangle of %zu rows is past the limit of %zu cells in its square",
               cells->rows, GRIDPATH_MAX_CELLS);
    if (self->text.error[0])
        return;
    reserve(self, cell_count(cells) * size);
    for (size_t row = cells->rows; row-- > 0;) {
        char *to = (char *)cells->cells + row * cells->cols * size;
        memmove(to, (char *)cells->cells + triangle_cells(row) * size, (row + 1) * size);
        memset(to + (row + 1) * size, 0, (cells->cols - row - 1) * size);
    }
}

/* A matrix may give a triangle by its rows alone, or as the whole square. */
static bool has_growing_rows(const reader *self) {
    return self->problem.shape == SHAPE_TRIANGLE && self->current.cols == 1;
}

/* Reads a row of a matrix, or the rest of its first. */
static void read_matrix_row(reader *self) {
    grid *cells = &self->current;
    bool grows = has_growing_rows(self);
    size_t line = self->text.line, wanted = grows ? cells->rows + 1 : cells->cols;
    size_t start = grows ? triangle_cells(cells->rows) : cell_count(cells);
    read_row(self, cells->rows ? wanted + 1 : GRIDPATH_MAX_SIDE + 1);
    size_t count = self->stored - start;
    if (cells->rows++ == 0)
        cells->cols = wanted = count;
    if (count == 0)
        reject(&self->text, "line %zu: row %zu is empty", line, cells->rows);
    else if (grows && count != wanted)
        reject(&self->text, "line %zu: row %zu of a triangle has %zu cells, and this one has %s",
               line, cells->rows, wanted, count < wanted ? "fewer" : "more");
    else if (count < wanted)
        reject(&self->text, "line %zu: the row is short: it has %zu cell%s, and the first has %zu",
               line, count, plural(count), cells->cols);
    else if (count > wanted)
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

static size_t header_numbers(const problem_spec *problem) {
    return problem->header == HEADER_NONE ? 0 : problem->header == HEADER_ROWS ? 1 : 2;
}

static bool fits_as_judge_file(const problem_spec *problem, const grid *line) {
    size_t at = problem->cases == CASES_COUNTED;
    int64_t cases = at ? (int64_t)cell_at(line, 0) : 1;
    for (; cases > 0 && at + 2 <= line->cols; cases--) {
        int64_t first = (int64_t)cell_at(line, at), second = (int64_t)cell_at(line, at + 1);
        if (first < 1 || second < 1)
            return false;
        at += 2 + (size_t)(first * second);
    }
    return header_numbers(problem) == 2 && cases == 0 && at == line->cols;
}

static bool starts_with_counting(const grid *cells) {
    for (size_t col = 0; col < cells->cols; col++)
        if (cell_at(cells, col) != (double)col)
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
    if (text->error[0] || self->options.format != FORMAT_DETECT || self->is_judge_file)
        return;
    if (self->current.rows == 1 && fits_as_judge_file(&self->problem, &self->current))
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
    const problem_spec *problem = &self->problem;
    bool swap = problem->header == HEADER_COLS_ROWS;
    cells->rows = problem->rows.least;
    if (header_numbers(problem) > 0 &&
        !read_header_number(self, swap ? "width" : "height", swap ? &cells->cols : &cells->rows))
        return false;
    if (header_numbers(problem) < 2)
        cells->cols = problem->shape == SHAPE_RECTANGLE ? problem->cols.least : cells->rows;
    else if (!read_header_number(self, swap ? "height" : "width",
                                 swap ? &cells->rows : &cells->cols))
        return false;
    if (!within_limits(shape_of(cells)))
        reject(&self->text,
               "line %zu: %zu rows of %zu cells are past the limits of %zu a side and %zu cells",
               self->text.line, cells->rows, cells->cols, GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS);
    return !self->text.error[0];
}

static void require_shape(reader *self, size_t line) {
    const grid *cells = &self->current;
    if (self->problem.shape != SHAPE_RECTANGLE && cells->rows != cells->cols)
        reject(&self->text, "line %zu: the grid is %zux%zu, but %s has as many rows as columns",
               line, cells->rows, cells->cols, self->problem.name);
}

/* How a case's cells lay on their lines. */
typedef struct {
    size_t count, last;
    size_t common_length; /* 0 unless all are whole and equal */
} case_lines;

static case_lines read_case_cells(reader *self, size_t promised) {
    tokenizer *text = &self->text;
    case_lines lines = {.last = text->line};
    bool regular = text->kind == TOKEN_LINE_END && self->ahead_taken == self->ahead_count;
    while (self->ahead_taken < self->ahead_count && self->stored < promised)
        store(self, self->ahead[self->ahead_taken++]);
    text->symbols = self->problem.cells == CELLS_PACKED ? self->problem.symbols : NULL;
    while (self->stored < promised && (skip_line_ends(text), text->kind == TOKEN_CELL)) {
        lines.last = text->line;
        size_t length = read_row(self, promised - self->stored);
        regular &=
            text->kind != TOKEN_CELL && (lines.count++ == 0 || length == lines.common_length);
        lines.common_length = regular ? length : 0;
    }
    text->symbols = header_numbers(&self->problem) ? NULL : text->symbols;
    skip_line_ends(text);
    return lines;
}

static void read_judge_case(reader *self) {
    tokenizer *text = &self->text;
    const grid *cells = &self->current;
    const problem_spec *problem = &self->problem;
    if (!read_header(self))
        return;
    require_shape(self, text->line);
    bool is_triangle = problem->shape == SHAPE_TRIANGLE;
    size_t header_line = text->line,
           promised = is_triangle ? triangle_cells(cells->rows) : cell_count(cells);
    case_lines lines = read_case_cells(self, promised);

    bool has_more = text->kind != TOKEN_END || self->ahead_taken < self->ahead_count;
    if (self->cases == SIZE_MAX && !has_more)
        self->cases = self->cases_read + 1;
    bool own_layout = cells->rows == cells->cols || header_numbers(problem) < 2 ||
                      (problem->cells == CELLS_ON_A_LINE && lines.count == 1);
    if (self->stored < promised)
        reject(text, "line %zu: the file ends early: %zu cells promised on line %zu, %zu found%s",
               lines.last, promised, header_line, self->stored, matrix_advice(self));
    else if (self->cases_read + 1 == self->cases && has_more)
        reject(text,
               "line %zu: data after the grid, whose header on line %zu promised %zu "
               "cell%s%s",
               text->line, header_line, promised, plural(promised), matrix_advice(self));
    else if (lines.common_length == cells->rows && !own_layout)
        reject(text,
               "line %zu: the header looks swapped: a %s header is %s first, so it means %zu row%s "
               "of %zu, but the lines below are %zu of %zu",
               header_line, problem->name, problem->header == HEADER_COLS_ROWS ? "width" : "height",
               cells->rows, plural(cells->rows), cells->cols, cells->cols, cells->rows);
    else if (lines.common_length == 2 && self->ahead_count == 2 &&
             self->options.format == FORMAT_DETECT && !text->symbols)
        remark(text,
               "line %zu: read as a header; if it is the first row of a two-column matrix, use "
               "--format matrix",
               header_line);
    if (is_triangle)
        unfold_triangle(self);
}

/* With no header, cells that are all on one line take their rows from the problem's shape. */
static void fold_line(reader *self, size_t line) {
    grid *cells = &self->current;
    shape_kind kind = self->problem.shape;
    size_t count = cells->cols,
           side = (size_t)sqrt((double)count * (kind == SHAPE_TRIANGLE ? 2 : 1));
    cells->cols = kind == SHAPE_RECTANGLE ? self->problem.cols.least : side;
    cells->rows = kind == SHAPE_RECTANGLE ? count / cells->cols : side;
    if (count != (kind == SHAPE_TRIANGLE ? triangle_cells(side) : cell_count(cells)))
        reject(&self->text, "line %zu: %zu cells do not fill a grid of this problem's shape", line,
               count);
    if (kind == SHAPE_TRIANGLE)
        unfold_triangle(self);
}

static void finish_matrix(reader *self, size_t line) {
    if (self->is_judge_file && self->problem.cells == CELLS_ON_A_LINE && self->current.rows == 1 &&
        !self->text.error[0])
        fold_line(self, line);
    else if (has_growing_rows(self))
        unfold_triangle(self);
    require_shape(self, line);
    if (!self->text.error[0])
        clear_unused_cells(&self->problem, &self->current);
}

/* The numbers that were read to tell the format are a header after all. */
static void begin_judge_file(reader *self, size_t numbers) {
    const problem_spec *problem = &self->problem;
    for (; self->ahead_count < numbers; self->ahead_count++)
        self->ahead[self->ahead_count] = (int32_t)cell_at(&self->current, self->ahead_count);
    self->stored = 0;
    self->current.type = GRIDPATH_U8;
    bool lacks_count =
        problem->cases == CASES_COUNTED && numbers == 2 && header_numbers(problem) == 2;
    self->is_judge_file = !lacks_count;
    self->cases = problem->cases == CASES_UNTIL_EOF ? SIZE_MAX : 1;
    if (problem->cases != CASES_COUNTED || lacks_count ||
        read_header_number(self, "count of cases", &self->cases))
        read_judge_case(self);
}

static void read_first_case(reader *self) {
    tokenizer *text = &self->text;
    const problem_spec *problem = &self->problem;
    self->cases = 1;
    skip_line_ends(text);
    size_t line = text->line;
    if (text->bracketed) {
        if (self->options.format == FORMAT_JUDGE)
            reject(text, "line %zu: a judge file has no brackets; use --format matrix", line);
        read_brackets(self);
        finish_matrix(self, line);
        return;
    }
    bool starts_with_cells = problem->header == HEADER_NONE && problem->cases != CASES_COUNTED;
    size_t numbers = starts_with_cells ? 0 : read_row(self, COUNT_OF(self->ahead));
    bool is_judge_matrix = starts_with_cells && problem->cases == CASES_ONE;
    bool is_too_long = numbers > larger(header_numbers(problem), 1);
    if (numbers == 0 && text->kind != TOKEN_CELL) {
        reject(text, "line %zu: the file ends without a grid", text->line);
    } else if (is_judge_matrix || self->options.format == FORMAT_MATRIX ||
               (self->options.format == FORMAT_DETECT && is_too_long)) {
        self->is_judge_file = is_judge_matrix;
        read_matrix(self);
        finish_matrix(self, line);
    } else {
        begin_judge_file(self, numbers);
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
