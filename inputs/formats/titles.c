/* Skips the titles and headers above a grid, and detects row labels. */
#include "line_survey.h"
#include "reader_parts.h"

#include "characters.h"

#include <ctype.h>
#include <stdlib.h>

/* Returns the bracket that opens a grid on this line, after any `name =`, or NULL if there is
 * none. */
static const char *find_brackets(const tokenizer *text) {
    const char *line = text->at, *end = end_of_line(line);
    const char *equals = memchr(line, '=', (size_t)(end - line));
    if (equals && !memchr(equals, '[', (size_t)(end - equals)) &&
        !memchr(equals, '{', (size_t)(end - equals)))
        equals = NULL; /* no bracket follows it, so it is not the '=' of `name = [...]` */
    for (const char *at = equals ? equals : line; at < end; at++) {
        if (!is_open(*at))
            continue;
        const char *next = after_blanks(at + 1);
        bool leads_line = at == after_blanks(line);
        /* A title such as "values = [0, 100]" looks like a grid. So count the brackets after an '='
         * as a grid only if they hold more than one row, continue on the next line, or are on the
         * file's last line. */
        bool has_rows = equals && (!strchr("]})", next[strcspn(next, ";]})\r\n")]) ||
                                   next_filled_line(end) == text->end);
        if (is_open(*next) || is_line_end(*next) ||
            ((leads_line || has_rows) && strchr("0123456789-", *next)))
            return at;
    }
    return NULL;
}

/* Returns whether the first column looks like row labels: it holds text, or counts up from 0 or
 * 1. */
static bool start_with_labels(const line_survey rows[SURVEYED - 1]) {
    int32_t first = rows[0].first_value;
    if (rows[0].first == FIELD_WORDS)
        return rows[1].first == FIELD_WORDS;
    return (first == 0 || first == 1) && rows[1].first_value == first + 1 &&
           (rows[2].fields == 0 || rows[2].first_value == first + 2);
}

/* Whether the line is formatted like a table header. Counting fields is not enough, because a title
 * in prose may happen to have as many words as a header would. */
static bool is_laid_out_as_header(const line_survey *line, const line_survey *row) {
    size_t length = (size_t)(line->end - line->start);
    if (line->separator != ' ')
        return !memmem(line->start, length, ", ", 2);
    bool is_aligned = *line->start == ' ' && length == (size_t)(row->end - row->start);
    return is_aligned || (*line->start == '"' && line->end[-1] == '"');
}

/* Returns whether `line` has a column name for every cell of `row` except the first. */
static bool names_all_but_first(const line_survey *line, const line_survey *row) {
    if (line->fields < 2 || line->filled + 1 != line->fields || line->separator != row->separator)
        return false;
    if (line->first == FIELD_EMPTY) /* a row may end in empty cells */
        return line->fields >= row->fields;
    bool ends_with_empty_name = line->separator != ' ' && line->end[-1] == line->separator &&
                                row->end[-1] != row->separator;
    return line->fields + 1 == row->fields && !ends_with_empty_name;
}

/* Whether the first line holds column names, above rows that each start with a label. */
static bool is_header_beside_labels(const tokenizer *text, const line_survey lines[SURVEYED]) {
    const yes_or_no labels = text->options->labels;
    const line_survey *line = &lines[0], *row = &lines[1];
    if (labels == SAID_NO || text->options->header == SAID_NO || row->first == FIELD_EMPTY ||
        row->numbers == 0 || row->numbers * 2 < row->fields || !names_all_but_first(line, row))
        return false;
    bool has_corner = line->first == FIELD_EMPTY;
    bool has_labels = labels == SAID_YES || start_with_labels(row);
    if (!starts_with_number(line->start) && line->numbers * 2 <= line->fields)
        return has_labels || (has_corner ? line->fields >= 3 && line->fields == row->fields
                                         : is_laid_out_as_header(line, row));
    /* The line looks numeric, so instead of column names it may be a short row, or the grid's
     * sizes. It is not the header if the line above it already has a field for every column. */
    if (text->title_fields == row->fields)
        return false;
    if (has_labels && (row->first == FIELD_WORDS || (has_corner && labels == SAID_YES)))
        return true;
    if (line->counts_up && has_corner)
        return line->fields >= 3 || (has_labels && row->first_value == 0);
    return line->counts_up && has_labels && (line->fields >= 3 || line->first_value == 0);
}

/* Whether the command-line options allow text in a data row. */
static bool expects_words(const read_options *options) {
    return options->labels == SAID_YES || options->columns;
}

static bool is_dated_row(const line_survey *line) {
    return starts_with_date(line[0].start) &&
           (line[1].fields ? starts_with_date(line[1].start) : line[0].numbers > 0);
}

/* Whether the line looks like a mistyped number, such as "<5", "$5" or "1O.5". A column name such
 * as "ch1" has a letter before its first digit. */
static bool is_mistyped_number(const line_survey *line) {
    const char *at = line->start;
    while (at < line->end && !isalnum((unsigned char)*at))
        at++;
    return is_digit(*at) || starts_with(line->start, "\xef\xbc"); /* or a full-width digit */
}

static bool has_real_spelling(const line_survey *line) {
    const char *marks = line->separator == ',' ? ".eE\r\n" : ".,eE\r\n";
    return line->start + strcspn(line->start, marks) < line->end;
}

static bool may_be_sizes(const line_survey *line) {
    return line->first_value >= 1 && line->fields <= 2 && line->numbers == line->filled &&
           !has_real_spelling(line);
}

/* Whether a line that does not start with a number is still a data row, with a label or a damaged
 * first cell. */
static bool is_row(const read_options *options, const line_survey *line) {
    const line_survey *next = line + 1;
    bool is_as_long = line->fields == next->fields || line->fields == next->fields + 1;
    if (options->header == SAID_NO && line->fields == next->fields &&
        line->separator == next->separator && (next->first == FIELD_NUMBER || next->numbers > 0))
        return true;
    if (expects_words(options) && line->fields > 1)
        return (is_as_long || next->fields == 0) && line->numbers > 0 &&
               (next->fields == 0 || line->separator == next->separator) &&
               !(line->counts_up && line->fields > 3);
    /* A word and a number are usually a labelled row. But a line such as "Case 1" is a title if the
     * next line could give a grid's sizes, as in an online judge's input. */
    bool may_be_above_sizes = options->format != FORMAT_MATRIX && may_be_sizes(next);
    bool is_one_word_and_number =
        line->fields == 2 && line->numbers == 1 && !may_be_above_sizes &&
        line->separator == next->separator &&
        next->start <= line->end + (starts_with(line->end, "\r\n") ? 2 : 1);
    bool is_mistyped = line->fields == 1 && next[1].fields <= 1 && is_mistyped_number(line);
    bool is_all_missing = line->first == FIELD_MISSING && line->numbers == line->filled;
    return is_as_long && (is_mistyped || is_all_missing || is_one_word_and_number ||
                          (line->numbers + (line->first == FIELD_MISSING)) * 2 > line->fields);
}

typedef enum { EMPTY_LINE, RULE_LINE, TITLE_LINE, LABELS_HEADER_LINE, DATA_LINE } line_kind;

static line_kind classify_line(tokenizer *text) {
    /* A one-column CSV file writes a missing value as "". */
    if (starts_with(text->at, "\"\"") && is_line_end(text->at[2]) &&
        survey(text, next_filled_line(text->at)).fields == 1 &&
        starts_with_number(next_filled_line(text->at)))
        reject(text, "cell 1 is empty");
    if (is_line_end(*after_empty_cells(text->at)))
        return EMPTY_LINE;
    bool is_numeric = starts_with_number(text->at);
    const char *brackets = is_numeric ? NULL : find_brackets(text);
    if (brackets) {
        text->at = brackets;
        text->bracketed = true;
        return DATA_LINE;
    }
    /* Most files return here, which avoids buffering several long lines. */
    line_survey lines[SURVEYED] = {survey(text, text->at)};
    if (is_numeric && lines[0].first == FIELD_NUMBER && !lines[0].counts_up &&
        starts_with_number(next_filled_line(lines[0].end)))
        return DATA_LINE;

    survey_lines(text, lines);
    if (is_header_beside_labels(text, lines))
        return LABELS_HEADER_LINE;
    /* A line of dashes underlines a table's column names. */
    if (lines[0].fields > 1 && text->at + strspn(text->at, "- ") == lines[0].end)
        return RULE_LINE;
    /* Below a header, a line counts as data if it has a number, or if the options allow words in
     * rows. */
    bool holds_data =
        lines[1].first == FIELD_NUMBER
            ? lines[0].numbers > 0 && lines[0].separator == lines[1].separator
            : expects_words(text->options) && lines[1].numbers > 0 && lines[1].separator != ' ';
    bool is_under_header = text->title_fields > 0 && text->title_fields == lines[1].fields &&
                           lines[0].fields <= lines[1].fields + 1 && holds_data;
    return is_numeric || is_under_header || is_dated_row(lines) || is_row(text->options, lines)
               ? DATA_LINE
               : TITLE_LINE;
}

/* A summary of the title and header lines that skip_titles passed over. */
typedef struct {
    size_t count, first_line, last_line;
    char first[LONGEST_QUOTED + 1]; /* the start of the first skipped line */
    /* Whether the last skipped line is a header which shows that rows have labels. */
    bool has_labels;
    /* Whether a line that looks like data was skipped because of --header yes. */
    bool took_row;
} skipped_titles;

/* Whether the option `--header yes` makes the current line the header. The file's first line always
 * counts as the header. A line below a title counts only if, without the option, it would be
 * rejected for looking like both a header and data. */
static bool is_said_header(const tokenizer *text, const skipped_titles *titles) {
    if (text->options->header != SAID_YES || text->bracketed || titles->took_row || !*text->at)
        return false;
    const line_survey line = survey(text, text->at);
    return titles->count == 0 ||
           (text->title_fields != line.fields && (line.counts_up || line.first != FIELD_NUMBER));
}

static void record_title(tokenizer *text, skipped_titles *titles) {
    line_survey lines[SURVEYED];
    survey_lines(text, lines);
    text->title_fields = lines[0].separator == lines[1].separator ? lines[0].fields : 0;
    if (lines[0].separator != ' ') /* a row may end in empty cells */
        text->title_fields = smaller(text->title_fields, lines[1].fields);
    free(text->last_title);
    text->last_title = copy_of(text->at, (size_t)(lines[0].end - text->at));
    titles->last_line = text->line;
    text->valueless_line = 0;
    if (titles->count++ == 0) {
        titles->first_line = text->line;
        snprintf(titles->first, sizeof titles->first, "%s", text->last_title);
    }
    reject_declared_form(text, text->last_title);
}

static void pass_line(tokenizer *text) {
    for (; *text->at && !is_line_end(*text->at); refill(text))
        text->at++;
    if (*text->at)
        pass_line_end(text);
}

static skipped_titles skip_titles(tokenizer *text) {
    skipped_titles titles = {0};
    for (;; pass_line(text)) {
        refill(text);
        line_kind kind = classify_line(text);
        bool is_data = kind == DATA_LINE || (titles.has_labels && kind != EMPTY_LINE);
        if (is_data && (titles.has_labels || !is_said_header(text, &titles)))
            return titles;
        titles.took_row |= is_data;
        titles.has_labels |= kind == LABELS_HEADER_LINE;
        if (kind != EMPTY_LINE && kind != RULE_LINE)
            record_title(text, &titles);
        else if (kind == EMPTY_LINE && !is_line_end(text->at[strspn(text->at, " ")]))
            text->valueless_line = text->line;
    }
}

/* Whether the first row may be pandas' default header: 0, 1, 2... With only one or two columns,
 * such a row is as likely to be data, so it counts only if the rows below are written as floats. */
static bool may_be_numbered_header(const line_survey rows[SURVEYED]) {
    bool are_reals_below = true;
    for (size_t i = 1; i < SURVEYED && rows[i].fields > 0; i++)
        are_reals_below &= has_real_spelling(&rows[i]);
    return rows[0].counts_up && rows[0].first_value == 0 && !has_real_spelling(rows) &&
           rows[1].fields > 0 && (rows[0].fields >= 3 || are_reals_below);
}

/* Rejects the file if its first row could equally be a header. */
static void question_first_row(tokenizer *text, const line_survey rows[SURVEYED]) {
    const read_options *options = text->options;
    bool has_word_first = rows[0].first == FIELD_WORDS && rows[0].fields > 1 &&
                          !is_mistyped_number(rows) && expects_words(options);
    int shown = (int)smaller((size_t)(rows[0].end - rows[0].start), LONGEST_QUOTED);
    if (options->header == UNSAID && (has_word_first || may_be_numbered_header(rows)))
        reject(text,
               "\"%.*s\" may be the names of the columns, or the first row; choose with "
               "--header yes or --header no",
               shown, rows[0].start);
    if (options->columns && options->format == FORMAT_DETECT && may_be_sizes(rows))
        reject(text,
               "\"%.*s\" may be a judge file's header, and --columns needs a matrix; if "
               "it is the first row, add --format matrix",
               shown, rows[0].start);
}

/* Works out the separator, the column names and any row labels from the titles and the first
 * rows. */
static void settle_columns(tokenizer *text, const skipped_titles *titles, bool is_own_layout) {
    const read_options *options = text->options;
    line_survey rows[SURVEYED] = {survey(text, text->at)};
    if (titles->count || options->columns || rows[0].counts_up || rows[0].first != FIELD_NUMBER)
        survey_lines(text, rows);
    const char separator = rows[0].separator;
    if (separator == ';')
        /* Set this now, since the very first cell may have a decimal comma. */
        text->separator = separator;
    if (text->last_title)
        read_names(text, text->last_title, &rows[0], titles->has_labels);
    if (text->names.count == 0)
        text->valueless_line = 0; /* forget any line of bare separators: it was only spacing */
    if (text->names.count == 0 && !is_own_layout)
        question_first_row(text, rows);
    if (text->last_title && titles->last_line + 1 == text->line && !strchr(text->last_title, ',') &&
        separator == ',' && rows[0].fields == 2 && !options->decimal_mark)
        snprintf(text->decimal_doubt, MESSAGE_SIZE,
                 "line %zu: one name is over two fields, so the comma may be a decimal comma; "
                 "choose with --decimal comma, or --decimal point for two columns",
                 titles->last_line);

    bool has_dates = options->labels == UNSAID && rows[0].fields > 1 && is_dated_row(rows);
    if (options->columns) {
        /* A row with only one filled field does not show its separator, so use the next row's. */
        text->field_separator = rows[rows[0].fields == 1].separator;
        resolve_columns(text, larger(text->names.count, rows[0].fields));
    } else if (titles->has_labels || has_dates || options->labels == SAID_YES) {
        text->label_separator = separator;
        if (options->labels == UNSAID)
            snprintf(text->notes[1], MESSAGE_SIZE, "line %zu: skipped the %s in the first column",
                     text->line, has_dates ? "dates or times" : "row labels");
    }
}

void read_titles(tokenizer *text, bool is_own_layout) {
    skipped_titles titles = skip_titles(text);
    if (titles.count > 0 && text->at == text->end)
        reject_at(text, titles.first_line,
                  "no line starts with a number, from \"%s\" to the end of the file; if only "
                  "some columns hold numbers, choose them with --columns",
                  titles.first);
    if (titles.count > 0)
        snprintf(text->notes[0], MESSAGE_SIZE,
                 "line %zu: skipped %zu line%s of titles or names, from \"%s\"", titles.first_line,
                 titles.count, plural(titles.count), titles.first);
    if (!text->bracketed && *text->at)
        settle_columns(text, &titles, is_own_layout);
}

const char *first_cell_advice(const tokenizer *text) {
    const char *rest = after_empty_cells(text->at), *below = next_filled_line(end_of_line(rest));
    bool is_word_below = *below ? !starts_with_number(below) : text->rows_ended == 0;
    /* Suggest --row-labels for an error in the second row as well as the first, since a header of
     * numbers may have been read as the first row. */
    if (may_have_labels(text) && text->rows_ended <= 1 && *rest && !is_line_end(*rest) &&
        is_word_below)
        return "; if the first column holds row labels, use --row-labels yes";
    return text->rows_ended == 0 && text->names.count == 0 && text->options->header == UNSAID
               ? "; if this line is a title or holds names, use --header yes"
               : "";
}
