/* Reads a "matrix file": one grid with no header of sizes. It has a line for each row, or is in
 * brackets, as in [[1,2],[3,4]]. */
#include "reader_parts.h"

#include <math.h>

#define FILL_IN "; fill it in, or remove it"

/* Whether the file gives a triangle as rows of growing length, rather than as a full square. */
static bool is_given_by_rows(const reader *self) {
    return has_growing_rows(&self->problem) && self->current.cols == 1;
}

static void read_matrix_row(reader *self) {
    tokenizer *text = &self->text;
    grid *cells = &self->current;
    size_t line = text->line, wanted = is_given_by_rows(self) ? cells->rows + 1 : cells->cols;
    size_t count = read_row(self, cells->rows ? wanted + 1 : GRIDPATH_MAX_SIDE + 1);
    if (cells->rows++ == 0)
        cells->cols = wanted = count;
    if (count == 0)
        reject_at(text, line, "row %zu is empty", cells->rows);
    /* The file may hold two series instead of a matrix. Its first row is then "rows cols dims", and
     * its second row has `dims` cells. `count` stops at one more than `wanted`, which is 4 here, so
     * cap `dims` at 4 before comparing. */
    bool may_be_pair = cells->rows == 2 && wanted == 3 && self->options.format == FORMAT_DETECT &&
                       fmin(cell_at(cells, 2), 4) == (double)count;
    if (count != wanted)
        reject_at(text, line, "the row is %s: it has %s %zu cell%s, and needs %zu%s",
                  count < wanted ? "short" : "long", count < wanted ? "only" : "over",
                  smaller(count, wanted), plural(smaller(count, wanted)), wanted,
                  may_be_pair ? "; if the first line is a pair's \"rows cols dims\", give --dims"
                              : "");
    require_limits(text, line, shape_of(cells));
}

static void expect(tokenizer *text, token_kind kind, const char *what) {
    if (text->kind != kind)
        reject(text, "expected %s, as in [[1,2],[3,4]]", what);
    next_token(text);
}

/* Reads rows in the form [1 2; 3 4]. The opening bracket has already been consumed. */
static void read_semicolon_rows(reader *self) {
    tokenizer *text = &self->text;
    text->semicolon_ends_row = true;
    read_matrix_row(self);
    self->is_list = text->kind != TOKEN_SEMICOLON;
    if (self->is_list && !reads_one_series(&self->options))
        reject(text, "expected rows, as in [[1,2],[3,4]] or [1 2; 3 4]");
    while (text->kind == TOKEN_SEMICOLON && (next_token(text), text->kind == TOKEN_CELL))
        read_matrix_row(self);
}

static void read_brackets(reader *self) {
    tokenizer *text = &self->text;
    expect(text, TOKEN_OPEN, "a bracket");
    if (text->kind == TOKEN_CELL)
        read_semicolon_rows(self);
    while (self->current.rows == 0 || (text->kind == TOKEN_OPEN && !text->semicolon_ends_row)) {
        expect(text, TOKEN_OPEN, "a bracket to open a row");
        read_matrix_row(self);
        expect(text, TOKEN_CLOSE, "a bracket to close the row");
    }
    text->semicolon_ends_row = false;
    expect(text, TOKEN_CLOSE, "another row, or a bracket to close the grid");
    if (text->kind != TOKEN_END)
        reject(text, "data after the grid");
}

static void read_lines(reader *self, size_t line) {
    tokenizer *text = &self->text;
    size_t first_empty = 0, empty_gaps = 0;
    do {
        size_t below = text->line + 1;
        if (text->valueless_line)
            reject_file(text, "line %zu has no values, and may be a missing row" FILL_IN,
                        text->valueless_line);
        read_matrix_row(self);
        skip_line_ends(text);
        if (text->kind == TOKEN_CELL && text->line > below && empty_gaps++ == 0)
            first_empty = below;
    } while (text->kind == TOKEN_CELL);
    /* In a one-column file, an empty line may be a missing value. Accept empty lines as mere
     * spacing only if there is one between every two rows. */
    if (self->current.cols == 1 && !text->label_separator && !is_given_by_rows(self) &&
        empty_gaps && empty_gaps + 1 < self->current.rows)
        reject_file(text, "line %zu is empty, and may be a missing value" FILL_IN, first_empty);
    if (!self->options.columns)
        question_matrix(self, line);
}

/* Reshapes cells that came on a single line, with no header, into the rows that the problem
 * requires. */
static void fold_line(reader *self, size_t line) {
    grid *cells = &self->current;
    const problem_spec *problem = &self->problem;
    size_t count = cells->cols,
           side = (size_t)sqrt((double)count * (has_growing_rows(problem) ? 2 : 1));
    cells->cols = has_equal_sides(problem) ? side : problem->cols.least;
    cells->rows = has_equal_sides(problem) ? side : count / cells->cols;
    if (count != cells_above(problem, shape_of(cells), cells->rows))
        reject_at(&self->text, line, "%zu cells do not fill a grid of this problem's shape", count);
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
    if (self->is_judge_file && self->problem.cells == CELLS_ON_A_LINE && self->current.rows == 1)
        fold_line(self, line);
    else if (is_given_by_rows(self))
        unfold_triangle(self);
    require_shape(self, line);
    clear_unused_cells(&self->problem, &self->current);
}
