#include "reader.h"

#include "reader_parts.h"

#include <stdlib.h>

reader *reader_new(FILE *file, const problem_spec *problem, read_options options) {
    reader *self = allocate(1, sizeof *self);
    self->plain_path = true;
    self->problem = *problem;
    self->options = options;
    self->current.band = band_in(&problem->rules);
    tokenizer_open(&self->text, file, &self->options);
    self->text.lines_may_differ = problem->has_commas;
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

static bool is_matrix(reader *self) {
    const problem_spec *problem = &self->problem;
    file_format format = self->options.format;
    if (self->text.bracketed || self->text.label_separator || self->options.columns)
        return true;
    if (starts_with_cells(problem)) {
        self->is_judge_file = problem->cases == CASES_ONE && self->options.header != SAID_YES;
        return self->is_judge_file || format == FORMAT_MATRIX;
    }
    return format == FORMAT_MATRIX ||
           (format == FORMAT_DETECT &&
            whole_cells_ahead(&self->text) > larger(header_numbers(problem), 1));
}

static void read_first_text_case(reader *self) {
    tokenizer *text = &self->text;
    snprintf(self->opening, OPENING_SIZE, "%.*s", OPENING_SIZE - 1, text->at);
    reject_declared_form(text, self->opening);
    find_first_token(self);
    self->cases = 1;
    if (text->kind == TOKEN_END)
        reject(text, "the file ends without a %s",
               self->options.of_sequences   ? "sequence"
               : self->options.pairs.is_set ? "frame"
                                            : "number");
    if (self->options.pairs.is_set && !reads_one_series(&self->options)) {
        read_pair_file(self);
    } else if (text->bracketed && self->options.format == FORMAT_JUDGE) {
        reject(text, "a judge file has no brackets; use --format matrix");
    } else if (self->options.labels == SAID_YES && (text->bracketed || text->symbols)) {
        reject(text, "--row-labels yes is only for a matrix with a line for each row");
    } else if (is_matrix(self)) {
        read_matrix_file(self);
    } else {
        begin_judge_file(self);
        read_judge_case(self);
    }
}

static void read_text_case(reader *self) {
    tokenizer *text = &self->text;
    self->stored = 0;
    self->current.type = GRIDPATH_U8;
    if (self->cases_read == 0)
        read_first_text_case(self);
    else
        read_judge_case(self);
    /* 1,234 could be a fraction or a whole number. Reject it if nothing else in the file showed
     * which. Skip this check for a file in an online judge's format, unless it has semicolons
     * between cells, which show that a spreadsheet saved it. */
    if (text->decimal_doubt[0] && !text->is_decimal_mark_certain &&
        (!self->is_judge_file || text->separator == ';'))
        reject_file(text, "%s", text->decimal_doubt);
    settle_type(self);
    self->opening[0] = '\0';
}

static void begin_reading(reader *self) {
    read_options *options = &self->options;
    tokenizer *text = &self->text;
    refill(text);
    self->is_npy = starts_as_npy(text);
    self->is_fasta = options->of_sequences && reads_one_series(options) && starts_as_fasta(text);
    if (options->pairs.is_set)
        begin_pair_reading(self);
    if (options->format == FORMAT_DETECT && options->header == SAID_YES)
        options->format = FORMAT_MATRIX;
    if (options->format == FORMAT_JUDGE && options->labels == UNSAID)
        options->labels = SAID_NO;
    bool has_names_or_labels = options->header == SAID_YES || options->labels == SAID_YES;
    if (options->format == FORMAT_JUDGE && (has_names_or_labels || options->columns))
        reject_file(text, "--columns, --header yes and --row-labels yes are for a matrix, not for "
                          "a judge file or a pair's file");
    if (self->is_npy && has_names_or_labels && !reads_one_series(options))
        reject_file(text, "this is a .npy file, which has no header of names and no row labels");
    if (options->columns && has_growing_rows(&self->problem))
        reject_file(text, "--columns cannot choose from the rows of a triangle");
}

bool read_case(reader *self) {
    if (self->text.error[0] || (self->cases_read > 0 && self->cases_read == self->cases))
        return false;
    if (setjmp(self->text.on_error))
        return false;
    if (self->cases_read == 0)
        begin_reading(self);
    if (self->is_fasta)
        read_record(self);
    else if (self->is_npy)
        read_npy_case(self);
    else
        read_text_case(self);
    if (reads_one_series(&self->options) && !self->is_fasta)
        settle_series(self);
    self->cases_read++;
    return true;
}
