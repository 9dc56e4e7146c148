/* Reads a "judge file": text in the input format that an online judge sets for the problem. It may
 * start with a count of cases (grids). Each case has a header of sizes, if the format has one, and
 * then its cells. */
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

/* Returns a hint about other formats, to append to an error message. It stops suggesting --format
 * matrix once one grid has been read successfully in the judge's format. */
static const char *matrix_advice(const reader *self) {
    if (self->options.pairs.is_set)
        return "; a pair's file starts with \"rows cols dims\", and two series go after --pair";
    return self->cases_read ? "" : "; if the file has no header, use --format matrix";
}

size_t read_count_from(reader *self, const char *what, int least) {
    tokenizer *text = &self->text;
    size_t line = text->line;
    skip_line_ends(text);
    if (text->kind != TOKEN_CELL)
        reject_at(text, line, "the file ends before the %s of case %zu%s", what,
                  self->cases_read + 1, matrix_advice(self));
    const number_token number = text->number;
    next_token(text);
    if (number.kind != WHOLE_NUMBER || number.value < least)
        reject(text, "the %s is %.15g, and must be a whole number from %d to %d%s", what,
               number.value, least, INT32_MAX, matrix_advice(self));
    return (size_t)number.value;
}

static void read_header(reader *self) {
    grid *cells = &self->current;
    const problem_spec *problem = &self->problem;
    if (problem->header == HEADER_COLS_ROWS)
        cells->cols = read_count(self, "width");
    cells->rows = problem->header == HEADER_NONE ? problem->rows.least : read_count(self, "height");
    if (problem->header == HEADER_ROWS_COLS)
        cells->cols = read_count(self, "width");
    if (header_numbers(problem) < 2)
        cells->cols = has_equal_sides(problem) ? cells->rows : problem->cols.least;
    require_limits(&self->text, self->text.line, shape_of(cells));
    require_shape(self, self->text.line);
}

/* How one case's cells were spread over lines. */
typedef struct {
    size_t count, last;
    size_t common_length; /* cells per line, or 0 unless all lines are complete and equally long */
} case_lines;

static case_lines read_case_cells(reader *self, size_t promised) {
    tokenizer *text = &self->text;
    case_lines lines = {.last = text->line};
    bool regular = text->kind == TOKEN_LINE_END;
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
    read_header(self);

    size_t header_line = text->line, promised = cells_above(problem, shape_of(cells), cells->rows);
    case_lines lines = read_case_cells(self, promised);

    bool has_more = text->kind != TOKEN_END;
    if (self->cases == SIZE_MAX && !has_more)
        self->cases = self->cases_read + 1;
    bool own_layout = cells->rows == cells->cols || header_numbers(problem) < 2 ||
                      (problem->cells == CELLS_ON_A_LINE && lines.count == 1);
    if (self->stored < promised)
        reject_at(text, lines.last,
                  "the file ends early: %zu cells promised on line %zu, %zu found%s", promised,
                  header_line, self->stored, matrix_advice(self));
    if (self->cases_read + 1 == self->cases && has_more)
        reject(text, "data after the grid, whose header on line %zu promised %zu cell%s%s",
               header_line, promised, plural(promised), matrix_advice(self));
    if (lines.common_length == cells->rows && !own_layout)
        reject_at(text, header_line,
                  "the header looks swapped: a %s header is %s first, so it means %zu row%s "
                  "of %zu, but the lines below are %zu of %zu",
                  problem->name, problem->header == HEADER_COLS_ROWS ? "width" : "height",
                  cells->rows, plural(cells->rows), cells->cols, cells->cols, cells->rows);
    if (has_growing_rows(problem))
        unfold_triangle(self);
}

void begin_judge_file(reader *self) {
    const problem_spec *problem = &self->problem;
    bool lacks_count = problem->cases == CASES_COUNTED && whole_cells_ahead(&self->text) == 2 &&
                       header_numbers(problem) == 2;
    self->is_judge_file = !lacks_count;
    self->cases = problem->cases == CASES_UNTIL_EOF ? SIZE_MAX : 1;
    if (problem->cases == CASES_COUNTED && !lacks_count)
        self->cases = read_count(self, "count of cases");
}
