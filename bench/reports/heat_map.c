/* Draws a grid as a heat map, with a path on top. */
#include "gnuplot.h"
#include "reports.h"

#include <math.h>

/* The image has up to MOST_PIXELS pixels a side. A small grid gets several pixels per cell, since
 * viewers blur enlarged images. In a large grid, a pixel averages up to SAMPLES x SAMPLES cells. A
 * long path is drawn through only about MOST_POINTS of its cells. */
enum { MOST_PIXELS = 500, SAMPLES = 3, MOST_POINTS = 4000 };

/* Limits on sampling a pair of series, where each cell is the distance between two vectors. With
 * long vectors, fewer cells are sampled, so that about MOST_VALUES_READ values are read. The sample
 * is never cut below FEWEST_SAMPLES cells a side. */
enum { MOST_VALUES_READ = 1 << 25, FEWEST_SAMPLES = 100 };

static size_t pixels_along(size_t side) {
    return side > MOST_PIXELS ? MOST_PIXELS : MOST_PIXELS / side * side;
}

/* Returns the index at the middle of part `part`, when `side` is cut into `parts` equal parts. */
static uint32_t middle_of_part(size_t side, size_t parts, size_t part) {
    return (uint32_t)((2 * part + 1) * side / (2 * parts));
}

/* Returns the cell's value, or NaN if no path may use the cell. */
static double open_cell(const problem_spec *problem, const grid *cells, const gridpath_task *task,
                        gridpath_position at) {
    if (at.col >= row_length(problem, shape_of(cells), at.row) ||
        is_closed(cells, at.row * cells->cols + at.col))
        return NAN;
    double cell = task_cell(task, at);
    return isinf(cell) || is_rules_wall(problem, cell) ? NAN : cell;
}

/* Returns the grid shrunk to at most MOST_PIXELS a side. Each new cell (a "tile") is the mean of
 * the cells sampled from its area, or NaN if no path may use any of them. */
static grid tile_means(const problem_spec *problem, const grid *cells) {
    const ruled_task posed = problem_task(problem, problem->goal, cells);
    size_t affordable =
        (size_t)sqrt(MOST_VALUES_READ / (double)work_in(cells) * (double)cell_count(cells));
    size_t most = smaller((size_t)MOST_PIXELS * SAMPLES, larger(affordable, FEWEST_SAMPLES));
    const size_t rows = smaller(cells->rows, most), cols = smaller(cells->cols, most);
    grid tiles =
        grid_new((shape){smaller(rows, MOST_PIXELS), smaller(cols, MOST_PIXELS)}, GRIDPATH_F64);
    double *means = tiles.cells,
           *counts = keep_until_exit(allocate(cell_count(&tiles), sizeof *counts));
    for (size_t i = 0; i < rows * cols; i++) {
        gridpath_position at = {middle_of_part(cells->rows, rows, i / cols),
                                middle_of_part(cells->cols, cols, i % cols)};
        size_t tile = i / cols * tiles.rows / rows * tiles.cols + i % cols * tiles.cols / cols;
        double cell = open_cell(problem, cells, &posed.task, at);
        /* Keep a running mean, since a sum could overflow. The tile is NaN until a valid sample. */
        if (counts[tile] == 0)
            means[tile] = cell;
        counts[tile] += !isnan(cell);
        if (!isnan(cell))
            means[tile] += cell / counts[tile] - means[tile] / counts[tile];
    }
    return tiles;
}

/* Writes the pixels scaled to 0..1, since gnuplot stores images as floats, and labels the colour
 * scale with the unscaled values. Values are halved before subtracting, to avoid overflow. */
static void put_pixels(FILE *out, const grid *tiles, shape pixels) {
    const double *means = tiles->cells;
    double low = NAN, high = NAN;
    for (size_t i = 0; i < cell_count(tiles); i++) {
        low = fmin(low, means[i]);
        high = fmax(high, means[i]);
    }
    const double half_range = high / 2 - low / 2;
    fputs("$pixels << END\n", out);
    for (size_t i = 0; i < area(pixels); i++) {
        size_t tile = middle_of_part(tiles->rows, pixels.rows, i / pixels.cols) * tiles->cols +
                      middle_of_part(tiles->cols, pixels.cols, i % pixels.cols);
        fprintf(out, "%.3f%c", (means[tile] / 2 - low / 2) / (half_range > 0 ? half_range : 1),
                (i + 1) % pixels.cols ? ' ' : '\n');
    }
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

/* Sets up an axis with whole-number ticks. Cells count from 1, as in `solve --path`. */
static void put_axis(FILE *out, char axis, const char *label, size_t side) {
    fprintf(out, "set %clabel '%s'\nset format %c '%%.0f'\nset %ctics out%s\n", axis, label, axis,
            axis, side < 12 ? " 1" : "");
}

const char *plot_heat_map(const char *name, const char *caption, const problem_spec *problem,
                          const grid *cells, const gridpath_answer *best) {
    const shape pixels = {pixels_along(cells->rows), pixels_along(cells->cols)};
    grid tiles = tile_means(problem, cells);
    const double rows = (double)cells->rows, cols = (double)cells->cols;
    const double aspect = fmin(fmax(rows / cols, 0.25), 1.5);
    plot self;
    FILE *out = begin_plot(&self, (size_t)(130 + 520 * aspect));
    put_pixels(out, &tiles, pixels);
    grid_free(&tiles);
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
            cols / (double)pixels.cols, rows / (double)pixels.rows);
    /* Draw the path in red with a white outline, which stands out on every palette colour. */
    if (best->length)
        fprintf(out,
                ", $path with lines linewidth 4.5 linecolor 'white', "
                "$path with %s linewidth 2 linecolor '#e0202a'",
                best->length <= 100 ? "linespoints pointtype 7 pointsize 0.6" : "lines");
    fputc('\n', out);
    return finish_plot(&self);
}
