/* Draws a grid's cells as a heat map, under a path. */
#include "gnuplot.h"
#include "reports.h"

#include <math.h>
#include <stdlib.h>

/* A side has up to MOST_PIXELS pixels, and a short one several for each cell, since viewers blur an
 * image that they enlarge. A pixel is the mean of up to SAMPLES x SAMPLES of its cells. */
enum { MOST_PIXELS = 500, SAMPLES = 3, MOST_POINTS = 4000 };

typedef struct {
    const problem_spec *problem;
    const grid *cells;
    const gridpath_task *task;
    shape pixels;
} heat_map;

static size_t pixels_along(size_t side) {
    return side > MOST_PIXELS ? MOST_PIXELS : MOST_PIXELS / side * side;
}

/* The cell of one of a pixel's samples, along one side. */
static uint32_t sampled_cell(size_t side, size_t pixels, size_t pixel, size_t sample) {
    return (uint32_t)((2 * (pixel * SAMPLES + sample) + 1) * side / (2 * pixels * SAMPLES));
}

/* NaN for a cell that no path may use. */
static double open_cell(const heat_map *self, gridpath_position at) {

    if (at.col >= row_length(self->problem, shape_of(self->cells), at.row) ||
        is_closed(self->cells, at.row * self->cells->cols + at.col))
        return NAN;
    double cell = task_cell(self->task, at);
    return isinf(cell) || is_rules_wall(self->problem, cell) ? NAN : cell;
}

static double pixel_value(const heat_map *self, size_t row, size_t col) {
    double sum = 0, count = 0, cell = 0;
    gridpath_position last = {UINT32_MAX, UINT32_MAX};
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++) {
        gridpath_position at = {
            sampled_cell(self->cells->rows, self->pixels.rows, row, i / SAMPLES),
            sampled_cell(self->cells->cols, self->pixels.cols, col, i % SAMPLES)};
        cell = at.row == last.row && at.col == last.col ? cell : open_cell(self, at);
        last = at;
        sum += isnan(cell) ? 0 : cell / (SAMPLES * SAMPLES); /* a plain sum could overflow */
        count += !isnan(cell);
    }
    return count > 0 ? sum * (SAMPLES * SAMPLES / count) : NAN;
}

/* gnuplot keeps an image in floats, so it gets each value's place between the least and the
 * greatest, and the scale's labels from us. Halves are subtracted, since they cannot overflow. */
static void put_pixels(FILE *out, const heat_map *self) {
    const size_t count = area(self->pixels), width = self->pixels.cols;
    double *values = allocate(count, sizeof *values), low = NAN, high = NAN;
    for (size_t i = 0; i < count; i++) {
        values[i] = pixel_value(self, i / width, i % width);
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
    }
    const double half_range = high / 2 - low / 2;
    fputs("$pixels << END\n", out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%.3f%c", (values[i] / 2 - low / 2) / (half_range > 0 ? half_range : 1),
                (i + 1) % width ? ' ' : '\n');
    free(values);
    if (!(half_range > 0)) {
        fprintf(out, "END\nset cbrange [0:1]\nset cbtics ('%g' 0)\n", low);
        return;
    }
    int digits = 3 + (int)fmin(fmax(log10(fmax(-low, high) / half_range), 0), 12);
    fprintf(out, "END\nset cbrange [0:1]\nset cbtics ('%.*g' 0, '%.*g' 0.5, '%.*g' 1)\n",
            digits + 1, low, digits + 1, low + half_range, digits + 1, high);
}

static void put_path(FILE *out, const gridpath_answer *best) {
    const size_t step = 1 + best->length / MOST_POINTS;
    fputs("$path << END\n", out);
    for (size_t i = 0; i + 1 < best->length + step; i += step) {
        gridpath_position at = best->path[smaller(i, best->length - 1)];
        fprintf(out, "%u %u\n", at.col + 1, at.row + 1);
    }
    fputs("END\n", out);
}

/* Cells count from 1, as `solve --path` prints them, and ticks fall on whole ones. */
static void put_axis(FILE *out, char axis, const char *label, size_t side) {
    fprintf(out, "set %clabel '%s'\nset format %c '%%.0f'\nset %ctics out%s\n", axis, label, axis,
            axis, side < 12 ? " 1" : "");
}

const char *plot_heat_map(const char *name, const char *caption, const problem_spec *problem,
                          const grid *cells, const gridpath_answer *best) {
    const ruled_task posed = problem_task(problem, problem->goal, cells);
    const heat_map map = {
        problem, cells, &posed.task, {pixels_along(cells->rows), pixels_along(cells->cols)}};
    const double rows = (double)cells->rows, cols = (double)cells->cols;
    const double aspect = fmin(fmax(rows / cols, 0.25), 1.5);
    plot self;
    FILE *out = begin_plot(&self, (size_t)(130 + 520 * aspect));
    put_pixels(out, &map);
    if (best->length)
        put_path(out, best);
    put_axis(out, 'x', "column", cells->cols);
    put_axis(out, 'y', "row", cells->rows);
    const char *shown_name = placeholder(&self, name);
    fprintf(out,
            "set title \"%s\\n%s\"\nunset key\nunset grid\nset size ratio %g\n"
            "set xrange [0.5:%.1f]\nset yrange [%.1f:0.5]\n"
            "set object rectangle from graph 0,0 to graph 1,1 behind fillcolor '#c8c8c8' fillstyle "
            "solid noborder\n"
            "set palette defined (0 '#10204a', 1 '#1f78a8', 2 '#7fcbb0', 3 '#fbf7c0')\n"
            "plot $pixels matrix using (0.5+($1+0.5)*%.17g):(0.5+($2+0.5)*%.17g):3 with image",
            shown_name, placeholder(&self, caption), aspect, cols + 0.5, rows + 0.5,
            cols / (double)map.pixels.cols, rows / (double)map.pixels.rows);
    /* White beneath red shows on every colour of the palette. */
    if (best->length)
        fprintf(out,
                ", $path with lines linewidth 4.5 linecolor 'white', "
                "$path with %s linewidth 2 linecolor '#e0202a'",
                best->length <= 100 ? "linespoints pointtype 7 pointsize 0.6" : "lines");
    fputc('\n', out);
    return finish_plot(&self);
}
