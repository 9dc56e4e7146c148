#include "line_survey.h"

#include "characters.h"

#include <strings.h>

const char *after_empty_cells(const char *at) {
    for (at = after_blanks(at);; at = after_blanks(at)) {
        if (is_separator(*at))
            at++;
        else if ((*at == '"' || *at == '\'') && scan_cell(at, false).length == 0)
            at = scan_cell(at, false).after;
        else
            return at;
    }
}

bool starts_with_number(const char *line) {
    const char *at = after_empty_cells(line);
    if (!*at)
        return true; /* the buffer ends here, so let the tokenizer decide */
    cell_span cell = scan_cell(at, false);
    return parse_number(cell.text, cell.length, '.', GRIDPATH_I32, &(double){0}) != NOT_A_NUMBER;
}

bool starts_with_date(const char *line) {
    const char *at = line + strspn(line, " \"");
    size_t first = strspn(at, DIGITS);
    char mark = at[first];
    if (first == 0 || !mark || !strchr("-/.:", mark))
        return false;
    size_t second = strspn(at + first + 1, DIGITS);
    return (second == 1 || second == 2) &&
           (at[first + 1 + second] == mark || mark == ':' || (mark == '-' && first == 4));
}

/* Returns the line's separator. Separators that only trail at the end of the line do not count. */
static char separator_of(const tokenizer *text, const char *line, const char *end) {
    for (const char *mark = ";,\t"; *mark; mark++) {
        const char *at = end_of_field(line, *mark);
        bool is_decimal = *at == ',' && text->options->decimal_mark == ',' && is_digit(at[1]);
        if (after_empty_cells(at) < end && !is_decimal)
            return *mark;
    }
    return ' ';
}

/* Whether the cell is a common placeholder for a missing number, such as NA or null. */
static bool marks_missing_number(cell_span cell) {
    static const char *const marks[] = {"NA",  "N/A",     "#N/A",      "<NA>",    "null",  "none",
                                        "nil", "missing", "undefined", "\\N",     "?",     "-",
                                        "--",  ".",       "#DIV/0!",   "#VALUE!", "#NUM!", "#REF!"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strlen(marks[i]) == cell.length && strncasecmp(cell.text, marks[i], cell.length) == 0)
            return true;
    return false;
}

/* Returns what the field [start, end) holds. Also sets `*value` if that is a whole number. */
static field_kind classify_field(const char *start, const char *end, int32_t *value) {
    start = after_blanks(start);
    cell_span cell = start < end ? scan_cell(start, false) : (cell_span){0};
    if (cell.length == 0 || is_separator(*start))
        return FIELD_EMPTY;
    if (after_blanks(cell.after) < end && !is_separator(*cell.after))
        return FIELD_WORDS;
    double number = 0;
    number_kind kind = parse_number(cell.text, cell.length, '.', GRIDPATH_I32, &number);
    *value = kind == WHOLE_NUMBER ? (int32_t)number : *value;
    if (kind != NOT_A_NUMBER)
        return FIELD_NUMBER;
    return marks_missing_number(cell) ? FIELD_MISSING : FIELD_WORDS;
}

line_survey survey(const tokenizer *text, const char *start) {
    line_survey line = {.start = start, .end = end_of_line(start), .first_value = -1};
    line.separator = separator_of(text, start, line.end);
    int64_t next_value = -1;
    const char *at = line.separator == ' ' ? after_blanks(start) : start;
    for (size_t place = 1; at < line.end; place++) {
        const char *end = end_of_field(at, line.separator);
        int32_t value = -1;
        field_kind kind = classify_field(at, end, &value);
        at = is_separator(*end) ? end + 1 : after_blanks(end);
        if (place == 1) {
            line.first = kind;
            line.first_value = value;
        }
        if (kind == FIELD_EMPTY)
            continue;
        line.fields = place;
        line.filled += place > 1;
        line.numbers += place > 1 && kind != FIELD_WORDS;
        bool starts_count = place == (line.first == FIELD_NUMBER ? 1 : 2);
        line.counts_up =
            starts_count ? value == 0 || value == 1 : line.counts_up && value == next_value;
        next_value = (int64_t)value + 1;
    }
    return line;
}

const char *next_filled_line(const char *at) {
    for (;;) {
        at += strspn(at, "\r\n");
        const char *first = after_empty_cells(at);
        if (!is_line_end(*first))
            return at;
        at = first;
    }
}

void survey_lines(tokenizer *text, line_survey lines[SURVEYED]) {
    do {
        for (size_t i = 0; i < SURVEYED; i++)
            lines[i] = survey(text, i ? next_filled_line(lines[i - 1].end) : text->at);
    } while (lines[SURVEYED - 1].end == text->end && buffer_more(text));
}
