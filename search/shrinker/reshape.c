/* Builds smaller or simpler copies of a grid, for the shrinker to try. */
#include "reshape.h"

#include <stdlib.h>

size_t extent(const task_domain *domain, const grid *cells, axis along) {
    bool is_square = takes_only_squares(domain);
    switch (along) {
    case ROWS:
    case COLUMNS:
        return is_square ? 0 : extents_of(cells).along[along];
    case DIAGONAL_CROSS:
        return is_square || parts_of(cells).count > 1 ? smaller(cells->rows, cells->cols) : 0;
    case OPPOSITE_CROSS:
        return is_square ? cells->rows : 0;
    default:
        return extents_of(cells).along[along];
    }
}

size_t least_extent(const task_domain *domain, axis along) {
    return along == (axis)ALONG_FRAME || domain->rows.least > 0 ? 1 : 0;
}

/* The rows, or the columns, to leave out when a grid is copied: `lost` of them, starting at index
 * `first`. If the copy runs past the end of the old grid, it continues from the start. */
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

static grid cut_to(const grid *cells, grid_extents extents, const line_cut cuts[GRID_AXES]) {
    grid result = grid_with_extents(cells, extents);
    const part_list to = parts_of(&result), from = parts_of(cells);
    for (size_t i = 0; i < to.count; i++)
        copy_lines(to.items[i].values, from.items[i].values, cuts[to.items[i].down],
                   cuts[to.items[i].across]);
    return result;
}

grid without_lines(const grid *cells, axis along, size_t first, size_t count) {
    line_cut cuts[GRID_AXES] = {{0}};
    if (along == DIAGONAL_CROSS || along == OPPOSITE_CROSS)
        cuts[ALONG_ROWS] = cuts[ALONG_COLUMNS] = (line_cut){first, count};
    else
        cuts[along] = (line_cut){first, count};
    if (along == OPPOSITE_CROSS)
        cuts[ALONG_COLUMNS].first = cells->cols - first - count;
    grid_extents left = extents_of(cells);
    for (size_t i = 0; i < GRID_AXES; i++)
        left.along[i] -= cuts[i].lost;
    return cut_to(cells, left, cuts);
}

grid cropped(const grid *cells, shape size, bool from_end) {
    size_t top = from_end ? cells->rows - size.rows % cells->rows : 0;
    size_t left = from_end ? cells->cols - size.cols % cells->cols : 0;
    grid_extents extents = extents_of(cells);
    extents.along[ALONG_ROWS] = size.rows;
    extents.along[ALONG_COLUMNS] = size.cols;
    return cut_to(cells, extents, (line_cut[GRID_AXES]){{0, top}, {0, left}});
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
