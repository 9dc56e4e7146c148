#include "reshape.h"

#include <stdlib.h>

size_t extent(const task_domain *domain, const grid *cells, axis along) {
    bool is_square = takes_only_squares(domain);
    switch (along) {
    case ROWS:
        return is_square ? 0 : cells->rows;
    case COLUMNS:
        return is_square ? 0 : cells->cols;
    case DIAGONAL_CROSS:
        return is_square || is_pair(cells) ? smaller(cells->rows, cells->cols) : 0;
    case OPPOSITE_CROSS:
        return is_square ? cells->rows : 0;
    default:
        return cells->frames.dims;
    }
}

/* Which of the old lines a new grid keeps: it skips `lost` of them at `first`, and wraps round. */
typedef struct {
    size_t first, lost;
} line_cut;

static size_t old_line(line_cut cut, size_t line, size_t old_count) {
    return (line + (line >= cut.first ? cut.lost : 0)) % old_count;
}

static void copy_lines(grid to, grid from, line_cut rows, line_cut cols) {
    for (size_t row = 0; row < to.rows; row++) {
        size_t start = old_line(rows, row, from.rows) * from.cols;
        for (size_t col = 0; col < to.cols; col++)
            set_cell(&to, row * to.cols + col,
                     cell_at(&from, start + old_line(cols, col, from.cols)));
    }
}

static grid cut_to(const grid *cells, shape size, line_cut rows, line_cut cols, line_cut dims) {
    grid model = *cells;
    model.frames.dims -= dims.lost;
    grid result = grid_like(&model, size, cells->type);
    if (is_pair(cells)) {
        copy_lines(series_of(&result, SERIES_X), series_of(cells, SERIES_X), rows, dims);
        copy_lines(series_of(&result, SERIES_Y), series_of(cells, SERIES_Y), cols, dims);
    } else {
        copy_lines(result, *cells, rows, cols);
    }
    return result;
}

grid without_lines(const grid *cells, axis along, size_t first, size_t count) {
    const line_cut none = {0, 0}, cut = {first, count};
    if (along == DIMENSIONS)
        return cut_to(cells, shape_of(cells), none, none, cut);
    line_cut rows = along == COLUMNS ? none : cut, cols = along == ROWS ? none : cut;
    if (along == OPPOSITE_CROSS)
        cols.first = cells->cols - first - count;
    return cut_to(cells, (shape){cells->rows - rows.lost, cells->cols - cols.lost}, rows, cols,
                  none);
}

grid cropped(const grid *cells, shape size, bool from_end) {
    size_t top = from_end ? cells->rows - size.rows % cells->rows : 0;
    size_t left = from_end ? cells->cols - size.cols % cells->cols : 0;
    return cut_to(cells, size, (line_cut){0, top}, (line_cut){0, left}, (line_cut){0, 0});
}

grid with_cells_set(const grid *cells, size_t first, size_t count, double value) {
    grid result = grid_copy(cells, cells->type);
    for (size_t i = first; i < first + count; i++)
        set_cell(&result, i, value);
    return result;
}

grid with_ties_broken(const grid *cells, int64_t scale, const size_t *ranks, value_range allowed) {
    grid result = grid_like(cells, shape_of(cells), cells->type);
    double zero = clamp_value(0, allowed);
    for (size_t i = 0; result.cells && i < cell_count(cells); i++) {
        double value = zero + (cell_at(cells, i) - zero) * (double)scale + (double)ranks[i];
        if (value >= allowed.low && value <= allowed.high)
            set_cell(&result, i, value);
        else
            grid_free(&result);
    }
    return result;
}

enum { TINY_CELLS = 48 };

shape_list smaller_shapes(const task_domain *domain, shape current) {
    shape_list all = {0};
    size_t limit = area(current);
    for (size_t rows = 1; rows <= TINY_CELLS; rows++)
        for (size_t cols = 1; rows * cols <= TINY_CELLS; cols++)
            APPEND(&all, (shape){rows, cols});
    for (size_t side = 1; side < limit; side += 1 + side / (side < 4096 ? 4 : 2)) {
        const shape rungs[] = {{1, side},           {side, 1},        {2, side},
                               {side, 2},           {3, side},        {side, 3},
                               {side, side},        {2 * side, side}, {current.rows, side},
                               {side, current.cols}};
        for (size_t i = 0; i < COUNT_OF(rungs); i++)
            APPEND(&all, rungs[i]);
    }
    FOR_EACH (each, &all)
        *each = domain_clamp(domain, *each);
    qsort(all.items, all.count, sizeof *all.items, compare_shapes);

    KEEP_IF(each, &all,
            area(*each) < limit &&
                (each == all.items + all.count - 1 || compare_shapes(each, each + 1) != 0));
    return all;
}
