/* Reads a pair of series, x and y: from one file that holds both, or from two files that each hold
 * one. A frame is one time step of a series, and has one or more values. */
#include "inputs/formats/reader_parts.h"

#include <math.h>
#include <strings.h>

/* Rejects a series that has a NaN or an infinity. `name` prefixes the message: "x: ", "y: " or
 * "". */
static void require_finite(tokenizer *text, const grid *series, const char *name) {
    size_t count = cell_count(series), bad = 0, padding = count;
    while (bad < count && isfinite(cell_at(series, bad)))
        bad++;
    while (padding > bad && isnan(cell_at(series, padding - 1)))
        padding--;
    const size_t frame = bad / series->cols + 1, value = bad % series->cols + 1;
    if (bad < count && padding == bad && frame > 1 && value == 1)
        reject_file(text, "%sframe %zu is NaN, up to the series' end; trim the padding", name,
                    frame);
    if (bad < count)
        reject_file(text, "%sframe %zu%s is %s, and a series must be finite", name, frame,
                    series->cols > 1 ? format(", value %zu", value) : "",
                    isnan(cell_at(series, bad)) ? "NaN" : "infinite");
}

static void require_dims(reader *self, size_t dims) {
    size_t wanted = self->options.pairs.frames.dims;
    if (dims > GRIDPATH_MAX_DIMS)
        reject_file(&self->text, "a frame of %zu values is past the limit of %zu%s", dims,
                    GRIDPATH_MAX_DIMS, reads_one_series(&self->options) ? "; see --time-axis" : "");
    if (wanted && dims != wanted)
        reject_file(&self->text, "a frame has %zu value%s, but --dims is %zu", dims, plural(dims),
                    wanted);
}

static void require_lengths(tokenizer *text, const problem_spec *problem, shape size) {
    if (!within_limits(without_empty_sides(size)))
        reject_file(text, "%zu frames against %zu are past the limits of %zu a side and %zu cells",
                    size.rows, size.cols, GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS);
    if (has_equal_sides(problem) && size.rows != size.cols)
        reject_file(text, "x has %zu frames and y has %zu, but %s has as many rows as columns",
                    size.rows, size.cols, problem->name);
}

void begin_pair_reading(reader *self) {
    read_options *options = &self->options;
    drop_judge_layout(&self->problem);
    options->pairs.frames.has_labels = takes_labels(&self->problem);
    /* For CTC, the user's options describe the file of scores, so ignore them for the labels. */
    if (options->pairs.frames.has_labels && self->is_y)
        *options = (read_options){.pairs = {true, .frames.dims = 1}, .y_path = options->y_path};
    options->format = reads_one_series(options) ? FORMAT_MATRIX : FORMAT_JUDGE;
    if (reads_one_series(options))
        self->problem.geometry = SHAPE_RECTANGLE;
    if (!options->has_type && !self->is_npy) {
        options->has_type = true;
        options->type = GRIDPATH_F64;
    }
    /* In a pair file, the header may use spaces while the frames use commas. */
    self->text.lines_may_differ = !reads_one_series(options);
}

static void read_frames(reader *self, series_id which, size_t count, size_t dims) {
    tokenizer *text = &self->text;
    for (size_t frame = 0; frame < count; frame++) {
        size_t last_line = text->line;
        skip_line_ends(text);
        size_t found = read_row(self, dims + 1);
        if (found == 0)
            reject_at(text, last_line, "the file ends early: %zu frames of %c promised, %zu found",
                      count, series_letter(which), frame);
        if (found != dims)
            reject(text, "frame %zu of %c has %s values than the header's %zu", frame + 1,
                   series_letter(which), found < dims ? "fewer" : "more", dims);
    }
}

/* Validates the CTC labels in `from`, and stores them in the pair as int32_t. `from` may point to
 * the same memory. */
static void store_labels(tokenizer *text, const grid *from, grid *pair) {
    for (size_t i = 0; i < pair->cols; i++) {
        const double label = cell_at(from, i);
        if (!(label >= 1 && label < (double)pair->frames.dims) || label != floor(label))
            reject_file(text,
                        "label %zu is %.15g, but a frame has %zu classes and 0 is the blank, so a "
                        "label is a whole number from 1 to %zu",
                        i + 1, label, pair->frames.dims, pair->frames.dims - 1);
        memcpy((int32_t *)series_of(pair, SERIES_Y).cells + i, &(int32_t){(int32_t)label},
               sizeof(int32_t));
    }
}

void read_pair_file(reader *self) {
    tokenizer *text = &self->text;
    grid *pair = &self->current;
    /* A series of floats has a length of at least 1, but a sequence of integers may be empty. */
    const int least = is_real(self->options.type);
    pair->rows = read_count_from(self, "length of x", least);
    pair->cols = read_count_from(self, "length of y", least);
    const size_t dims = read_count(self, "length of a frame");
    if (text->kind == TOKEN_CELL)
        reject(text, "expected \"rows cols dims\" alone; two series go after --pair");
    if (!self->options.is_finding || larger(pair->rows, pair->cols) > GRIDPATH_MAX_SIDE)
        require_lengths(text, &self->problem, shape_of(pair));
    require_dims(self, dims);
    read_frames(self, SERIES_X, pair->rows, dims);
    const bool has_labels = self->options.pairs.frames.has_labels;
    read_frames(self, SERIES_Y, pair->cols, has_labels ? 1 : dims);
    skip_line_ends(text);
    if (text->kind != TOKEN_END)
        reject(text, "data after the pair, whose header promised %zu frames and %zu", pair->rows,
               pair->cols);
    settle_type(self);
    pair->frames = (frame_form){dims, self->options.pairs.frames.metric, has_labels};
    const grid x = series_of(pair, SERIES_X), y = series_of(pair, SERIES_Y);
    require_finite(text, &x, "x: ");
    if (has_labels)
        store_labels(text, &(grid){y.rows, 1, pair->type, .cells = y.cells}, pair);
    else
        require_finite(text, &y, "y: ");
}

static void transpose(grid *series) {
    grid turned = grid_like(series, (shape){series->cols, series->rows}, series->type);
    for (size_t i = 0; i < cell_count(series); i++)
        set_cell(&turned, i % series->cols * series->rows + i / series->cols, cell_at(series, i));
    grid_free(series);
    *series = turned;
}

void settle_series(reader *self) {
    grid *series = &self->current;
    const read_options *options = &self->options;
    /* A file with a single row is read as a series with one value per frame, unless the options or
     * a header show that the whole row is one frame. */
    bool has_columns =
        options->columns || self->text.names.count > 0 || options->pairs.frames.has_labels;
    bool is_row_of_frames =
        series->rows == 1 && series->cols != options->pairs.frames.dims && !has_columns;
    /* A text file with one row or one column counts as one-dimensional. */
    bool has_two_axes = self->is_npy ? !self->is_list : series->cols > 1 && !is_row_of_frames;
    if (has_two_axes)
        self->given_shape = shape_of(series);
    if (has_two_axes && options->time != TIME_UNSAID ? options->time == TIME_ACROSS_COLUMNS
                                                     : is_row_of_frames)
        transpose(series);
    require_dims(self, series->cols);
    require_finite(&self->text, series, "");
}

static const char *advice_on_unequal_dims(const grid *x, const grid *y) {
    const grid *single = x->cols == 1 ? x : y, *other = x->cols == 1 ? y : x;
    if (single->cols == 1 && single->rows == other->cols)
        return format("; if one row is a single frame, give --dims %zu", other->cols);
    return x->rows == y->rows ? "; if time runs along the other axis, see --time-axis" : "";
}

/* Whether the user must say which axis is time. That is so for two arrays of the same shape with
 * more columns than rows, since libraries disagree on the convention. If the shapes differ, only
 * one choice of axis can give frames of equal length. */
static bool has_unclear_time_axis(const reader *x, const reader *y) {
    const read_options *options = &x->options;
    const shape size = x->given_shape;
    return options->time == TIME_UNSAID && !options->pairs.frames.dims && !options->columns &&
           size.cols > size.rows && size.rows == y->given_shape.rows &&
           size.cols == y->given_shape.cols;
}

/* Whether some column name appears in both files' headers, but at different positions. */
static bool has_reordered_names(const tokenizer *x, const tokenizer *y) {
    const size_t x_labels = x->label_separator != 0, y_labels = y->label_separator != 0;
    for (size_t i = 0; i + x_labels < x->names.count && i + y_labels < y->names.count; i++) {
        const char *name = x->names.items[i + x_labels];
        if (strcasecmp(name, y->names.items[i + y_labels]) == 0)
            continue;
        for (size_t j = y_labels; j < y->names.count; j++)
            if (strcasecmp(name, y->names.items[j]) == 0)
                return true;
    }
    return false;
}

static void require_series_to_match(reader *x, const reader *y) {
    tokenizer *text = &x->text;
    const shape first = shape_of(&x->current), second = shape_of(&y->current);
    if (text->ignores_choice && y->text.ignores_choice)
        reject_file(text, "each has a single column with no name, which --columns does not match");
    if (has_unclear_time_axis(x, y))
        reject_file(text,
                    "both have the shape (%zu, %zu), so which axis is time? Give --time-axis 0 if "
                    "each row is a frame, or --time-axis -1 if each column is",
                    x->given_shape.rows, x->given_shape.cols);
    if (!x->options.columns && has_reordered_names(text, &y->text))
        reject_file(text,
                    "their columns are in different orders, \"%.300s\" and \"%.300s\"; list the "
                    "names after "
                    "--columns to match them, or give --columns 1- to keep the files' orders",
                    header_text(text), header_text(&y->text));
    if (first.cols != second.cols)
        reject_file(
            text, "their frames differ in length: x has %zu frame%s of %zu, and y has %zu of %zu%s",
            first.rows, plural(first.rows), first.cols, second.rows, second.cols,
            advice_on_unequal_dims(&x->current, &y->current));
}

void join_series(reader *x, const reader *y, const problem_spec *problem) {
    if (setjmp(x->text.on_error))
        return;
    const shape size = {x->current.rows, y->current.rows};
    const bool has_labels = x->options.pairs.frames.has_labels;
    if (!has_labels)
        require_series_to_match(x, y);
    require_lengths(&x->text, problem, size);
    const grid model = {.band = x->current.band,
                        .frames = {x->current.cols, x->options.pairs.frames.metric, has_labels}};
    const bool keeps_type =
        has_labels ? is_real(x->current.type) : x->current.type == y->current.type;
    grid pair = grid_like(&model, size, keeps_type ? x->current.type : GRIDPATH_F64);
    copy_series(&x->current, series_of(&pair, SERIES_X));
    grid_free(&x->current);
    x->current = pair;
    if (has_labels)
        store_labels(&x->text, &y->current, &x->current);
    else
        copy_series(&y->current, series_of(&pair, SERIES_Y));
}
