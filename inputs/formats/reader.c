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
    if (options.format == FORMAT_DETECT && options.header == SAID_YES)
        options.format = FORMAT_MATRIX;
    if (options.format == FORMAT_JUDGE && options.labels == UNSAID)
        options.labels = SAID_NO;
    self->options = options;
    self->current.band = band_in(&problem->rules);
    tokenizer_open(&self->text, file, &self->options);
    self->is_npy = starts_as_npy(&self->text);
    if (options.pairs.is_set && !options.has_type && !self->is_npy) {
        self->options.has_type = true;
        self->options.type = GRIDPATH_F64;
    }
    /* A pair's header may have blanks, above frames that were saved with commas. */
    self->text.lines_may_differ =
        options.pairs.is_set ? !reads_one_series(&options) : problem->has_commas;
    return self;
}

void reader_free(reader *self) {
    grid_free(&self->current);
    free(self->items);
    tokenizer_close(&self->text);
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
        read_titles(text, format == FORMAT_JUDGE || starts_with_cells(&self->problem));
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
    if (self->text.bracketed || self->text.label_separator || self->options.columns)
        return true;
    if (starts_with_cells(problem)) {
        self->is_judge_file = problem->cases == CASES_ONE && self->options.header != SAID_YES;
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
    } else if (self->options.labels == SAID_YES && (text->bracketed || text->symbols)) {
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
    /* A file that fits its judge header is clear, unless a spreadsheet has saved it. */
    if (text->decimal_doubt[0] && !text->is_decimal_mark_certain &&
        (!self->is_judge_file || text->separator == ';'))
        reject(text, "%s", text->decimal_doubt);
    if (!text->error[0])
        settle_type(self);
    /* If the file is of an unsupported kind, saying so helps more than the parse error does. */
    const char *form = text->error[0] && self->cases_read == 0
                           ? likely_form(opening, &self->problem, &self->options)
                           : NULL;
    if (form)
        snprintf(text->error, sizeof text->error, "%s", form);
}

static void require_options_to_fit(reader *self) {
    const read_options *options = &self->options;
    bool has_names_or_labels = options->header == SAID_YES || options->labels == SAID_YES;
    if (options->format == FORMAT_JUDGE && (has_names_or_labels || options->columns))
        reject(&self->text,
               "--columns, --header yes and --row-labels yes are for a matrix, not for "
               "a judge file or a pair's file");
    else if (self->is_npy && (has_names_or_labels && !reads_one_series(options)))
        reject(&self->text, "this is a .npy file, which has no header of names and no row labels");
    else if (options->columns && has_growing_rows(&self->problem))
        reject(&self->text, "--columns cannot choose from the rows of a triangle");
}

bool read_case(reader *self) {
    require_options_to_fit(self);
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
