#include "reader.h"

#include "reader_parts.h"

#include <stdlib.h>

reader *reader_new(FILE *file, const problem_spec *problem, read_options options) {
    reader *self = allocate(1, sizeof *self);
    self->plain_path = true;
    self->problem = *problem;
    if (options.pairs.is_set) {
        drop_judge_layout(&self->problem);
        options.format = reads_one_series(&options) ? FORMAT_MATRIX : FORMAT_JUDGE;
    }
    if (reads_one_series(&options))
        self->problem.geometry = SHAPE_RECTANGLE;
    self->options = options;
    self->current.band = band_in(&problem->rules);
    tokenizer_open(&self->text, file);
    self->is_npy = starts_as_npy(&self->text);
    if (options.pairs.is_set && !options.has_type && !self->is_npy) {
        self->options.has_type = true;
        self->options.type = GRIDPATH_F64;
    }
    self->text.wanted_type = self->options.has_type ? self->options.type : GRIDPATH_I32;
    /* A pair's header may have blanks, above frames that were saved with commas. */
    self->text.lines_may_differ =
        options.pairs.is_set ? !reads_one_series(&options) : problem->has_commas;
    return self;
}

void reader_free(reader *self) {
    grid_free(&self->current);
    free(self->items);
    free(self->text.buffer);
    free(self);
}

static bool starts_with_cells(const problem_spec *problem) {
    return problem->header == HEADER_NONE && problem->cases != CASES_COUNTED;
}

static void find_first_token(reader *self) {
    tokenizer *text = &self->text;
    file_format format = self->options.format;
    text->at = without_byte_order_mark(text->at);
    if (self->problem.cells == CELLS_PACKED &&
        (format == FORMAT_MATRIX || starts_with_cells(&self->problem)))
        text->symbols = self->problem.symbols;
    else
        skip_titles(text, format == FORMAT_JUDGE ? LABELS_NO : self->options.labels);
    next_token(text);
    skip_line_ends(text);
}

/* Reads ahead on the first line, and tells whether it could be a count or a header. */
static bool read_ahead(reader *self) {
    tokenizer *text = &self->text;
    bool is_whole = true;
    for (; text->kind == TOKEN_CELL && self->ahead_count < COUNT_OF(self->ahead);
         next_token(text)) {
        is_whole &= text->number.kind != NOT_WHOLE;
        self->ahead[self->ahead_count++] = text->number;
    }
    return is_whole && self->ahead_count <= larger(header_numbers(&self->problem), 1);
}

static bool is_matrix(reader *self) {
    const problem_spec *problem = &self->problem;
    file_format format = self->options.format;
    if (self->text.bracketed || self->text.label_separator)
        return true;
    if (starts_with_cells(problem)) {
        self->is_judge_file = problem->cases == CASES_ONE;
        return self->is_judge_file || format == FORMAT_MATRIX;
    }
    bool could_be_header = read_ahead(self);
    return format == FORMAT_MATRIX || (format == FORMAT_DETECT && !could_be_header);
}

static void read_first_text_case(reader *self) {
    tokenizer *text = &self->text;
    find_first_token(self);
    self->cases = 1;
    if (text->kind == TOKEN_END) {
        reject(text, "line %zu: the file ends without a %s", text->line,
               reads_one_series(&self->options) ? "frame, so the series is empty"
               : self->options.pairs.is_set     ? "pair"
                                                : "grid");
    } else if (self->options.pairs.is_set && !reads_one_series(&self->options)) {
        read_pair_file(self);
    } else if (text->bracketed && self->options.format == FORMAT_JUDGE) {
        reject(text, "line %zu: a judge file has no brackets; use --format matrix", text->line);
    } else if (self->options.labels == LABELS_YES && !text->label_separator) {
        reject(text, "line %zu: --row-labels yes is only for a matrix with a line for each row",
               text->line);
    } else if (is_matrix(self)) {
        read_matrix_file(self);
    } else {
        begin_judge_file(self);
        read_judge_case(self);
    }
}

static void read_text_case(reader *self) {
    tokenizer *text = &self->text;
    char opening[OPENING_SIZE];
    self->stored = 0;
    self->current.type = GRIDPATH_U8;
    if (self->cases_read == 0) {
        snprintf(opening, sizeof opening, "%.*s", OPENING_SIZE - 1, text->at);
        if (declared_form(opening)) {
            reject(text, "%s", declared_form(opening));
            return;
        }
        read_first_text_case(self);
    } else {
        read_judge_case(self);
    }
    if (!text->error[0])
        settle_type(self);
    /* If the file is of an unsupported kind, saying so helps more than the parse error does. */
    const char *form =
        text->error[0] && self->cases_read == 0 ? likely_form(opening, &self->problem) : NULL;
    if (form) {
        snprintf(text->error, sizeof text->error, "%s", form);
        text->note_count = 0;
    }
}

bool read_case(reader *self) {
    if (self->text.error[0] || (self->cases_read > 0 && self->cases_read == self->cases))
        return false;
    if (self->is_npy)
        read_npy_case(self);
    else
        read_text_case(self);
    if (reads_one_series(&self->options) && !self->text.error[0])
        settle_series(self);
    self->cases_read++;
    return !self->text.error[0];
}
