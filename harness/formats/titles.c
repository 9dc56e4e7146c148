/* Skips the titles and headers above a grid, and detects row labels. */
#include "tokenizer.h"

#include "characters.h"

#include <stdio.h>
#include <strings.h>

/* Where a grid's brackets open on this line, after any `name =`, or NULL. */
static const char *find_brackets(const char *line) {
    const char *end = end_of_line(line);
    const char *equals = memchr(line, '=', (size_t)(end - line));
    if (equals && !memchr(equals, '[', (size_t)(end - equals)) &&
        !memchr(equals, '{', (size_t)(end - equals)))
        equals = NULL; /* it follows the grid */
    for (const char *at = equals ? equals : line; at < end; at++) {
        if (!is_open(*at))
            continue;
        const char *next = after_blanks(at + 1);
        bool leads_line = at == after_blanks(line);
        /* A title may hold a list, such as "values = [0, 100]", but that has no second row. */
        bool has_rows = equals && !strchr("]})", next[strcspn(next, ";]})\r\n")]);
        if (is_open(*next) || is_line_end(*next) ||
            ((leads_line || has_rows) && strchr("0123456789-", *next)))
            return at;
    }
    return NULL;
}

typedef enum { FIELD_EMPTY, FIELD_WORDS, FIELD_MISSING, FIELD_NUMBER } field_kind;

/* A line, as far as it tells a title, a header and a row apart. */
typedef struct {
    const char *start, *end;
    size_t fields;          /* up to the last that is not empty */
    size_t numbers, filled; /* of those after the first; a missing number counts as one */
    field_kind first;
    int32_t first_value; /* -1 unless it is whole */
    char separator;      /* ';', ',', '\t' or ' ' */
    bool counts_up;      /* the fields from the first number on are 0, 1, 2... or 1, 2, 3... */
} line_survey;

static const char *after_empty_cells(const char *at) {
    for (at = after_blanks(at);; at = after_blanks(at)) {
        if (is_separator(*at))
            at++;
        else if ((*at == '"' || *at == '\'') && scan_cell(at, false).length == 0)
            at = scan_cell(at, false).after;
        else
            return at;
    }
}

static bool starts_with_number(const char *line) {
    const char *at = after_empty_cells(line);
    if (!*at)
        return true; /* with no line end in sight, the rest is left to the tokens */
    cell_span cell = scan_cell(at, false);
    return !is_line_end(*at) &&
           parse_number(cell.text, cell.length, '.', &(int32_t){0}) != NOT_A_NUMBER;
}

/* A mark that only pads the end of a line separates nothing. */
static char separator_of(const char *line, const char *end) {
    for (const char *mark = ";,\t"; *mark; mark++)
        if (after_empty_cells(end_of_field(line, *mark)) < end)
            return *mark;
    return ' ';
}

/* What spreadsheets, databases and languages write in place of a number. */
static bool marks_missing_number(cell_span cell) {
    static const char *const marks[] = {"NA",  "N/A",     "#N/A",      "<NA>",    "null",  "none",
                                        "nil", "missing", "undefined", "\\N",     "?",     "-",
                                        "--",  ".",       "#DIV/0!",   "#VALUE!", "#NUM!", "#REF!"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strlen(marks[i]) == cell.length && strncasecmp(cell.text, marks[i], cell.length) == 0)
            return true;
    return false;
}

static field_kind classify_field(const char *start, const char *end, int32_t *value) {
    *value = -1;
    start = after_blanks(start);
    cell_span cell = start < end ? scan_cell(start, false) : (cell_span){0};
    if (cell.length == 0 || is_separator(*start))
        return FIELD_EMPTY;
    if (after_blanks(cell.after) < end && !is_separator(*cell.after))
        return FIELD_WORDS;
    if (parse_number(cell.text, cell.length, '.', value) != NOT_A_NUMBER)
        return FIELD_NUMBER;
    return marks_missing_number(cell) ? FIELD_MISSING : FIELD_WORDS;
}

static line_survey survey(const char *start) {
    line_survey line = {.start = start, .end = end_of_line(start), .first_value = -1};
    line.separator = separator_of(start, line.end);
    int64_t next_value = -1;
    const char *at = line.separator == ' ' ? after_blanks(start) : start;
    for (size_t place = 1; at < line.end; place++) {
        const char *end = end_of_field(at, line.separator);
        int32_t value = 0;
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

static const char *next_filled_line(const char *at) {
    for (;;) {
        at += strspn(at, "\r\n");
        const char *first = after_empty_cells(at);
        if (!is_line_end(*first))
            return at;
        at = first;
    }
}

/* The current line, and the three below it that are not empty. Past the end they have no fields. */
enum { SURVEYED = 4 };

static void survey_lines(tokenizer *text, line_survey lines[SURVEYED]) {
    do {
        for (size_t i = 0; i < SURVEYED; i++)
            lines[i] = survey(i ? next_filled_line(lines[i - 1].end) : text->at);
    } while (lines[SURVEYED - 1].end == text->end && buffer_more(text));
}

/* Whether the rows start with names, or with 0, 1, 2 or 1, 2, 3. */
static bool start_with_labels(const line_survey rows[SURVEYED - 1]) {
    int32_t first = rows[0].first_value;
    if (rows[0].first == FIELD_WORDS)
        return rows[1].first == FIELD_WORDS;
    return (first == 0 || first == 1) && rows[1].first_value == first + 1 &&
           (rows[2].fields == 0 || rows[2].first_value == first + 2);
}

/* Plain words may be a title that happens to be one short of the cells below it. */
static bool is_laid_out_as_header(const line_survey *line, const line_survey *row) {
    size_t length = (size_t)(line->end - line->start);
    if (line->separator != ' ')
        return !memmem(line->start, length, ", ", 2);
    bool is_aligned = *line->start == ' ' && length == (size_t)(row->end - row->start);
    return is_aligned || (*line->start == '"' && line->end[-1] == '"');
}

/* Whether the line has a name for each cell of the row but its first. */
static bool names_all_but_first(const line_survey *line, const line_survey *row) {
    if (line->fields < 2 || line->filled + 1 != line->fields || line->separator != row->separator)
        return false;
    if (line->first == FIELD_EMPTY) /* a row may end in empty cells */
        return line->fields >= row->fields;
    bool ends_with_empty_name = line->separator != ' ' && line->end[-1] == line->separator &&
                                row->end[-1] != row->separator;
    return line->fields + 1 == row->fields && !ends_with_empty_name;
}

/* Whether the first line names the columns, but for a first column of labels. */
static bool is_header_beside_labels(const tokenizer *text, const line_survey lines[SURVEYED],
                                    row_labels labels) {
    const line_survey *line = &lines[0], *row = &lines[1];
    if (labels == LABELS_NO || row->first == FIELD_EMPTY || row->numbers == 0 ||
        row->numbers * 2 < row->fields || !names_all_but_first(line, row))
        return false;
    bool has_corner = line->first == FIELD_EMPTY;
    bool has_labels = labels == LABELS_YES || start_with_labels(row);
    if (!starts_with_number(line->start) && line->numbers * 2 <= line->fields)
        return has_labels || (has_corner ? line->fields >= 3 && line->fields == row->fields
                                         : is_laid_out_as_header(line, row));
    /* The line looks numeric, so it may be a short row or a judge file's header rather than names.
     * If the title above has a field for every column, that title was the header. */
    if (text->title_fields == row->fields)
        return false;
    if (has_labels && (row->first == FIELD_WORDS || (has_corner && labels == LABELS_YES)))
        return true;
    return line->counts_up && (line->fields >= 3 || line->first_value == 0) &&
           (has_labels || has_corner);
}

/* Whether a line that starts with no number is a row all the same: damaged, or with a label. `next`
 * points to the lines below it. */
static bool is_row(const line_survey *line, const line_survey *next, row_labels labels) {
    bool is_as_long = line->fields == next->fields || line->fields == next->fields + 1;
    /* A column's name does not start with a digit, as a mistyped number does. */
    bool is_mistyped = line->fields == 1 && next[1].fields == 1 &&
                       is_digit(line->start[strspn(line->start, " \t\"+-")]);
    bool is_all_missing = line->first == FIELD_MISSING && line->numbers == line->filled;
    if (labels != LABELS_YES)
        return is_as_long && (is_mistyped || is_all_missing ||
                              (line->numbers + (line->first == FIELD_MISSING)) * 2 > line->fields);
    bool names_columns = next->first == FIELD_NUMBER || (line->counts_up && line->fields > 3);
    return (is_as_long || next->fields == 0) && line->numbers * 2 >= line->fields && !names_columns;
}

typedef enum { EMPTY_LINE, TITLE_LINE, LABELS_HEADER_LINE, DATA_LINE } line_kind;

static line_kind classify_line(tokenizer *text, row_labels labels) {
    /* That is how a CSV file with one column has a missing value. */
    if (starts_with(text->at, "\"\"") && is_line_end(text->at[2]) &&
        survey(next_filled_line(text->at)).fields == 1 &&
        starts_with_number(next_filled_line(text->at)))
        reject(text, "line %zu: cell 1 is empty", text->line);
    if (is_line_end(*after_empty_cells(text->at)))
        return EMPTY_LINE;
    bool is_numeric = starts_with_number(text->at);
    const char *brackets = is_numeric ? NULL : find_brackets(text->at);
    if (brackets) {
        text->at = brackets;
        text->bracketed = true;
        return DATA_LINE;
    }
    /* Most files end here, before any long line is held in memory. */
    line_survey lines[SURVEYED] = {survey(text->at)};
    if (is_numeric && lines[0].first == FIELD_NUMBER && !lines[0].counts_up &&
        starts_with_number(next_filled_line(lines[0].end)))
        return DATA_LINE;

    survey_lines(text, lines);
    if (is_header_beside_labels(text, lines, labels))
        return LABELS_HEADER_LINE;
    /* Dashes may underline the names of a table's columns. */
    bool is_rule = lines[0].fields > 1 && text->at + strspn(text->at, "- ") == lines[0].end;
    /* After a header has been read, a line that holds a number is data. */
    bool is_under_header =
        labels != LABELS_YES && text->title_fields > 0 && text->title_fields == lines[1].fields &&
        lines[1].first == FIELD_NUMBER && lines[0].numbers > 0 &&
        lines[0].separator == lines[1].separator && lines[0].fields <= lines[1].fields + 1;
    if (is_numeric || (!is_rule && (is_under_header || is_row(&lines[0], &lines[1], labels))))
        return DATA_LINE;
    text->title_fields = lines[0].separator == lines[1].separator ? lines[0].fields : 0;
    if (lines[0].separator != ' ') /* the columns under its last names may be empty */
        text->title_fields = smaller(text->title_fields, lines[1].fields);
    return TITLE_LINE;
}

static void pass_line(tokenizer *text) {
    for (; *text->at && !is_line_end(*text->at); refill(text))
        text->at++;
    if (*text->at)
        pass_line_end(text);
}

void skip_titles(tokenizer *text, row_labels labels) {
    size_t titles = 0, first_title = 0, header = 0;
    char quoted[LONGEST_QUOTED + 1] = "";
    for (refill(text); !text->error[0] && !header; refill(text)) {
        line_kind kind = classify_line(text, labels);
        if (kind == DATA_LINE)
            break;
        if (kind == LABELS_HEADER_LINE)
            header = text->line;
        if (kind == TITLE_LINE && titles++ == 0) {
            first_title = text->line;
            snprintf(quoted, sizeof quoted, "%.*s",
                     (int)smaller(strcspn(text->at, "\r\n"), LONGEST_QUOTED), text->at);
        }
        pass_line(text);
    }
    if (titles > 0)
        remark(text, "line %zu: skipped %zu title line%s, not starting with a number (\"%s\")",
               first_title, titles, plural(titles), quoted);
    if (header)
        remark(text, "line %zu: skipped this header, and the row labels in the first column",
               header);
    if (text->bracketed)
        return;
    const char *row = next_filled_line(text->at);
    char separator = separator_of(row, end_of_line(row));
    if (separator == ';')
        text->separator = separator; /* known early, as the first cell may have a decimal comma */
    if (header || labels == LABELS_YES)
        text->label_separator = separator;
    text->may_have_labels = labels == LABELS_DETECT && !header;
    if (labels == LABELS_YES && !header && !titles)
        remark(
            text,
            "line %zu: read \"%.*s\" as a label and a row of cells; if it is a header, remove it",
            text->line, (int)smaller(strcspn(row, "\r\n"), LONGEST_QUOTED), row);
}

bool looks_like_label(const tokenizer *text) {
    const char *rest = after_empty_cells(text->at), *below = next_filled_line(end_of_line(rest));
    /* The row above it may be a header of numbers. */
    return text->may_have_labels && text->rows_ended <= 1 && *rest && !is_line_end(*rest) &&
           (*below ? !starts_with_number(below) : text->rows_ended == 0);
}
