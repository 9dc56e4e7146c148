/* Reads a pair: from a file of its own, or from two files that each hold a series. */
#include "inputs/formats/reader_parts.h"

#include <math.h>
#include <strings.h>

static bool is_all_nan_from(const grid *series, size_t first) {
    for (size_t i = first; i < cell_count(series); i++)
        if (!isnan(cell_at(series, i)))
            return false;
    return true;
}

/* `name` goes before the message, and is empty if the file's own name says which series it is. */
static void require_finite(tokenizer *text, const grid *series, const char *name) {
    for (size_t i = 0; i < cell_count(series); i++) {
        double value = cell_at(series, i);
        if (isfinite(value))
            continue;
        size_t frame = i / series->cols;
        char place[32] = "";
        if (series->cols > 1)
            snprintf(place, sizeof place, ", value %zu", i % series->cols + 1);
        if (frame > 0 && is_all_nan_from(series, frame * series->cols))
            reject(text, "%sframe %zu is NaN, up to the series' end; trim the padding", name,
                   frame + 1);
        else
            reject(text, "%sframe %zu%s is %s, and a series must be finite", name, frame + 1, place,
                   isnan(value) ? "NaN" : "infinite");
        return;
    }
}

static void require_dims(reader *self, size_t dims) {
    size_t wanted = self->options.pairs.frames.dims;
    if (dims > GRIDPATH_MAX_DIMS)
        reject(&self->text, "a frame of %zu values is past the limit of %zu%s", dims,
               GRIDPATH_MAX_DIMS, reads_one_series(&self->options) ? "; see --time-axis" : "");
    else if (wanted && dims != wanted)
        reject(&self->text, "a frame has %zu value%s, but --dims is %zu", dims, plural(dims),
               wanted);
}

static void require_lengths(tokenizer *text, const problem_spec *problem, shape size) {
    if (!within_limits(size))
        reject(text, "%zu frames against %zu are past the limits of %zu a side and %zu cells",
               size.rows, size.cols, GRIDPATH_MAX_SIDE, GRIDPATH_MAX_CELLS);
    else if (has_equal_sides(problem) && size.rows != size.cols)
        reject(text, "x has %zu frames and y has %zu, but %s has as many rows as columns",
               size.rows, size.cols, problem->name);
}

static void read_frames(reader *self, series_id which, size_t count, size_t dims) {
    tokenizer *text = &self->text;
    for (size_t frame = 0; frame < count && !text->error[0]; frame++) {
        size_t last_line = text->line;
        skip_line_ends(text);
        size_t line = text->line, found = read_row(self, dims + 1);
        if (found == 0)
            reject(text, "line %zu: the file ends early: %zu frames of %c promised, %zu found",
                   last_line, count, series_letter(which), frame);
        else if (found != dims)
            reject(text, "line %zu: frame %zu of %c has %s values than the header's %zu", line,
                   frame + 1, series_letter(which), found < dims ? "fewer" : "more", dims);
    }
}

void read_pair_file(reader *self) {
    tokenizer *text = &self->text;
    grid *pair = &self->current;
    size_t dims = 0;
    if (!read_header_number(self, "length of x", &pair->rows) ||
        !read_header_number(self, "length of y", &pair->cols) ||
        !read_header_number(self, "length of a frame", &dims))
        return;
    if (text->kind == TOKEN_CELL)
        reject(text, "line %zu: expected \"rows cols dims\" alone; two series go after --pair",
               text->line);
    if (!self->options.is_finding || larger(pair->rows, pair->cols) > GRIDPATH_MAX_SIDE)
        require_lengths(text, &self->problem, shape_of(pair));
    require_dims(self, dims);
    read_frames(self, SERIES_X, pair->rows, dims);
    read_frames(self, SERIES_Y, pair->cols, dims);
    skip_line_ends(text);
    if (text->kind != TOKEN_END)
        reject(text, "line %zu: data after the pair, whose header promised %zu frames and %zu",
               text->line, pair->rows, pair->cols);
    if (text->error[0])
        return;
    pair->frames = (frame_form){dims, self->options.pairs.frames.metric};
    const grid x = series_of(pair, SERIES_X), y = series_of(pair, SERIES_Y);
    require_finite(text, &x, "x: ");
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
    /* A single row is a series of single values, unless something shows that it is one frame. */
    bool has_columns = options->columns || self->text.names.count > 0;
    bool is_row_of_frames =
        series->rows == 1 && series->cols != options->pairs.frames.dims && !has_columns;
    /* Text with one row or one column has a single axis, as a list has. */
    bool has_two_axes = self->is_npy ? !self->is_list : series->cols > 1 && !is_row_of_frames;
    if (has_two_axes)
        self->given_shape = shape_of(series);
    if (has_two_axes && options->time != TIME_UNSAID ? options->time == TIME_ACROSS_COLUMNS
                                                     : is_row_of_frames)
        transpose(series);
    require_dims(self, series->cols);
    require_finite(&self->text, series, "");
}

static const char *unequal_dims(const grid *x, const grid *y) {
    const grid *single = x->cols == 1 ? x : y, *other = x->cols == 1 ? y : x;
    const char *advice =
        single->cols == 1 && single->rows == other->cols
            ? format("; if one row is a single frame, give --dims %zu", other->cols)
        : x->rows == y->rows ? "; if time runs along the other axis, see --time-axis"
                             : "";
    return format("their frames differ in length: x has %zu frame%s of %zu, and y has %zu of %zu%s",
                  x->rows, plural(x->rows), x->cols, y->rows, y->cols, advice);
}

/* Series of unequal lengths have only one axis on which their frames match. Two wide arrays of one
 * shape have two, and libraries disagree on which is time. */
static bool has_unclear_time_axis(const reader *x, const reader *y) {
    const read_options *options = &x->options;
    const shape size = x->given_shape;
    return options->time == TIME_UNSAID && !options->pairs.frames.dims && !options->columns &&
           size.cols > size.rows && size.rows == y->given_shape.rows &&
           size.cols == y->given_shape.cols;
}

/* Whether a name that both headers have stands over different values of a frame. */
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

const char *join_series(reader *x, const reader *y, const problem_spec *problem) {
    const grid *parts[] = {[SERIES_X] = &x->current, [SERIES_Y] = &y->current};
    const shape size = {x->current.rows, y->current.rows};
    if (x->text.ignores_choice && y->text.ignores_choice)
        return "each has a single column with no name, which --columns does not match";
    if (has_unclear_time_axis(x, y))
        return format(
            "both have the shape (%zu, %zu), so which axis is time? Give --time-axis 0 if "
            "each row is a frame, or --time-axis -1 if each column is",
            x->given_shape.rows, x->given_shape.cols);
    if (!x->options.columns && has_reordered_names(&x->text, &y->text))
        return format(
            "their columns are in different orders, \"%s\" and \"%s\"; list the names after "
            "--columns to match them, or give --columns 1- to keep the files' orders",
            header_text(&x->text), header_text(&y->text));
    if (x->current.cols != y->current.cols)
        return unequal_dims(&x->current, &y->current);
    require_lengths(&x->text, problem, size);
    if (x->text.error[0])
        return x->text.error;

    const grid model = {.band = x->current.band,
                        .frames = {x->current.cols, x->options.pairs.frames.metric}};
    grid pair = grid_like(&model, size,
                          x->current.type == y->current.type ? x->current.type : GRIDPATH_F64);
    for (series_id which = SERIES_X; which <= SERIES_Y; which++) {
        grid series = series_of(&pair, which);
        for (size_t i = 0; i < cell_count(&series); i++)
            set_cell(&series, i, cell_at(parts[which], i));
    }
    grid_free(&x->current);
    x->current = pair;
    return NULL;
}
