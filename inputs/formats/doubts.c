/* Rejects a matrix file that is ambiguous, with a message naming the option that resolves it. */
#include "reader_parts.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

static double cell_in(const grid *cells, size_t row, size_t col) {
    return cell_at(cells, row * cells->cols + col);
}

/* Returns whether each cell of the column exceeds the one above it by an amount between `least` and
 * `most`, and the last cell exceeds the first. */
static bool rises_by(const grid *cells, size_t col, double least, double most) {
    for (size_t row = 1; row < cells->rows; row++) {
        double step = cell_in(cells, row, col) - cell_in(cells, row - 1, col);
        if (!(step >= least && step <= most))
            return false;
    }
    return cell_in(cells, cells->rows - 1, col) > cell_in(cells, 0, col);
}

/* Whether a column name suggests a time or an index: "t", "Time (s)" or "frame_id", but not "t1".
 * An empty name counts too, since pandas and R leave the index column unnamed. */
static bool names_time_or_index(const char *name) {
    static const char *const words[] = {"t",    "time",  "timestamp", "date",  "year", "seconds",
                                        "step", "frame", "sample",    "index", "id"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i]);
        if (strncasecmp(name, words[i], length) == 0 && !isalnum((unsigned char)name[length]))
            return true;
    }
    return !*name;
}

static bool first_column_may_be_labels(const reader *self) {
    const grid *cells = &self->current;
    const size_t names = self->text.title_fields;
    const double first = cell_at(cells, 0);
    bool has_header = names >= 2 && (names == cells->cols || names + 1 == cells->cols);
    bool is_long = cells->rows >= 3, starts_as_index = first == 0 || first == 1;
    if (rises_by(cells, 0, 1, 1) &&
        (has_header ? is_long || starts_as_index
                    : is_long && starts_as_index && !self->is_judge_file))
        return true;
    /* Saved timestamps are rounded, so allow their steps to differ by 10%. */
    double step = (cell_in(cells, cells->rows - 1, 0) - first) / (double)(cells->rows - 1);
    return reads_one_series(&self->options) && self->options.time != TIME_ACROSS_COLUMNS &&
           cells->rows >= 4 && rises_by(cells, 0, 0.9 * step, 1.1 * step);
}

static void question_columns(reader *self, size_t line) {
    tokenizer *text = &self->text;
    const grid *cells = &self->current;
    if (may_have_labels(text) && first_column_may_be_labels(self))
        reject_at(text, line,
                  "%sthe first column counts up, so it looks like a time or row labels; leave "
                  "it out with --columns 2- or --row-labels yes, or keep it with --row-labels no",
                  text->names.count ? "under a header, " : "");
    const size_t labels = text->label_separator != 0;
    for (size_t col = self->options.labels == SAID_NO;
         col < cells->cols && col + labels < text->names.count; col++) {
        const char *name = text->names.items[col + labels];
        if (names_time_or_index(name) && rises_by(cells, col, 0, INFINITY))
            reject_at(text, line,
                      "column %zu, \"%s\", looks like a time or an index; list the columns "
                      "to read after --columns, or give --columns %zu- for all",
                      col + labels + 1, name, labels + 1);
    }
}

/* Returns whether this matrix could instead be a file of two series, with three values per time
 * step. Such a file's header is three numbers ("rows cols dims"), so it looks like one more row. */
static bool fits_as_pair_file(const grid *cells) {
    return cells->cols == 3 && cell_at(cells, 2) == 3 && cell_at(cells, 0) >= 1 &&
           cell_at(cells, 1) >= 1 &&
           floor(cell_at(cells, 0)) + floor(cell_at(cells, 1)) + 1 == (double)cells->rows;
}

void question_matrix(reader *self, size_t line) {
    tokenizer *text = &self->text;
    const grid *cells = &self->current;
    bool may_have_sizes =
        self->options.format == FORMAT_DETECT && !self->is_judge_file && !text->label_separator;
    if (may_have_sizes && cells->rows == 1 && fits_as_judge_file(&self->problem, cells))
        reject_at(text, line,
                  "this single line is either a judge file or a matrix of one row; "
                  "choose with --format judge or --format matrix");
    if (may_have_sizes && self->options.header == UNSAID && !text->names.count &&
        fits_as_pair_file(cells))
        reject_at(text, line,
                  "this is either a pair's file, which starts with \"rows cols dims\", or a "
                  "matrix of three columns; choose with --dims 3 or --format matrix");
    if (cells->rows >= 2 && cells->cols >= 2)
        question_columns(self, line);
}
