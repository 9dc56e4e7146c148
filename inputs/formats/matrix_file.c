/* Reads a grid that has no header of sizes, given as lines or in brackets. */
#include "reader_parts.h"

#include <math.h>

/* A matrix may give a triangle by its rows alone, or as the whole square. */
static bool is_given_by_rows(const reader *self) {
    return has_growing_rows(&self->problem) && self->current.cols == 1;
}

/* Reads a row of a matrix, or the rest of its first. */
static void read_matrix_row(reader *self) {
    grid *cells = &self->current;
    bool grows = is_given_by_rows(self);
    size_t line = self->text.line, wanted = grows ? cells->rows + 1 : cells->cols;
    size_t start =
        grows ? cells_above(&self->problem, shape_of(cells), cells->rows) : cell_count(cells);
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

/* As in [[1,2],[3,4]], from the second bracket. */
static void read_nested_rows(reader *self) {
    tokenizer *text = &self->text;
    do {
        expect(text, TOKEN_OPEN, "a bracket to open a row");
        read_matrix_row(self);
        expect(text, TOKEN_CLOSE, "a bracket to close the row");
    } while (text->kind == TOKEN_OPEN);
}

/* As in [1 2; 3 4], from the first cell. */
static void read_semicolon_rows(reader *self) {
    tokenizer *text = &self->text;
    text->semicolon_ends_row = true;
    read_matrix_row(self);
    self->is_list = text->kind != TOKEN_SEMICOLON;
    if (self->is_list && !reads_one_series(&self->options))
        reject(text, "line %zu: expected rows, as in [[1,2],[3,4]] or [1 2; 3 4]", text->line);
    while (text->kind == TOKEN_SEMICOLON && (next_token(text), text->kind == TOKEN_CELL))
        read_matrix_row(self);
    text->semicolon_ends_row = false;
}

static void read_brackets(reader *self) {
    tokenizer *text = &self->text;
    expect(text, TOKEN_OPEN, "a bracket");
    if (text->kind == TOKEN_CELL)
        read_semicolon_rows(self);
    else
        read_nested_rows(self);
    expect(text, TOKEN_CLOSE, "another row, or a bracket to close the grid");
    if (text->kind != TOKEN_END)
        reject(text, "line %zu: data after the grid", text->line);
}

static void read_lines(reader *self, size_t line) {
    tokenizer *text = &self->text;
    for (size_t i = 0; i < self->ahead_count; i++)
        store_number(self, &self->ahead[i]);
    size_t first_empty = 0, empty_gaps = 0;
    do {
        size_t below = text->line + 1;
        if (text->valueless_line)
            reject(text,
                   "line %zu has no values, and may be a missing row; fill it in, or remove it",
                   text->valueless_line);
        read_matrix_row(self);
        skip_line_ends(text);
        if (text->kind == TOKEN_CELL && text->line > below && empty_gaps++ == 0)
            first_empty = below;
    } while (text->kind == TOKEN_CELL);
    /* In a single column, an empty line is also how a missing value is saved. It is only spacing
     * if all the lines have it. */
    if (self->current.cols == 1 && !text->label_separator && !is_given_by_rows(self) &&
        empty_gaps && empty_gaps + 1 < self->current.rows)
        reject(text, "line %zu is empty, and may be a missing value; fill it in, or remove it",
               first_empty);
    if (!text->error[0] && !self->options.columns)
        question_matrix(self, line);
}

/* With no header, cells that are all on one line take their rows from the problem's shape. */
static void fold_line(reader *self, size_t line) {
    grid *cells = &self->current;
    const problem_spec *problem = &self->problem;
    size_t count = cells->cols,
           side = (size_t)sqrt((double)count * (has_growing_rows(problem) ? 2 : 1));
    cells->cols = has_equal_sides(problem) ? side : problem->cols.least;
    cells->rows = has_equal_sides(problem) ? side : count / cells->cols;
    if (count != cells_above(problem, shape_of(cells), cells->rows))
        reject(&self->text, "line %zu: %zu cells do not fill a grid of this problem's shape", line,
               count);
    if (has_growing_rows(problem))
        unfold_triangle(self);
}

void read_matrix_file(reader *self) {
    size_t line = self->text.line;
    if (self->text.bracketed)
        read_brackets(self);
    else
        read_lines(self, line);
    keep_chosen_columns(self);
    if (self->is_judge_file && self->problem.cells == CELLS_ON_A_LINE && self->current.rows == 1 &&
        !self->text.error[0])
        fold_line(self, line);
    else if (is_given_by_rows(self))
        unfold_triangle(self);
    require_shape(self, line);
    if (!self->text.error[0])
        clear_unused_cells(&self->problem, &self->current);
}
