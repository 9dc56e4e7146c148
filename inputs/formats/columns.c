/* Reads a table's column names, and implements --columns. */
#include "reader_parts.h"

#include "characters.h"

#include <stdlib.h>

char *copy_of(const char *text, size_t length) {
    return memcpy(allocate(length + 1, 1), text, length);
}

static void add_name(tokenizer *text, const char *start, const char *end) {
    cell_span name = trimmed_field(start, end);
    APPEND(&text->names, copy_of(name.text, name.length));
}

void read_names(tokenizer *text, const char *header, const line_survey *row, bool has_labels) {
    line_survey line = survey(text, header + (starts_with(header, "# ") ? 2 : 0));
    const char separator = line.separator;
    if (row->fields == 1 && separator == ' ') {
        add_name(text, line.start, line.end);
        return;
    }
    bool lacks_corner = has_labels && line.fields + 1 == row->fields;
    if (!has_labels && line.fields > 1 && line.fields + 1 == row->fields &&
        line.end[-1] == separator)
        line.fields++; /* the last column has an empty name */
    bool has_empty_columns = separator != ' ' && line.fields > row->fields;
    bool is_separated_alike = separator == row->separator || row->fields == 1 ||
                              !(is_separator(separator) || is_separator(row->separator));
    if (!is_separated_alike || (line.fields != row->fields && !lacks_corner && !has_empty_columns))
        return;
    if (lacks_corner)
        add_name(text, line.start, line.start);
    const char *at = line.start;
    for (size_t i = 0; i < line.fields; i++) {
        at = separator == ' ' ? after_blanks(at) : at + (i > 0 && *at);
        const char *end = end_of_field(at, separator);
        add_name(text, at, end);
        at = end;
    }
}

/* Parses a range of columns, such as "3", "2-5", "2-" or "-3". A missing start means 1, and a
 * missing end means `width`. Returns false if `item` is not a range. */
static bool parse_range(const char *item, size_t width, size_t *first, size_t *last) {
    const char *dash = item + strspn(item, DIGITS), *second = dash + (*dash == '-');
    if (second[strspn(second, DIGITS)] || !strpbrk(item, DIGITS))
        return false;
    *first = dash > item ? strtoull(item, NULL, 10) : 1;
    *last = *second ? strtoull(second, NULL, 10) : *dash ? width : *first;
    return true;
}

/* The number of the column with this name, counted from 1, or 0 if there is none. */
static size_t find_name(tokenizer *text, const char *name) {
    size_t found = 0;
    for (size_t i = 0; i < text->names.count; i++) {
        if (strcmp(text->names.items[i], name) != 0)
            continue;
        if (found)
            reject_file(text,
                        "--columns: columns %zu and %zu are both named \"%s\"; choose by number",
                        found, i + 1, name);
        found = i + 1;
    }
    return found;
}

const char *header_text(const tokenizer *text) {
    enum { MOST_SHOWN = 10 };
    const char *header = "";
    for (size_t i = 0; i < smaller(text->names.count, MOST_SHOWN); i++)
        header = format("%s%s%s", header, i ? "," : "", text->names.items[i]);
    return text->names.count > MOST_SHOWN ? format("%s,...", header) : header;
}

static void choose(tokenizer *text, const char *item) {
    size_t first = 0, last = 0;
    if (!parse_range(item, text->width, &first, &last))
        first = last = find_name(text, item);
    bool is_found = first >= 1 && first <= last && last <= text->width;
    if (!is_found && reads_one_series(text->options) && text->width == 1 && !text->names.count) {
        text->ignores_choice = true; /* assume that --columns is meant for the other series' file */
        first = last = 1;
    } else if (!is_found) {
        reject_file(text, "--columns: %s is not among the file's columns, which are 1-%zu; %s",
                    item, text->width,
                    text->names.count ? format("the header is \"%s\"", header_text(text))
                                      : "the file has no header with a name for each");
    }
    for (size_t column = first - 1; column < last; column++) {
        if (text->is_chosen[column])
            reject_file(text, "--columns: column %zu is chosen twice", column + 1);
        text->is_chosen[column] = true;
        APPEND(&text->chosen, column);
    }
}

void resolve_columns(tokenizer *text, size_t width) {
    text->width = width;
    text->is_chosen = allocate(larger(width, 1), sizeof *text->is_chosen);
    for (const char *at = text->options->columns;; at++) {
        cell_span field = trimmed_field(at, end_of_field(at, ','));
        choose(text, format("%.*s", (int)field.length, field.text));
        if (!*(at = field.after))
            return;
    }
}

void keep_chosen_columns(reader *self) {
    tokenizer *text = &self->text;
    grid *cells = &self->current;
    if (!self->options.columns)
        return;
    if (self->is_list) {
        cells->rows = cells->cols;
        cells->cols = 1;
    }
    if (!text->is_chosen)
        resolve_columns(text, cells->cols);
    FOR_EACH (column, &text->chosen)
        if (*column >= cells->cols)
            reject_file(text, "--columns: the rows end before column %zu", *column + 1);
    const size_t count = text->chosen.count;
    double *kept = allocate(count, sizeof *kept);
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t i = 0; i < count; i++)
            kept[i] = cell_at(cells, row * cells->cols + text->chosen.items[i]);
        for (size_t i = 0; i < count; i++)
            set_cell(cells, row * count + i, kept[i]);
    }
    free(kept);
    cells->cols = count;
    self->stored = cell_count(cells);
}
