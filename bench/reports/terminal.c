/* Prints a report (a `page`) to standard output, with its tables fitted to 80 columns. */
#include "reports.h"
#include "support/text.h"

enum { PAGE_WIDTH = 80, COLUMN_GAP = 2, MOST_COLUMNS = 6, NARROWEST_NAME = 12 };

static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

static size_t width_of(const char *text) {
    size_t width = 0;
    for (; *text; text++)
        width += starts_character(*text);
    return width;
}

static const char *cut_to(size_t width, const char *text) {
    if (width_of(text) <= width)
        return text;
    size_t length = 0;
    for (size_t kept = strlen("..."); kept < width || !starts_character(text[length]); length++)
        kept += starts_character(text[length]);
    return format("%.*s...", (int)length, text);
}

static const char *in_colour(const char *cell) {
    static const struct {
        const char *start;
        colour shade;
    } known[] = {{"faster", GREEN}, {"same", GREEN}, {"slower, but", YELLOW}, {"slower", RED},
                 {"gone", RED},     {"wrong", RED},  {"does not build", RED}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (starts_with(cell, known[i].start))
            return coloured(known[i].shade, cell);
    return coloured(YELLOW, cell);
}

/* Makes each column as wide as its widest cell, with two exceptions. A left-aligned last column
 * needs room only for its heading, and the first column is narrowed to fit the page. */
static void choose_widths(const table *rows, size_t *widths) {
    const size_t columns = strlen(rows->alignment), last = columns - 1;
    for (size_t i = 0; i < rows->cells.count; i++)
        if (i % columns != last || i == last || rows->alignment[last] == 'r')
            widths[i % columns] = larger(widths[i % columns], width_of(rows->cells.items[i]));
    size_t others = 0;
    for (size_t column = 1; column < columns; column++)
        others += COLUMN_GAP + widths[column];
    widths[0] =
        smaller(widths[0], larger(PAGE_WIDTH - smaller(others, PAGE_WIDTH), NARROWEST_NAME));
}

/* Prints one row. An overlong name or verdict gets its own line, and other text is truncated. */
static void print_row(const section *part, const size_t *widths, size_t row) {
    const char *alignment = part->rows.alignment;
    const size_t columns = strlen(alignment);
    size_t printed = 0; /* the width of the line so far */
    for (size_t column = 0, start = 0; column < columns; start += widths[column++] + COLUMN_GAP) {
        const char *cell = part->rows.cells.items[row * columns + column];
        bool is_verdict = row > 0 && column > 0 && column == part->verdict_column;
        size_t room = PAGE_WIDTH - smaller(start, PAGE_WIDTH);
        if (column == 0 && width_of(cell) > widths[0]) {
            print_wrapped("", cell);
        } else if (is_verdict && width_of(cell) > room) {
            fputs(printed ? "\n" : "", stdout);
            print_wrapped("    ", in_colour(cell));
            return;
        } else if (*cell) {
            bool is_right = alignment[column] == 'r';
            cell = is_right ? cell : cut_to(larger(room, widths[column]), cell);
            size_t place = is_right ? start + widths[column] - width_of(cell) : start;
            printf("%*s%s", (int)(place - printed), "", is_verdict ? in_colour(cell) : cell);
            printed = place + width_of(cell);
        }
    }
    putchar('\n');
}

static void print_section(const section *part) {
    size_t widths[MOST_COLUMNS] = {0};
    choose_widths(&part->rows, widths);
    putchar('\n');
    print_wrapped("", printable(part->heading));
    for (size_t row = 0; row < part->rows.cells.count / strlen(part->rows.alignment); row++)
        print_row(part, widths, row);
}

void print_page(const page *self) {
    end_progress();
    const char *loaded = context_text(self->context, "kernel_file_compiler");
    print_wrapped("", format("%s; gridpath built by %s", context_text(self->context, "cpu"),
                             context_text(self->context, "compiler")));
    if (*loaded)
        print_wrapped("", format("kernel files built by %s", loaded));
    FOR_EACH (part, &self->sections)
        if (part->rows.cells.count)
            print_section(part);
    putchar('\n');
    fflush(stdout);
    FOR_EACH (each, &self->notes)
        note("%s", printable(*each));
    if (self->tally)
        print_wrapped("", self->tally);
    colour shade = self->status == EXIT_PASSED ? GREEN : self->status == EXIT_CANNOT ? YELLOW : RED;
    const char *opening = self->verdict ? format("%s: ", coloured(shade, self->verdict)) : "";
    FOR_EACH (sentence, &self->conclusion) {
        print_wrapped("", format("%s%s", opening, printable(*sentence)));
        opening = "";
    }
}
