#include "tokenizer.h"

#include "number.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

/* This much text is always in the buffer ahead of a token, unless the file ends sooner. */
enum { LOOKAHEAD = 4096, LONGEST_CELL = 512, LONGEST_QUOTED = 40 };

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

static void refill(tokenizer *self) {
    size_t kept = (size_t)(self->end - self->at);
    if (kept >= LOOKAHEAD || feof(self->file))
        return;
    char *start = self->buffer + PLAIN_MARGIN;
    memmove(start, self->at, kept);
    self->at = start;
    self->end = start + kept + fread(start + kept, 1, TEXT_BUFFER_SIZE - kept, self->file);
    *self->end = '\0';
    if (ferror(self->file))
        reject(self, "cannot read it: %s", strerror(errno));
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The length of the blank here, or 0. No-break spaces come from web pages. */
static size_t blank_length(const char *text) {
    if (*text == ' ' || *text == '\t')
        return 1;
    if ((unsigned char)*text < 0x80)
        return 0;
    return starts_with(text, "\xc2\xa0") ? 2 : starts_with(text, "\xe2\x80\xaf") ? 3 : 0;
}

static const char *after_blanks(const char *text) {
    while (blank_length(text))
        text += blank_length(text);
    return text;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}
static bool is_separator(char byte) {
    return byte == ',' || byte == ';';
}
static bool is_open(char byte) {
    return byte == '[' || byte == '{';
}
static bool is_close(char byte) {
    return byte == ']' || byte == '}';
}

static bool ends_cell(const char *text) {
    return !*text || is_line_end(*text) || is_separator(*text) || is_close(*text) ||
           blank_length(text);
}

static void pass_line_end(tokenizer *self) {
    self->at += starts_with(self->at, "\r\n") ? 2 : 1;
    self->line++;
}

typedef struct {
    const char *text, *after;
    size_t length;
} cell_text;

/* The cell that starts here, without its quotes. A badly quoted one keeps them: it is no number. */
static cell_text scan_cell(const char *start) {
    if (*start == '"' || *start == '\'') {
        const char *text = after_blanks(start + 1);
        const char *close = text + strcspn(text, *start == '"' ? "\"\r\n" : "'\r\n");
        const char *end = close;
        while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        if (*close == *start && ends_cell(close + 1))
            return (cell_text){text, close + 1, (size_t)(end - text)};
    }
    const char *end = start + 1;
    while (!ends_cell(end))
        end++;
    return (cell_text){start, end, (size_t)(end - start)};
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
    if (cells == 0 && marks > 0)
        reject(self,
               "line %zu: the first cell is empty, which suggests row and column labels; "
               "save the grid without them",
               self->line);
    else if (marks > 1)
        reject(self, "line %zu: cell %zu is empty", self->line, cells + 1);
    else if (cells > 0 && self->separator && self->separator != mark)
        reject(self,
               "line %zu: cells are separated both by %s and by %s; use one separator, and "
               "no decimal commas or digit groups",
               self->line, separator_name(self->separator), separator_name(mark));
    else if (cells > 0)
        self->separator = mark;
}

static void read_cell(tokenizer *self, cell_text cell) {
    static const char *const complaints[] = {
        [NOT_WHOLE] = "is not a whole number",
        [OUT_OF_RANGE] = "is past the limit: numbers must fit 32 signed bits",
        [NOT_A_NUMBER] = "is not a number",
    };
    self->at = cell.after;
    self->cells_in_row++;
    number_kind kind = cell.length > LONGEST_CELL
                           ? NOT_A_NUMBER
                           : parse_number(cell.text, cell.length, &self->value);
    int shown = (int)smaller(cell.length, LONGEST_QUOTED);
    if (kind != WHOLE_NUMBER) {
        reject(self, "line %zu: cell %zu, \"%.*s\", %s", self->line, self->cells_in_row, shown,
               cell.text, complaints[kind]);
    } else if (cell.length > 4 && self->value != 0 && !self->noted_grouping &&
               starts_with(cell.text + cell.length - 4, ".000")) {
        remark(self, "line %zu: read %.*s as %d, not as thousands", self->line, shown, cell.text,
               self->value);
        self->noted_grouping = true;
    }
}

static void read_symbol(tokenizer *self) {
    const char *symbol = strchr(self->symbols, *self->at);
    self->kind = TOKEN_CELL;
    self->cells_in_row++;
    if (symbol)
        self->value = (int32_t)(symbol - self->symbols);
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
    } else if (self->at == self->end) {
        self->kind = TOKEN_END;
    } else if (!self->bracketed && is_line_end(byte)) {
        self->kind = TOKEN_LINE_END; /* the next token passes it, so `line` is still this line */
    } else {
        return false;
    }
    self->cells_in_row = 0;
    return true;
}

void next_token(tokenizer *self) {
    if (self->kind == TOKEN_LINE_END)
        pass_line_end(self);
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
            cell_text cell = scan_cell(self->at);
            if (cell.length == 0) {
                quoted_nothing = true;
                self->at = cell.after;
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

size_t take_plain_cells(tokenizer *self, uint8_t *cells, size_t room) {
    if (self->symbols || self->separator != ' ' || *self->at != ' ')
        return 0;
    size_t count = read_plain_cells(&self->at, cells, room);
    self->cells_in_row += count;
    return count;
}

/* Where nested brackets open on this line, after any `name =`, or NULL. */
static const char *find_brackets(const char *line) {
    const char *end = line + strcspn(line, "\r\n");
    const char *equals = memchr(line, '=', (size_t)(end - line));
    if (equals && !memchr(equals, '[', (size_t)(end - equals)) &&
        !memchr(equals, '{', (size_t)(end - equals)))
        equals = NULL; /* it follows the grid */
    for (const char *at = equals ? equals : line; at < end; at++) {
        if (!is_open(*at))
            continue;
        const char *next = after_blanks(at + 1);
        bool leads_line = at == after_blanks(line);
        if (is_open(*next) || is_line_end(*next) || (leads_line && strchr("0123456789-", *next)))
            return at;
    }
    return NULL;
}

typedef enum { EMPTY_LINE, TITLE_LINE, INDENTED_TITLE_LINE, DATA_LINE } line_kind;

static line_kind classify_line(const char *at) {
    bool first_is_empty = false;
    for (at = after_blanks(at); *at && !is_line_end(*at); at = after_blanks(at)) {
        cell_text cell = is_separator(*at) ? (cell_text){at, at + 1, 0} : scan_cell(at);
        int32_t value = 0;
        if (cell.length > 0 && parse_number(cell.text, cell.length, &value) != NOT_A_NUMBER)
            return DATA_LINE;
        if (cell.length > 0)
            return first_is_empty ? INDENTED_TITLE_LINE : TITLE_LINE;
        first_is_empty = true;
        at = cell.after;
    }
    /* Without a line end in sight, leave the rest to the tokens. */
    return *at ? EMPTY_LINE : DATA_LINE;
}

static void skip_titles(tokenizer *self) {
    size_t titles = 0, first_title = 0;
    line_kind last_title = TITLE_LINE;
    char quoted[LONGEST_QUOTED + 1] = "";
    for (refill(self); !self->error[0]; refill(self)) {
        line_kind kind = classify_line(self->at);
        const char *brackets = kind == DATA_LINE ? NULL : find_brackets(self->at);
        if (brackets) {
            self->at = brackets;
            self->bracketed = true;
        }
        if (brackets || kind == DATA_LINE)
            break;
        if (kind != EMPTY_LINE) {
            first_title = titles++ ? first_title : self->line;
            last_title = kind;
            snprintf(quoted, sizeof quoted, "%.*s",
                     (int)smaller(strcspn(self->at, "\r\n"), LONGEST_QUOTED), self->at);
        }
        for (; *self->at && !is_line_end(*self->at); refill(self))
            self->at++;
        if (*self->at)
            pass_line_end(self);
    }
    if (titles > 0)
        remark(self, "line %zu: skipped %zu title line%s, not starting with a number (\"%s\")%s",
               first_title, titles, plural(titles), quoted,
               last_title == INDENTED_TITLE_LINE ? "; the empty first cell suggests that column 1 "
                                                   "holds row labels, which count as cells"
                                                 : "");
}

void tokenizer_start(tokenizer *self, FILE *file) {
    self->file = file;
    self->at = self->end = self->buffer + PLAIN_MARGIN;
    self->line = 1;
    refill(self);
    self->at = without_byte_order_mark(self->at);
    if (!self->symbols)
        skip_titles(self);
    next_token(self);
}
