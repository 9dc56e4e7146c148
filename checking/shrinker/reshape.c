#include "reshape.h"

#include <stdlib.h>

grid without_lines(const grid *cells, axis along, size_t first, size_t count) {
    size_t lost_rows = along == COLUMNS ? 0 : count, lost_cols = along == ROWS ? 0 : count;
    size_t first_col = along == OPPOSITE_CROSS ? cells->cols - first - count : first;
    grid result =
        grid_like(cells, (shape){cells->rows - lost_rows, cells->cols - lost_cols}, cells->type);
    for (size_t row = 0; row < result.rows; row++) {
        size_t from = (row + (row >= first ? lost_rows : 0)) * cells->cols;
        for (size_t col = 0; col < result.cols; col++)
            set_cell(&result, row * result.cols + col,
                     cell_at(cells, from + col + (col >= first_col ? lost_cols : 0)));
    }
    return result;
}

grid cropped(const grid *cells, shape size, bool from_end) {
    grid result = grid_like(cells, size, cells->type);
    size_t top = from_end ? cells->rows - size.rows % cells->rows : 0;
    size_t left = from_end ? cells->cols - size.cols % cells->cols : 0;
    for (size_t row = 0; row < size.rows; row++) {
        size_t from = (top + row) % cells->rows * cells->cols;
        for (size_t col = 0; col < size.cols; col++)
            set_cell(&result, row * size.cols + col,
                     cell_at(cells, from + (left + col) % cells->cols));
    }
    return result;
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
