#include "tokenizer.h"

#include "characters.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

/* This much text is always in the buffer ahead of a token, unless the file ends sooner. */
enum { LOOKAHEAD = 4096, FIRST_BUFFER_SIZE = 1 << 16, LARGEST_BUFFER_SIZE = 1 << 26 };

void reject(tokenizer *self, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    if (!self->error[0])
        vsnprintf(self->error, sizeof self->error, pattern, arguments);
    va_end(arguments);
    self->kind = TOKEN_END;
}

void remark(tokenizer *self, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    if (self->note_count < MAX_NOTES)
        vsnprintf(self->notes[self->note_count++], MESSAGE_SIZE, pattern, arguments);
    va_end(arguments);
}

static char *new_buffer(size_t size) {
    return allocate(PLAIN_MARGIN + size + PLAIN_MARGIN, 1);
}

bool buffer_more(tokenizer *self) {
    size_t kept = (size_t)(self->end - self->at);
    if (feof(self->file) || self->error[0] || kept == LARGEST_BUFFER_SIZE)
        return false;
    char *outgrown = NULL;
    if (kept == self->buffer_size) {
        outgrown = self->buffer;
        self->buffer = new_buffer(self->buffer_size *= 2);
    }
    char *start = memmove(self->buffer + PLAIN_MARGIN, self->at, kept);
    free(outgrown);
    self->at = start;
    self->end = start + kept + fread(start + kept, 1, self->buffer_size - kept, self->file);
    *self->end = '\0';
    if (ferror(self->file))
        reject(self, "cannot read it: %s", strerror(errno));
    return true;
}

void refill(tokenizer *self) {
    if (self->end - self->at < LOOKAHEAD)
        buffer_more(self);
}

void tokenizer_open(tokenizer *self, FILE *file) {
    self->file = file;
    self->buffer = new_buffer(self->buffer_size = FIRST_BUFFER_SIZE);
    self->at = self->end = self->buffer + PLAIN_MARGIN;
    self->line = 1;
    refill(self);
}

size_t take_bytes(tokenizer *self, void *bytes, size_t count) {
    size_t taken = smaller(count, (size_t)(self->end - self->at));
    memcpy(bytes, self->at, taken);
    self->at += taken;
    taken += fread((char *)bytes + taken, 1, count - taken, self->file);
    if (ferror(self->file))
        reject(self, "cannot read it: %s", strerror(errno));
    return taken;
}

void pass_line_end(tokenizer *self) {
    self->at += starts_with(self->at, "\r\n") ? 2 : 1;
    self->line++;
}

static void reject_binary(tokenizer *self) {
    reject(self, "line %zu: a zero byte: this is UTF-16 or not text; save it as UTF-8", self->line);
}

static const char *separator_name(char separator) {
    return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "blanks";
}

/* `marks` separators, the last of them `mark`, stood between the last cell and the next. */
static void check_separation(tokenizer *self, size_t marks, char mark) {
    size_t cells = self->cells_in_row;
    if (cells == 0 && marks > 0 && self->may_have_labels && !self->rows_ended &&
        !self->title_fields)
        reject(self,
               "line %zu: cell 1 is empty; if it is the corner between row and column labels, "
               "use --row-labels yes",
               self->line);
    else if (marks > (cells > 0))
        reject(self, "line %zu: cell %zu is empty", self->line, cells + 1);
    else if (cells > 0 && self->separator && self->separator != mark &&
             !(self->lines_may_differ && cells == 1))
        reject(self,
               "line %zu: cells are separated both by %s and by %s; use one separator and "
               "no digit groups, and decimal commas only between semicolons",
               self->line, separator_name(self->separator), separator_name(mark));
    else if (cells > 0)
        self->separator = mark;
}

static bool has_decimal_commas(const tokenizer *self) {
    return self->separator == ';' && !self->bracketed;
}

/* Where one of the two marks is decimal, the other groups thousands. */
static void check_decimal_mark(tokenizer *self, cell_span cell) {
    size_t place = 0;
    while (place < cell.length && cell.text[place] != '.' && cell.text[place] != ',')
        place++;
    if (place == cell.length)
        return;
    int shown = (int)smaller(cell.length, LONGEST_QUOTED);
    if (self->decimal_mark && self->decimal_mark != cell.text[place])
        reject(self,
               "line %zu: cell %zu, \"%.*s\", has another decimal mark than the cells before it; "
               "use one mark, and no digit groups",
               self->line, self->cells_in_row, shown, cell.text);
    self->decimal_mark = cell.text[place];
    bool could_be_grouped = place > 0 && place + 4 == cell.length &&
                            fabs(self->number.value) >= 1 &&
                            (self->number.kind == WHOLE_NUMBER || has_decimal_commas(self));
    if (could_be_grouped && !self->noted_grouping)
        remark(self, "line %zu: read %.*s as %.15g, not as thousands", self->line, shown, cell.text,
               self->number.value);
    self->noted_grouping |= could_be_grouped;
}

static void read_cell(tokenizer *self, cell_span cell) {
    self->at = cell.after;
    char mark = has_decimal_commas(self) && memchr(cell.text, ',', cell.length) ? ',' : '.';
    int32_t whole = 0;
    number_kind kind = parse_number(cell.text, cell.length, mark, &whole);
    self->number = (number_token){kind, whole, self->line, ++self->cells_in_row};
    int shown = (int)smaller(cell.length, LONGEST_QUOTED);
    gridpath_cell_type real = self->wanted_type == GRIDPATH_F32 ? GRIDPATH_F32 : GRIDPATH_F64;
    if (kind == NOT_A_NUMBER)
        reject(self, "line %zu: cell %zu, \"%.*s\", is not a number%s", self->line,
               self->cells_in_row, shown, cell.text,
               self->cells_in_row == 1 && looks_like_label(self)
                   ? "; if the first column holds row labels, use --row-labels yes"
                   : "");
    else if ((kind != WHOLE_NUMBER || is_real(self->wanted_type)) &&
             !parse_real(cell.text, cell.length, real, &self->number.value))
        reject(self, "line %zu: cell %zu, \"%.*s\", is too large for %s", self->line,
               self->cells_in_row, shown, cell.text, type_names[real]);
    else
        check_decimal_mark(self, cell);
}

/* A label counts as cell 1, so that messages number the cells as the file does. */
static void pass_label(tokenizer *self) {
    refill(self);
    const char *start = self->label_separator == ' ' ? after_blanks(self->at) : self->at;
    self->at = end_of_field(start, self->label_separator);
    bool is_empty = after_blanks(start) >= self->at || starts_with(start, "\"\"");
    self->cells_in_row = !is_empty;
    if (is_empty && is_digit(*after_blanks(self->at)))
        reject(self, "line %zu: the row has no label", self->line);
}

static void read_symbol(tokenizer *self) {
    const char *symbol = strchr(self->symbols, *self->at);
    self->kind = TOKEN_CELL;
    self->cells_in_row++;
    if (symbol)
        self->number = (number_token){WHOLE_NUMBER, (double)(symbol - self->symbols), self->line,
                                      self->cells_in_row};
    else
        reject(self, "line %zu: cell %zu, \"%c\", is none of the symbols \"%s\"", self->line,
               self->cells_in_row, *self->at, self->symbols);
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
        self->kind = TOKEN_LINE_END; /* the next token passes it, so `line` is still this line */
    } else {
        return false;
    }
    if (self->label_separator && self->cells_in_row == 1)
        reject(self, "line %zu: the row has a label, and no cells", self->line);
    self->rows_ended += self->cells_in_row > 0;
    self->cells_in_row = 0;
    return true;
}

void next_token(tokenizer *self) {
    if (self->kind == TOKEN_LINE_END)
        pass_line_end(self);
    if (self->label_separator && self->cells_in_row == 0)
        pass_label(self);
    size_t marks = 0;
    char mark = ' ';
    bool quoted_nothing = false;
    for (refill(self); !self->error[0] && !read_row_end(self); refill(self)) {
        char byte = *self->at;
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
            reject_binary(self);
        } else {
            cell_span cell = scan_cell(self->at, has_decimal_commas(self));
            if (cell.length == 0) {
                quoted_nothing = true;
                self->at = cell.after;
                continue;
            }
            if (self->kind == TOKEN_CLOSE && starts_with(cell.text, "dtype=")) {
                self->at += strcspn(self->at, ")\r\n"); /* the end of what numpy prints */
                continue;
            }
            if (self->kind == TOKEN_CLOSE) {
                reject(self, "line %zu: \"%.*s\" follows a closing bracket; keep only the grid",
                       self->line, (int)smaller(cell.length, LONGEST_QUOTED), cell.text);
                return;
            }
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
