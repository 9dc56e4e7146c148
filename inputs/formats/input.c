#include "input.h"

#include "support/text.h"

#include <errno.h>

static grid_file open_one(const char *path, const problem_spec *problem, read_options options) {
    bool is_standard = strcmp(path, "-") == 0;
    FILE *file = is_standard ? stdin : fopen(path, "re");
    if (!file)
        fail("cannot read %s: %s", path, strerror(errno));
    setvbuf(file, NULL, _IONBF, 0); /* the tokenizer has a buffer of its own */
    return (grid_file){.name = is_standard ? "standard input" : path,
                       .reader = reader_new(file, problem, options)};
}

static void report_messages(const grid_file *self) {
    tokenizer *text = &self->reader->text;
    if (text->error[0])
        fail("%s: %s", self->name, printable(reader_error(self->reader)));
    for (size_t i = 0; i < COUNT_OF(text->notes); i++) {
        if (text->notes[i][0])
            note("%s: %s", self->name, printable(text->notes[i]));
        text->notes[i][0] = '\0';
    }
}

static grid_file read_series(series_id which, const char *path, const problem_spec *problem,
                             read_options options) {
    grid_file series = open_one(path, problem, options);
    series.name = format("%c (%s)", series_letter(which), series.name);
    read_case(series.reader);
    report_messages(&series);
    return series;
}

grid_file input_open(const char *path, const problem_spec *problem, read_options options) {
    if (!reads_one_series(&options))
        return open_one(path, problem, options);
    grid_file x = read_series(SERIES_X, path, problem, options);
    grid_file y = read_series(SERIES_Y, options.y_path, problem, options);
    x.name = format("%s and %s", x.name, y.name);
    join_series(x.reader, y.reader, problem);
    report_messages(&x);
    input_next(&y); /* closes it */
    x.is_case_read = true;
    return x;
}

grid_file input_from_text(const char *name, const char *text, size_t size,
                          const problem_spec *problem, read_options options) {
    FILE *file = fmemopen((char *)text, size, "r");
    if (!file)
        fail("out of memory");
    return (grid_file){.name = name, .reader = reader_new(file, problem, options)};
}

const grid *input_next(grid_file *self) {
    reader *from = self->reader;
    bool has_case = self->is_case_read || read_case(from);
    self->is_case_read = false;
    report_messages(self);
    if (has_case)
        return &from->current;
    if (from->text.file != stdin)
        fclose(from->text.file);
    reader_free(from);
    self->reader = NULL;
    return NULL;
}
