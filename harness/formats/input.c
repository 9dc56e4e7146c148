#include "input.h"

#include "support/text.h"

#include <errno.h>

grid_file input_open(const char *path, const problem_spec *problem, read_options options) {
    bool is_standard = strcmp(path, "-") == 0;
    FILE *file = is_standard ? stdin : fopen(path, "re");
    if (!file)
        fail("cannot read %s: %s", path, strerror(errno));
    setvbuf(file, NULL, _IONBF, 0); /* the tokenizer has a buffer of its own */
    return (grid_file){is_standard ? "standard input" : path, reader_new(file, problem, options),
                       0};
}

grid_file input_from_text(const char *name, const char *text, size_t size,
                          const problem_spec *problem, read_options options) {
    FILE *file = fmemopen((char *)text, size, "r");
    if (!file)
        fail("out of memory");
    return (grid_file){name, reader_new(file, problem, options), 0};
}

const grid *input_next(grid_file *self) {
    reader *from = self->reader;
    bool has_case = read_case(from);
    for (; self->notes_shown < from->text.note_count; self->notes_shown++)
        note("%s: %s", self->name, printable(from->text.notes[self->notes_shown]));
    if (from->text.error[0])
        fail("%s: %s", self->name, printable(from->text.error));
    if (has_case)
        return &from->current;
    if (from->text.file != stdin)
        fclose(from->text.file);
    reader_free(from);
    self->reader = NULL;
    return NULL;
}
