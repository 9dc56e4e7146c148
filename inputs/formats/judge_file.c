/* Reads text in a problem's own layout: a count of cases, headers and cells. */
#include "reader_parts.h"

#include <math.h>

size_t header_numbers(const problem_spec *problem) {
    return problem->header == HEADER_NONE ? 0 : problem->header == HEADER_ROWS ? 1 : 2;
}

static bool is_count(double value) {
    return value >= 1 && value <= INT32_MAX && value == floor(value);
}

bool fits_as_judge_file(const problem_spec *problem, const grid *line) {
    size_t at = problem->cases == CASES_COUNTED;
    double count = at ? cell_at(line, 0) : 1;
    if (header_numbers(problem) != 2 || !is_count(count))
        return false;
    for (size_t cases = (size_t)count; cases > 0; cases--) {
        if (at + 2 > line->cols || !is_count(cell_at(line, at)) || !is_count(cell_at(line, at + 1)))
            return false;
        at += 2 + (size_t)cell_at(line, at) * (size_t)cell_at(line, at + 1);
    }
    return at == line->cols;
}

/* Once a whole case has fitted its header, the file is surely no matrix. */
static const char *matrix_advice(const reader *self) {
    if (self->options.pairs.is_set)
        return "; a pair's file starts with \"rows cols dims\", and two series go after --pair";
    return self->cases_read ? "" : "; if the file has no header, use --format matrix";
}

bool read_header_number(reader *self, const char *what, size_t *count) {
    tokenizer *text = &self->text;
    number_token number;
    if (self->ahead_taken < self->ahead_count) {
        number = self->ahead[self->ahead_taken++];
    } else {
        size_t line = text->line;
        skip_line_ends(text);
        if (text->kind != TOKEN_CELL)
            reject(text, "line %zu: the file ends before the %s of case %zu%s", line, what,
                   self->cases_read + 1, matrix_advice(self));
        number = text->number;
        next_token(text);
    }
    if (number.kind != WHOLE_NUMBER || number.value < 1)
        reject(text, "line %zu: the %s is %.15g, and must %s%s", number.line, what, number.value,
               number.kind == NOT_WHOLE ? "be a whole number"
               : number.value < 1       ? "be at least 1"
                                        : "fit 32 signed bits",
               matrix_advice(self));
    else
        *count = (size_t)number.value;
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
        cells->cols = !has_equal_sides(problem) ? problem->cols.least : cells->rows;
    else if (!read_header_number(self, swap ? "height" : "width",
                                 swap ? &cells->rows : &cells->cols))
        return false;
    if (!within_limits(shape_of(cells)))
        reject(&self->text,
               "line %zu: %zu rows of %zu cells are past the limits of %zu a side and %zu cells",
               self->text.line, cells->rows, cells->cols, GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS);
    return !self->text.error[0];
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
        store_number(self, &self->ahead[self->ahead_taken++]);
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

void read_judge_case(reader *self) {
    tokenizer *text = &self->text;
    const grid *cells = &self->current;
    const problem_spec *problem = &self->problem;
    if (!read_header(self))
        return;
    require_shape(self, text->line);

    size_t header_line = text->line, promised = cells_above(problem, shape_of(cells), cells->rows);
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
    if (has_growing_rows(problem))
        unfold_triangle(self);
}

void begin_judge_file(reader *self) {
    const problem_spec *problem = &self->problem;
    bool lacks_count =
        problem->cases == CASES_COUNTED && self->ahead_count == 2 && header_numbers(problem) == 2;
    self->is_judge_file = !lacks_count;
    self->cases = problem->cases == CASES_UNTIL_EOF ? SIZE_MAX : 1;
    if (problem->cases == CASES_COUNTED && !lacks_count)
        read_header_number(self, "count of cases", &self->cases);
}
