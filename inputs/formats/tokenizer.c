#include "tokenizer.h"

#include "characters.h"
#include "line_survey.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

/* LOOKAHEAD bytes are always in the buffer ahead of a token, unless the file ends sooner. */
enum { LOOKAHEAD = 4096, FIRST_BUFFER_SIZE = 1 << 16, LARGEST_BUFFER_SIZE = 1 << 26 };

void reject_at(tokenizer *self, size_t line, const char *pattern, ...) {
    int used = line ? sprintf(self->error, "line %zu: ", line) : 0;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(self->error + used, MESSAGE_SIZE - (size_t)used, pattern, arguments);
    va_end(arguments);
    longjmp(self->on_error, 1);
}

size_t take_bytes(tokenizer *self, void *bytes, size_t count) {
    size_t taken = smaller(count, (size_t)(self->end - self->at));
    memmove(bytes, self->at, taken);
    self->at += taken;
    taken += fread((char *)bytes + taken, 1, count - taken, self->file);
    if (ferror(self->file))
        reject_file(self, "cannot read it: %s", strerror(errno));
    return taken;
}

bool buffer_more(tokenizer *self) {
    size_t kept = (size_t)(self->end - self->at);
    if (feof(self->file) || kept == LARGEST_BUFFER_SIZE)
        return false;
    if (kept == self->buffer_size) {
        self->buffer_size *= 2;
        self->buffer = reallocate(self->buffer, PLAIN_MARGIN + self->buffer_size + PLAIN_MARGIN, 1);
        self->at = self->buffer + PLAIN_MARGIN;
        self->end = memset(self->buffer + PLAIN_MARGIN + kept, 0, kept + PLAIN_MARGIN);
    }
    char *start = self->buffer + PLAIN_MARGIN;
    self->end = start + take_bytes(self, start, self->buffer_size);
    self->at = start;
    *self->end = '\0';
    return true;
}

void refill(tokenizer *self) {
    if (self->end - self->at < LOOKAHEAD)
        buffer_more(self);
}

void tokenizer_open(tokenizer *self, FILE *file, const read_options *options) {
    self->file = file;
    self->options = options;
    self->buffer_size = FIRST_BUFFER_SIZE;
    self->buffer = allocate(PLAIN_MARGIN + FIRST_BUFFER_SIZE + PLAIN_MARGIN, 1);
    self->at = self->end = self->buffer + PLAIN_MARGIN;
    self->line = 1;
}

void tokenizer_close(tokenizer *self) {
    FOR_EACH (name, &self->names)
        free(*name);
    free(self->names.items);
    free(self->last_title);
    free(self->chosen.items);
    free(self->is_chosen);
    free(self->buffer);
}

void pass_line_end(tokenizer *self) {
    self->at += starts_with(self->at, "\r\n") ? 2 : 1;
    self->line++;
}

static const char *separator_name(char separator) {
    return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "blanks";
}

/* Rejects an empty cell or a change of separator. `marks` is the number of separators since the
 * previous cell, and `mark` is the last of them. */
static void check_separation(tokenizer *self, size_t marks, char mark) {
    size_t cells = self->cells_in_row;
    bool may_be_corner =
        cells == 0 && may_have_labels(self) && !self->rows_ended && !self->title_fields;
    if (marks > (cells > 0))
        reject(self, "cell %zu is empty%s", cells + 1,
               may_be_corner ? "; if it is the corner above row labels, use --row-labels yes" : "");
    if (cells == 0)
        return;
    if (self->separator && self->separator != mark && !(self->lines_may_differ && cells == 1))
        reject(self,
               "cells are separated both by %s and by %s; use one separator and no digit groups, "
               "and for decimal commas give --decimal comma",
               separator_name(self->separator), separator_name(mark));
    self->separator = mark;
}

static bool has_decimal_commas(const tokenizer *self) {
    return (self->separator == ';' || self->options->decimal_mark == ',') && !self->bracketed;
}

static noreturn void reject_cell(tokenizer *self, cell_span cell, const char *cause,
                                 const char *rest) {
    reject(self, "cell %zu, \"%.*s\", %s%s", self->cells_in_row,
           (int)smaller(cell.length, LONGEST_QUOTED), cell.text, cause, rest);
}

/* Checks that '.' and ',' are not both used as decimal marks. If the cell's mark could be a
 * thousands separator, as in 1,234, also prepares an error message in `decimal_doubt`. */
static void check_decimal_mark(tokenizer *self, cell_span cell) {
    size_t place = 0;
    while (place < cell.length && cell.text[place] != '.' && cell.text[place] != ',')
        place++;
    if (place == cell.length)
        return;
    if (self->decimal_mark && self->decimal_mark != cell.text[place])
        reject_cell(self, cell, "has another decimal mark than the cells before it",
                    "; use one mark, and no digit groups");
    self->decimal_mark = cell.text[place];
    double size = fabs(self->number.value);
    bool is_among_commas = self->separator == ',' || *cell.after == ',' || self->bracketed;
    bool could_be_grouped = place + 4 == cell.length && size >= 1 && size < 1000 &&
                            !is_among_commas &&
                            (self->number.kind == WHOLE_NUMBER || has_decimal_commas(self));
    self->is_decimal_mark_certain |=
        !could_be_grouped || self->decimal_mark == self->options->decimal_mark;
    if (!self->is_decimal_mark_certain && !self->decimal_doubt[0])
        snprintf(self->decimal_doubt, MESSAGE_SIZE,
                 "line %zu: %.*s may be %g or %g; for the first, give --decimal %s, and for the "
                 "second, save the file without digit groups",
                 self->line, (int)cell.length, cell.text, self->number.value,
                 self->number.value * 1000, self->decimal_mark == ',' ? "comma" : "point");
}

static number_kind parse_cell(const tokenizer *self, cell_span cell, double *value) {
    char mark = has_decimal_commas(self) && memchr(cell.text, ',', cell.length) ? ',' : '.';
    gridpath_cell_type type = self->options->has_type ? self->options->type : GRIDPATH_I32;
    return parse_number(cell.text, cell.length, mark, type, value);
}

static void read_cell(tokenizer *self, cell_span cell) {
    self->at = cell.after;
    double value = 0;
    number_kind kind = parse_cell(self, cell, &value);
    self->number = (number_token){kind, value, self->line, ++self->cells_in_row};
    if (kind == NOT_A_NUMBER)
        reject_cell(self, cell, "is not a number",
                    self->cells_in_row == 1 ? first_cell_advice(self) : "");
    if (kind == OVERFLOWS)
        reject_cell(self, cell, "is too large for ",
                    self->options->type == GRIDPATH_F32 ? "f32" : "f64");
    check_decimal_mark(self, cell);
}

size_t whole_cells_ahead(const tokenizer *self) {
    size_t count = self->number.kind == NOT_WHOLE ? 3 : 1;
    for (const char *at = after_empty_cells(self->at); count < 3 && *at && !is_line_end(*at);) {
        cell_span cell = scan_cell(at, has_decimal_commas(self));
        count = parse_cell(self, cell, &(double){0}) == NOT_WHOLE ? 3 : count + 1;
        at = after_empty_cells(cell.after);
    }
    return count;
}

/* Skips a row label. It counts as cell 1, so that cell numbers in messages match the file's
 * columns. */
static void pass_label(tokenizer *self) {
    refill(self);
    const char *start = self->label_separator == ' ' ? after_blanks(self->at) : self->at;
    self->at = end_of_field(start, self->label_separator);
    bool is_empty = after_blanks(start) >= self->at || starts_with(start, "\"\"");
    self->cells_in_row = !is_empty;
    if (is_empty && is_digit(*after_blanks(self->at)))
        reject(self, "the row has no label");
    bool is_numbered = is_digit(start[strspn(start, " \"-")]);
    self->has_numbered_labels |= is_numbered && self->rows_ended == 0;
    if (self->has_numbered_labels && !is_numbered && !is_empty && self->options->labels == UNSAID)
        reject(self, "this row's label is a word, unlike the first, so it may be a row of "
                     "totals; remove it, or keep it with --row-labels yes");
}

/* Reads the next field as a token, when --columns is given. A field that was not chosen may hold
 * any text, and is read as 0. Returns false at the end of the row. */
static bool read_field(tokenizer *self) {
    refill(self);
    const char separator = self->field_separator;
    const size_t column = self->cells_in_row;
    const char *rest = after_empty_cells(self->at);
    bool has_separator = column > 0 && separator != ' ' && *self->at == separator;
    if ((!*rest || is_line_end(*rest)) && (!has_separator || column >= self->width))
        return false;
    const char *start = separator == ' ' ? after_blanks(self->at) : self->at + has_separator;
    const char *end = end_of_field(start, separator);
    self->kind = TOKEN_CELL;
    if (column < self->width && self->is_chosen[column]) {
        cell_span field = trimmed_field(start, end);
        if (field.length == 0)
            reject(self, "cell %zu is empty", column + 1);
        read_cell(self, field);
    } else {
        self->number = (number_token){WHOLE_NUMBER, 0, self->line, ++self->cells_in_row};
        self->at = end;
    }
    return true;
}

static void read_symbol(tokenizer *self) {
    const char *symbol = strchr(self->symbols, *self->at);
    self->kind = TOKEN_CELL;
    self->cells_in_row++;
    if (!symbol)
        reject_cell(self, (cell_span){self->at, .length = 1}, "is none of the symbols ",
                    self->symbols);
    self->number = (number_token){WHOLE_NUMBER, (double)(symbol - self->symbols), self->line,
                                  self->cells_in_row};
    self->at++;
}

static bool read_row_end(tokenizer *self) {
    char byte = *self->at;
    if (self->bracketed && (is_open(byte) || is_close(byte))) {
        self->kind = is_open(byte) ? TOKEN_OPEN : TOKEN_CLOSE;
        self->at++;
    } else if (byte == ';' && self->semicolon_ends_row) {
        self->kind = TOKEN_SEMICOLON;
        self->at++;
    } else if (self->at == self->end) {
        self->kind = TOKEN_END;
    } else if (!self->bracketed && is_line_end(byte)) {
        /* Leave the line end for the next token to skip, so that errors report this line. */
        self->kind = TOKEN_LINE_END;
    } else {
        return false;
    }
    if (self->label_separator && self->cells_in_row == 1)
        reject(self, "the row has a label, and no cells");
    self->rows_ended += self->cells_in_row > 0;
    self->cells_in_row = 0;
    return true;
}

void next_token(tokenizer *self) {
    if (self->kind == TOKEN_LINE_END)
        pass_line_end(self);
    if (self->label_separator && self->cells_in_row == 0)
        pass_label(self);
    if (self->field_separator && read_field(self))
        return;
    size_t marks = 0;
    char mark = ' ';
    bool quoted_nothing = false;
    for (refill(self); !read_row_end(self); refill(self)) {
        char byte = *self->at;
        if (self->cells_in_row == 0 && !self->symbols &&
            (is_separator(byte) || byte == '\t' || byte == '"') &&
            is_line_end(*after_empty_cells(self->at)) && !self->valueless_line)
            self->valueless_line = self->line;
        if (blank_length(self->at)) {
            self->at += blank_length(self->at);
        } else if (is_line_end(byte)) {
            pass_line_end(self);
        } else if (self->symbols && byte) {
            read_symbol(self);
            return;
        } else if (is_separator(byte) || (byte == ')' && self->kind == TOKEN_CLOSE)) {
            marks++;
            mark = *self->at++;
        } else if (!byte) {
            reject(self, "a zero byte: this is UTF-16 or not text; save it as UTF-8");
        } else {
            cell_span cell = scan_cell(self->at, has_decimal_commas(self));
            if (cell.length == 0) {
                quoted_nothing = true;
                self->at = cell.after;
                continue;
            }
            if (self->kind == TOKEN_CLOSE && starts_with(cell.text, "dtype=")) {
                /* Skip the "dtype=..." that ends numpy's repr. */
                self->at += strcspn(self->at, ")\r\n");
                continue;
            }
            if (self->kind == TOKEN_CLOSE)
                reject(self, "\"%.*s\" follows a closing bracket; keep only the grid",
                       (int)smaller(cell.length, LONGEST_QUOTED), cell.text);
            self->kind = TOKEN_CELL;
            check_separation(self, quoted_nothing ? larger(marks, 2) : marks, mark);
            read_cell(self, cell);
            return;
        }
    }
}

void skip_line_ends(tokenizer *text) {
    while (text->kind == TOKEN_LINE_END)
        next_token(text);
}

size_t take_plain_cells(tokenizer *self, uint8_t *cells, size_t room) {
    if (self->symbols || self->separator != ' ' || *self->at != ' ')
        return 0;
    size_t count = read_plain_cells(&self->at, cells, room);
    self->cells_in_row += count;
    return count;
}
