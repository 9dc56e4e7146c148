#include "table.h"

#include "text.h"

#include <stdlib.h>

void table_add(table *self, const char *const *cells) {
    for (size_t i = 0; self->alignment[i]; i++)
        APPEND(&self->cells, printable(cells[i]));
}

void table_free(table *self) {
    free(self->cells.items);
}

static size_t characters(const char *utf8) {
    size_t count = 0;
    for (; *utf8; utf8++)
        count += (*utf8 & 0xc0) != 0x80;
    return count;
}

void table_print(FILE *out, const table *self) {
    size_t columns = strlen(self->alignment);
    size_t *widths = allocate(columns, sizeof *widths);
    for (size_t i = 0; i < self->cells.count; i++)
        widths[i % columns] = larger(widths[i % columns], characters(self->cells.items[i]));

    end_progress();
    for (size_t first = 0; first < self->cells.count; first += columns) {
        size_t owed = 0; /* padding is deferred until text follows, to avoid trailing spaces */
        for (size_t column = 0; column < columns; column++) {
            const char *cell = self->cells.items[first + column];
            size_t padding = widths[column] - characters(cell);
            size_t before = self->alignment[column] == 'r' ? padding : 0;
            if (*cell)
                fprintf(out, "%*s%s", (int)(owed + before), "", cell);
            owed = (*cell ? padding - before : owed + padding) + 2;
        }
        fputc('\n', out);
    }
    free(widths);
}

void table_print_markdown(FILE *out, const table *self) {
    size_t columns = strlen(self->alignment);
    for (size_t i = 0; i < self->cells.count; i++) {
        fputs("| ", out);
        put_markdown(out, self->cells.items[i]);
        fputs((i + 1) % columns ? " " : " |\n", out);
        for (const char *side = self->alignment; i + 1 == columns && *side; side++)
            fprintf(out, "| ---%s %s", *side == 'r' ? ":" : "", side[1] ? "" : "|\n");
    }
}

void table_print_html(FILE *out, const table *self) {
    size_t columns = strlen(self->alignment);
    fputs("<table>\n", out);
    for (size_t i = 0; i < self->cells.count; i++) {
        const char *tag = i / columns ? "td" : "th";
        fprintf(out, "%s<%s class=\"%c\">", i % columns ? "" : "<tr>", tag,
                self->alignment[i % columns]);
        put_html(out, self->cells.items[i]);
        fprintf(out, "</%s>%s", tag, (i + 1) % columns ? "" : "</tr>\n");
    }
    fputs("</table>\n", out);
}
