/* Runs the SIMD kernel for paths that may be limited to a band around the diagonal (see banded.h).
 * It computes the grid's first line (row), and then the other lines in groups called slabs. Last,
 * it reads the total and traces the path back. */
#include "banded.h"
#include "basics/interrupt.h"
#include "choices.h"

#include <stdlib.h>

#if REAL_BITS
typedef struct {
    const banded_plane *plane;
    /* The SIMD routine for grids with no band. Its slab height, lane count and traceback format
     * apply here too. */
    const sweep *wavefront;
    banded_sweep *advance;
    number *boundary;
    size_t margin;
    /* a copy of line 0's totals, for tracing a path that may start in any column */
    number *first_line;
    /* The remaining fields are documented in banded_lines. */
    number *dealt, *computed;
    size_t hand_size;
    number least_live; /* cells with lower totals may be skipped; NO_TOTAL to skip none */
} banded_driver;

static void clear_totals(number *totals, size_t count) {
    for (size_t at = 0; at < count; at++)
        totals[at] = NO_TOTAL;
}

/* Computes the totals of line 0. Returns false if they reach a NaN or overflow. */
static bool compute_first_line(const banded_driver *self) {
    const banded_plane *plane = self->plane;
    stretch open = open_stretch(plane, 0);
    number *totals = self->boundary, total = 0;
    read_cells(plane, 0, open, totals);
    clear_totals(totals - self->margin, self->margin);
    clear_totals(totals + open.end, plane->task.cols - open.end + self->margin);
    number sign = plane->variant & NEGATED ? -1 : 1;
    for (size_t at = 0; !plane->open_start && at < open.end; at++)
        totals[at] = total += sign * totals[at];
    for (size_t at = 0; plane->open_start && at < open.end; at++)
        totals[at] = total = larger(0, total) + sign * totals[at];
    return !is_spoiled(total);
}

static bool can_fuse(const banded_plane *plane) {
    return plane->pair && plane->pair->metric == GRIDPATH_SQEUCLIDEAN && plane->pair->dims == 1 &&
           plane->variant & NEGATED && plane->variant & DIAGONAL;
}

/* Deals the values of the series y into `stripes` arrays ("hands"), one value to each in turn, like
 * cards. A vector load can then fetch values that were `stripes` apart. The margin is a multiple of
 * `stripes`, so position 0 lands in the first array. */
static void deal_values(const banded_driver *self, size_t stripes) {
    const number *values = self->plane->pair->of_positions;
    for (size_t i = 0, count = stripes * self->hand_size; i < count; i++)
        self->dealt[i] = -NO_TOTAL;
    number *hand = self->dealt + self->margin / stripes;
    for (size_t first = 0; first < stripes; first++, hand += self->hand_size)
        for (size_t at = first, i = 0; at < self->plane->task.cols; at += stripes)
            hand[i++] = values[at];
}

static size_t slab_lines(const banded_driver *self, size_t first) {
    return min_size(self->wavefront->height, self->plane->task.rows - first);
}

/* Returns how many bytes to reserve for each slab's traceback bits, enough for the widest slab. */
static size_t record_pitch(const banded_driver *self) {
    const banded_plane *plane = self->plane;
    size_t height = self->wavefront->height, widest = band_width(plane->band) + height;
    return choices_bytes(height, height, min_size(widest, plane->task.cols));
}

/* Computes the lines [first, end). `records` and `table` are optional outputs. Returns false if a
 * total is a NaN or overflows, or if the call is interrupted. */
static bool sweep_lines(const banded_driver *self, size_t first, size_t end, uint8_t *records,
                        void *table) {
    return self->advance(&(banded_lines){self->plane, first, end - first, self->boundary, records,
                                         records ? record_pitch(self) : 0, table, self->dealt,
                                         self->hand_size, self->computed,
                                         self->least_live > NO_TOTAL, self->least_live});
}

/* Returns the total of the path that goes diagonally as far as it can, and then straight to the
 * corner. That path lies inside every band. can_fuse(plane) must be true. */
static number total_of_diagonal(const banded_plane *plane) {
    const number *x = plane->pair->of_lines, *y = plane->pair->of_positions;
    const size_t rows = plane->task.rows, cols = plane->task.cols;
    number total = 0;
    for (size_t i = 0; i < rows || i < cols; i++) {
        const number difference = x[min_size(i, rows - 1)] - y[min_size(i, cols - 1)];
        total -= difference * difference;
    }
    return total;
}

/* Returns the total of some legal path, as a bound for pruning cells that cannot be on a best path.
 * Returns NO_TOTAL if pruning would be inexact, or the bound too costly to find. */
static number bound_for_pruning(const banded_driver *self) {
    const banded_plane *plane = self->plane;
    const size_t rows = plane->task.rows, cols = plane->task.cols,
                 side = min_size(min_size(rows, cols), band_width(plane->band));
    if (!plane->pair || !(plane->variant & NEGATED) || plane->open_start || plane->open_end ||
        plane->pair->may_overflow || side < plane->pruning.least_side)
        return NO_TOTAL;
    /* Solve the task in a narrow band first, and use that total as the bound. The band's radius
     * grows with sqrt(rows), because scattered insertions and deletions take a path about
     * sqrt(rows) from the diagonal. */
    int64_t radius = 1;
    while (8 * radius * radius < (int64_t)rows)
        radius *= 2;
    banded_plane narrow = *plane;
    narrow.band = band_around(radius, rows, cols);
    narrow.has_band = true;
    /* Skip the narrow pass unless it is much cheaper than the full one. This test also ensures that
     * the narrow band lies within the task's band. */
    if ((band_width(narrow.band) + 2 * self->wavefront->height) * plane->pruning.least_saving >
        side)
        return self->dealt ? total_of_diagonal(plane) : NO_TOTAL;
    banded_driver within = *self;
    within.plane = &narrow;
    return compute_first_line(&within) && sweep_lines(&within, 1, rows, NULL, NULL)
               ? self->boundary[cols - 1]
               : NO_TOTAL;
}

/* Reads the best total from the last line, and stores in `*end` the column where its path ends. */
static gridpath_status read_end(const banded_driver *self, gridpath_answer *answer, size_t *end) {
    const banded_plane *plane = self->plane;
    stretch open = open_stretch(plane, plane->task.rows - 1);
    size_t best_at = plane->open_end ? open.start : open.end - 1;
    number best = self->boundary[best_at];
    for (size_t at = best_at + 1; at < open.end; at++) {
        best_at = self->boundary[at] > best ? at : best_at;
        best = larger(self->boundary[at], best);
    }
    if (best == NO_TOTAL)
        return GRIDPATH_NO_PATH;
    best = plane->variant & NEGATED ? -best : best;
    if (is_real_type(plane->task.type))
        give_total(answer, best);
    else
        answer->total = (int64_t)best;
    *end = best_at;
    return GRIDPATH_OK;
}

/* Follows the path back through the recorded lines [first, end), from position `at` of the last.
 * Returns its position on line first - 1. */
static size_t retrace_lines(const banded_driver *self, size_t first, size_t end,
                            const uint8_t *records, size_t at, gridpath_position **next) {
    size_t height = self->wavefront->height;
    for (size_t index = (end - first + height - 1) / height; index-- > 0;) {
        size_t line = first + index * height, count = slab_lines(self, line);
        stretch window = window_of(self->plane, line, count);
        recorded_slab part = {self->wavefront, records + index * record_pitch(self), (uint32_t)line,
                              (uint32_t)count};
        at = gridpath_follow_choices(&part, window.start, window.end, at, next);
    }
    return at;
}

/* Completes a path that has been written backward from the end of the buffer to `start`, and has
 * reached column `at` of line 0. Adds the cells on line 0, and moves the path to the buffer's
 * front. */
static void finish_path(const banded_driver *self, size_t at, gridpath_position *start,
                        gridpath_answer *answer) {
    const gridpath_task *task = &self->plane->task;
    do
        *--start = (gridpath_position){0, (uint32_t)at};
    while (at-- > 0 && (!self->plane->open_start || self->first_line[at] > 0));
    answer->length = (size_t)(answer->path + task->rows + task->cols - 1 - start);
    memmove(answer->path, start, answer->length * sizeof *start);
}

/* Returns how many lines to trace a path through at a time. That is all of them if their traceback
 * bits fit in `record_limit` bytes. Otherwise the grid is split into parts, and each part is
 * recomputed from a saved line of totals. Larger parts need more bits, and smaller ones more saved
 * lines. One saved line takes as much memory as the bits of up to 32 lines, so the best size is
 * about sqrt(32 * rows) lines. */
static size_t lines_per_part(const banded_driver *self) {
    const gridpath_task *task = &self->plane->task;
    size_t height = self->wavefront->height, lines = round_up(task->rows, height);
    if (lines / height * record_pitch(self) <= self->plane->record_limit)
        return lines;
    for (lines = height; lines * lines < 32 * task->rows;)
        lines += height;
    return lines;
}

/* Recomputes `lines` from `above`, the saved totals of the line before them, and traces the path
 * back through them. The path leaves them at column `*at`, so later columns are skipped. Returns
 * false if the call is interrupted. */
static bool retrace_part(const banded_driver *self, stretch lines, const number *above,
                         uint8_t *records, size_t *at, gridpath_position **next) {
    banded_plane narrowed = *self->plane;
    narrowed.task.cols = *at + 1;
    banded_driver again = *self;
    again.plane = &narrowed;
    stretch open = open_stretch(&narrowed, lines.start - 1);
    clear_totals(self->boundary + open.start - self->margin,
                 *at + 1 - open.start + 2 * self->margin);
    memcpy(self->boundary + open.start, above, (open.end - open.start) * sizeof *above);
    if (!sweep_lines(&again, lines.start, lines.end, records, NULL))
        return false;
    *at = retrace_lines(&again, lines.start, lines.end, records, *at, next);
    return true;
}

/* The memory layout for finding a path: the traceback bits of one part of the grid, and then a
 * saved line of totals for every part but the last. */
typedef struct {
    size_t lines, earlier_parts, open_width, record_bytes, bytes;
} path_plan;

static path_plan plan_path(const banded_driver *self) {
    const banded_plane *plane = self->plane;
    path_plan plan = {.lines = lines_per_part(self)};
    plan.earlier_parts = plane->task.rows > 1 ? (plane->task.rows - 2) / plan.lines : 0;
    plan.open_width = min_size(plane->task.cols, band_width(plane->band));
    plan.record_bytes = plan.lines / self->wavefront->height * record_pitch(self);
    plan.bytes = plan.record_bytes + plan.earlier_parts * plan.open_width * sizeof(number);
    return plan;
}

static gridpath_status find_path(const banded_driver *self, path_plan plan, uint8_t *records,
                                 gridpath_answer *answer) {
    const banded_plane *plane = self->plane;
    const size_t rows = plane->task.rows, lines = plan.lines, earlier_parts = plan.earlier_parts,
                 open_width = plan.open_width, last_first = 1 + earlier_parts * lines;
    number *saved = (number *)(void *)(records + plan.record_bytes);
    size_t at = 0;
    bool sound = true;
    for (size_t part = 0; sound && part < earlier_parts; part++) {
        stretch open = open_stretch(plane, part * lines);
        memcpy(saved + part * open_width, self->boundary + open.start,
               (open.end - open.start) * sizeof *saved);
        sound = sweep_lines(self, 1 + part * lines, 1 + (part + 1) * lines, NULL, NULL);
    }
    gridpath_status status = sound && sweep_lines(self, last_first, rows, records, NULL)
                                 ? read_end(self, answer, &at)
                                 : SPOILED;
    if (status == GRIDPATH_OK) {
        gridpath_position *start = answer->path + rows + plane->task.cols - 1;
        at = retrace_lines(self, last_first, rows, records, at, &start);
        for (size_t part = earlier_parts; sound && part-- > 0;)
            sound = retrace_part(self, (stretch){1 + part * lines, 1 + (part + 1) * lines},
                                 saved + part * open_width, records, &at, &start);
        finish_path(self, at, start, answer);
        status = sound ? GRIDPATH_OK : INTERRUPTED;
    }
    return status;
}

/* Marks the columns [start, end) of a row as unreachable. */
static void close_columns(const banded_plane *plane, size_t row, stretch columns, void *table) {
    size_t first = row * plane->task.cols;
    number closed = plane->variant & NEGATED ? -NO_TOTAL : NO_TOTAL;
    for (size_t at = first + columns.start; at < first + columns.end; at++)
        if (is_real_type(plane->task.type))
            ((number *)table)[at] = closed;
        else
            ((int64_t *)table)[at] = GRIDPATH_UNREACHABLE;
}

static void fill_table(const banded_driver *self, void *table) {
    const banded_plane *plane = self->plane;
    for (size_t at = 0; at < open_stretch(plane, 0).end; at++) {
        number total = (plane->variant & NEGATED ? -self->boundary[at] : self->boundary[at]) + 0;
        write_totals(plane, 0, (stretch){at, at + 1}, &total, table);
    }
    sweep_lines(self, 1, plane->task.rows, NULL, table);
    for (size_t row = 0; row < plane->task.rows; row++) {
        stretch open = open_stretch(plane, row);
        size_t shift = column_shift(plane, row);
        close_columns(plane, row, (stretch){0, open.start + shift}, table);
        close_columns(plane, row, (stretch){open.end + shift, plane->task.cols}, table);
    }
}

static gridpath_status solve_prepared(banded_driver *self, path_plan plan, uint8_t *records,
                                      gridpath_answer *answer, void *table) {
    if (answer)
        self->least_live = bound_for_pruning(self);
    if (!compute_first_line(self))
        return SPOILED;
    if (!answer) {
        fill_table(self, table);
        return GRIDPATH_OK;
    }
    if (answer->path && self->plane->open_start)
        memcpy(self->first_line, self->boundary, self->plane->task.cols * sizeof(number));
    if (answer->path)
        return find_path(self, plan, records, answer);
    return sweep_lines(self, 1, self->plane->task.rows, NULL, NULL)
               ? read_end(self, answer, &(size_t){0})
               : SPOILED;
}

/* Returns the number of entries in the buffer for the distances between two series, or 0 for no
 * buffer. For short series, clearing the buffer would cost more than it saves. */
static size_t computed_room(const banded_driver *self) {
    enum { LEAST_TERMS = 1 << 16 };
    const banded_plane *plane = self->plane;
    return plane->pair && !self->hand_size && !plane->staggered &&
                   (uint64_t)plane->task.rows * plane->task.cols * plane->pair->dims >= LEAST_TERMS
               ? (self->wavefront->height + 1) * COMPUTED_WIDTH + plane->task.cols +
                     VECTOR_ALIGNMENT / sizeof(number)
               : 0;
}

gridpath_status TYPED(gridpath_banded)(const sweep_set *set, const banded_plane *plane,
                                       gridpath_answer *answer, void *table) {
    /* The number of entries in a stack buffer that spares small grids the cost of malloc(). */
    enum { ROOM = 512 };
    const real_sweeps *sweeps = &set->for_reals[REAL_BITS == 64];
    /* A failed call must leave the table unchanged, so rule out NaNs and overflow before filling
     * it. */
    if (!answer && is_real_type(plane->task.type) && !sweeps->cannot_spoil(plane))
        return SPOILED;
    const sweep *wavefront = set->by_kind[WAVEFRONT][NARROWEST_LANES];
    banded_driver self = {plane, wavefront, sweeps->advance_banded,
                          .margin = boundary_margin(wavefront->height), .least_live = NO_TOTAL};
    const size_t stripes = wavefront->height / wavefront->lanes,
                 padded = plane->task.cols + 2 * self.margin;
    self.hand_size = answer && can_fuse(plane) ? padded / stripes + 1 : 0;
    const path_plan plan = answer && answer->path ? plan_path(&self) : (path_plan){0};
    /* One allocation holds everything. With several, malloc() tends to hand their pages back to the
     * system after each call. */
    const size_t dealt = stripes * self.hand_size, computed = computed_room(&self),
                 first_line = plan.lines && plane->open_start ? plane->task.cols : 0,
                 count = padded + dealt + computed + first_line,
                 bytes = count * sizeof(number) + plan.bytes;
    number room[ROOM], *memory = bytes <= sizeof room ? room : malloc(bytes);
    if (!memory)
        return GRIDPATH_NO_MEMORY;
    self.boundary = memory + self.margin;
    self.first_line = memory + count - first_line;
    if (dealt) {
        self.dealt = memory + padded;
        deal_values(&self, stripes);
    }
    if (computed)
        self.computed = aligned_above(memset(memory + padded, 0, computed * sizeof *memory));
    const gridpath_status status =
        solve_prepared(&self, plan, (uint8_t *)(memory + count), answer, table);
    if (memory != room)
        free(memory);
    return status;
}
#endif
