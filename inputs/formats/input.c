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

static void close_reader(reader *self) {
    if (self->text.file != stdin)
        fclose(self->text.file);
    reader_free(self);
}

static grid_file read_series(series_id which, const char *path, const problem_spec *problem,
                             read_options options) {
    grid_file series = open_one(path, problem, options);
    series.name = format("%c (%s)", series_letter(which), series.name);
    series.reader->is_y = which == SERIES_Y;
    read_case(series.reader);
    report_messages(&series);
    return series;
}

grid_file input_open(const char *path, const problem_spec *problem, read_options options) {
    if (!reads_one_series(&options))
        return open_one(path, problem, options);
    grid_file x = read_series(SERIES_X, path, problem, options);
    grid_file y = read_series(SERIES_Y, options.y_path, problem, options);
    grid_file both = {format("%s and %s", x.name, y.name), x.reader, .is_case_read = true};
    if (x.reader->is_fasta != y.reader->is_fasta)
        fail("%s: one is FASTA or FASTQ, and the other holds numbers", both.name);
    if (x.reader->is_fasta)
        return (grid_file){both.name, x.reader, true, x.name, y.name, .y_reader = y.reader};
    join_series(x.reader, y.reader, problem);
    report_messages(&both);
    close_reader(y.reader);
    return both;
}

/* Reads the next record of both files, and returns false when both have ended. If one file has a
 * single record, it is paired with every record of the other. */
static bool advance_records(const grid_file *self) {
    reader *x = self->reader, *y = self->y_reader;
    const bool has_x = read_case(x), has_y = read_case(y);
    report_messages(&(grid_file){self->x_name, .reader = x});
    report_messages(&(grid_file){self->y_name, .reader = y});
    const size_t fewer = smaller(x->cases_read, y->cases_read);
    if (has_x != has_y && fewer > 1)
        fail("%s has %zu records, and %s has more; they need equally many, or one of them just one",
             has_x ? self->y_name : self->x_name, fewer, has_x ? self->x_name : self->y_name);
    return has_x || has_y;
}

static const grid *join_records(grid_file *self) {
    const grid *x = &self->reader->current, *y = &self->y_reader->current;
    const shape size = {x->rows, y->rows};
    if (!within_limits(without_empty_sides(size)))
        fail("%s: pair %zu has %zu letters against %zu, which is past the limit of %zu cells",
             self->name, larger(self->reader->cases_read, self->y_reader->cases_read), size.rows,
             size.cols, GRIDPATH_MAX_CELLS);
    grid_free(&self->joined);
    self->joined = grid_like(&(grid){.frames.dims = 1}, size, GRIDPATH_U8);
    copy_series(x, series_of(&self->joined, SERIES_X));
    copy_series(y, series_of(&self->joined, SERIES_Y));
    return &self->joined;
}

grid_file input_from_text(const char *name, const char *text, size_t size,
                          const problem_spec *problem, read_options options) {
    FILE *file = fmemopen((char *)text, size, "r");
    if (!file)
        fail("out of memory");
    return (grid_file){.name = name, .reader = reader_new(file, problem, options)};
}

const grid *input_next(grid_file *self) {
    bool has_case =
        self->is_case_read || (self->y_reader ? advance_records(self) : read_case(self->reader));
    self->is_case_read = false;
    report_messages(self);
    if (has_case)
        return self->y_reader ? join_records(self) : &self->reader->current;
    close_reader(self->reader);
    if (self->y_reader)
        close_reader(self->y_reader);
    grid_free(&self->joined);
    self->reader = self->y_reader = NULL;
    return NULL;
}
