/* Shows two sequences as text, and their alignments in columns. */
#include "inputs/formats/drawing.h"
#include "sequences.h"

enum { MOST_COLUMNS = 72 };

/* Formats one symbol. It is escaped, as in \x2d, if it is not printable ASCII or could be mistaken
 * for a gap, a blank or a quote. */
static number_text symbol_text(const task_domain *domain, double symbol) {
    number_text written = cell_text(domain->type, symbol);
    const unsigned code = (unsigned)(int)symbol;
    if (domain->symbols.form == SYMBOLS_NUMBERS)
        return written;
    if (code > ' ' && code <= '~' && !strchr("-\"\\", (int)code))
        return (number_text){{(char)code}};
    snprintf(written.text, sizeof written.text,
             code <= UINT8_MAX    ? "\\x%02x"
             : code <= UINT16_MAX ? "\\u%04x"
                                  : "\\U%08x",
             code);
    return written;
}

static void draw_string(FILE *out, const task_domain *domain, const char *indent, const grid *pair,
                        series_id which) {
    const grid symbols = series_of(pair, which);
    int used = fprintf(out, "%s%c: \"", indent, series_letter(which));
    for (size_t i = 0; i < smaller(symbols.rows, MOST_DRAWN_VALUES); i++) {
        if (used >= MOST_COLUMNS)
            used = fprintf(out, "\n%s    ", indent) - 1;
        used += fprintf(out, "%s", symbol_text(domain, cell_at(&symbols, i)).text);
    }
    fputc('"', out);
    if (symbols.rows > MOST_DRAWN_VALUES)
        fprintf(out, " and %zu more", symbols.rows - MOST_DRAWN_VALUES);
    fputc('\n', out);
}

static bool is_alignment(const grid *pair, const gridpath_position *path, size_t length) {
    for (size_t k = 0; k < length; k++) {
        const gridpath_position from = path[k - (k > 0)], to = path[k];
        const uint32_t down = to.row - from.row, right = to.col - from.col;
        if (to.row > pair->rows || to.col > pair->cols || (k > 0 && (down | right) != 1))
            return false;
    }
    return pair->frames.dims == 1;
}

/* One printed column of an alignment: the symbol of x, a bar if the two are equal, and the symbol
 * of y. */
typedef struct {
    number_text lines[3];
} step_column;

static step_column column_of(const task_domain *domain, const grid *pair, gridpath_position from,
                             gridpath_position to) {
    step_column column = {{{"-"}, {" "}, {"-"}}};
    if (to.row > from.row)
        column.lines[0] = symbol_text(domain, cell_at(pair, from.row));
    if (to.col > from.col)
        column.lines[2] = symbol_text(domain, cell_at(pair, pair->rows + from.col));
    if (strcmp(column.lines[0].text, column.lines[2].text) == 0)
        column.lines[1] = (number_text){"|"};
    return column;
}

/* Prints as many alignment steps as fit on a line, from step `first`. Returns the next step to
 * print. */
static size_t draw_block(FILE *out, const task_domain *domain, const grid *pair, drawing how,
                         size_t first) {
    size_t step = first;
    for (size_t line = 0; line < 3; line++) {
        int used = fprintf(out, "%s%s", how.indent, line == 0 ? "x: " : line == 1 ? "   " : "y: ");
        for (step = first; step < how.length && used < MOST_COLUMNS; step++) {
            const step_column column = column_of(domain, pair, how.path[step - 1], how.path[step]);
            const size_t width = larger(strlen(column.lines[0].text), strlen(column.lines[2].text));
            used += fprintf(out, "%-*s", (int)width + (domain->symbols.form == SYMBOLS_NUMBERS),
                            column.lines[line].text);
        }
        fputc('\n', out);
    }
    return step;
}

static void draw_alignment(FILE *out, const task_domain *domain, const grid *pair, drawing how,
                           const char *whose, const char *worth) {
    if (how.length > MOST_DRAWN_VALUES || !is_alignment(pair, how.path, how.length))
        return;
    fprintf(out, "  %s", whose);
    if (how.length > 0 && (how.path->row || how.path->col))
        fprintf(out, ", from x[%u] and y[%u]", how.path->row, how.path->col);
    fprintf(out, "%s%s%s\n", worth ? ", worth " : "", worth ? worth : "",
            how.length < 2 ? ": no steps" : ":");
    for (size_t step = 1; step < how.length;)
        step = draw_block(out, domain, pair, how, step);
}

void draw_sequences(FILE *out, const task_domain *domain, const grid *pair, drawing how) {
    for (series_id which = SERIES_X; which <= SERIES_Y; which++) {
        if (domain->symbols.form == SYMBOLS_NUMBERS)
            draw_series(out, how.indent, pair, which);
        else
            draw_string(out, domain, how.indent, pair, which);
    }
    if (how.given_known < how.given_length || !is_alignment(pair, how.given, how.given_known))
        list_given_path(out, how, 0);
    else if (how.given_length > 0 || how.given_worth)
        draw_alignment(out, domain, pair,
                       (drawing){how.indent, how.given, .length = how.given_length},
                       "its alignment", how.given_worth);
    if (how.length > 0)
        draw_alignment(out, domain, pair, how, "a best alignment", how.right_total);
}
