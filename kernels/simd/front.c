/* The front sweep. The cells of a line do not depend on each other, so lanes run along the line.
 * One load takes a block of cells, packed several to a lane, and the block's totals are held in
 * the same order, in one stripe (vector) per packed cell. With 4 lanes of 2 cells:
 *
 *     position    ... -1 | 0 1 2 3 4 5 6 7 | 8 ...
 *     stripe 0           | 0   2   4   6   |       left: stripe 1 slid up; right: stripe 1
 *     stripe 1           |   1   3   5   7 |       left: stripe 0; right: stripe 0 slid down
 *
 * Blocks end with the line, so the first one may start before it. Those lanes are walls.
 * Lines that are the grid's columns are first transposed, a tile at a time. */
#include "headroom.h"

enum { MAX_STRIPES = sizeof(lane) };

/* The positions [start, start + width) of a band, as a plane of their own with walls each side. */
typedef struct {
    size_t start, width;
    size_t blocks, padding; /* blocks * block_cells() == padding + width */
    vec *totals;            /* block by block, and then one wall */
    vec *tile;
    vec inside[MAX_STRIPES]; /* the first block's lanes that are not padding */
    vec magnitudes;
    int64_t base;
} strip;

ALWAYS_INLINE size_t block_cells(unsigned variant) {
    return VECTOR_BYTES / cell_size(variant);
}

ALWAYS_INLINE void narrow_block(size_t stripes, const int64_t *restrict totals, int64_t base,
                                lane *restrict block) {
    NOT_UNROLLED
    for (size_t l = 0; l < LANES; l++)
        for (size_t k = 0; k < stripes; k++)
            block[k * LANES + l] = (lane)(totals[l * stripes + k] - base);
}

ALWAYS_INLINE void widen_block(size_t stripes, const lane *restrict block, int64_t base,
                               int64_t *restrict totals) {
    NOT_UNROLLED
    for (size_t l = 0; l < LANES; l++)
        for (size_t k = 0; k < stripes; k++)
            totals[l * stripes + k] = base + block[k * LANES + l];
}

ALWAYS_INLINE void read_boundary(unsigned variant, strip *self, const int64_t *boundary) {
    size_t stripes = cells_per_lane(variant), cells = block_cells(variant);
    const int64_t *totals = boundary + self->start;
    int64_t padded[VECTOR_BYTES];
    for (size_t i = 0; i < self->padding; i++)
        padded[i] = self->base + LANE_MIN;
    memcpy(padded + self->padding, totals, (cells - self->padding) * sizeof *totals);
    for (size_t b = 0; b < self->blocks; b++)
        narrow_block(stripes, b ? totals + (b * cells - self->padding) : padded, self->base,
                     (lane *)&self->totals[b * stripes]);
    self->totals[self->blocks * stripes] = vec_splat(LANE_MIN);

    for (size_t k = 0; k < stripes; k++)
        self->inside[k] = vec_lane_numbers() * (lane)stripes + (lane)k >= (lane)self->padding;
}

/* Writes the positions [low, high) of the plane, which lie in the strip. */
ALWAYS_INLINE void write_boundary(unsigned variant, const strip *self, int64_t *boundary,
                                  size_t low, size_t high) {
    size_t stripes = cells_per_lane(variant), cells = block_cells(variant);
    for (size_t at = low; at < high;) {
        size_t index = at - self->start + self->padding;
        size_t count = min_size(cells - index % cells, high - at);
        int64_t part[VECTOR_BYTES];
        widen_block(stripes, (const lane *)&self->totals[index / cells * stripes], self->base,
                    count == cells ? boundary + at : part);
        if (count < cells)
            memcpy(boundary + at, part + index % cells, count * sizeof *part);
        at += count;
    }
}

/* The recurrence, for one block in place. `*before` is the old last stripe of the block before. */
ALWAYS_INLINE void compute_block(unsigned variant, vec *totals, vec cells, vec *before) {
    size_t stripes = cells_per_lane(variant);
    vec old[MAX_STRIPES + 2];
    UNROLLED
    for (size_t k = 0; k < stripes; k++)
        old[k + 1] = totals[k];
    old[0] = vec_slide_up(*before, old[stripes]);
    old[stripes + 1] = vec_slide_down(old[1], totals[stripes]);
    *before = old[stripes];
    UNROLLED
    for (size_t k = 0; k < stripes; k++) {
        size_t pair = k | 1; /* two neighbours have two sources in common */
        vec best = vec_max(vec_max(old[pair], old[pair + 1]), old[k % 2 ? k + 2 : k]);
        totals[k] = collect(variant, best, cells, k);
    }
}

/* `cells` points at the padding before the strip. */
ALWAYS_INLINE void compute_line(unsigned variant, strip *self, const uint8_t *cells) {
    size_t stripes = cells_per_lane(variant), blocks = self->blocks;
    vec *totals = self->totals, before = vec_splat(LANE_MIN);
    vec magnitudes = note_magnitude(variant, self->magnitudes, vec_load(cells) & self->inside[0]);
    compute_block(variant, totals, vec_load(cells), &before);
    UNROLLED
    for (size_t k = 0; k < stripes; k++)
        totals[k] = vec_select(self->inside[k], totals[k], vec_splat(LANE_MIN));
    UNROLLED_TWICE
    for (size_t b = 1; b < blocks; b++) {
        vec packed = vec_load(cells + b * VECTOR_BYTES);
        magnitudes = note_magnitude(variant, magnitudes, packed);
        compute_block(variant, totals + b * stripes, packed, &before);
    }
    self->magnitudes = magnitudes;
}

/* Fills the tile with the strip's part of the TILE_STEPS lines from `line`. */
ALWAYS_INLINE void load_tile(unsigned variant, strip *self, const plane *grid, size_t line) {
    size_t cells = block_cells(variant), pitch = grid->cell_pitch;
    const uint8_t *corner = plane_line(grid, line) + self->start * pitch;
    const uint8_t *first_rows[VECTOR_BYTES], *rows[VECTOR_BYTES];
    for (size_t i = 0; i < cells; i++) {
        first_rows[i] = corner + (i - min_size(i, self->padding)) * pitch;
        rows[i] = corner + min_size(i, self->width - 1) * pitch;
    }
    for (size_t b = 0; b < self->blocks; b++)
        transpose(variant, b ? rows : first_rows,
                  b ? (ptrdiff_t)((b * cells - self->padding) * pitch) : 0, self->tile + b,
                  self->blocks);
}

ALWAYS_INLINE void compute_lines(unsigned variant, strip *self, const band *work) {
    const plane *grid = work->grid;
    size_t size = cell_size(variant), tile_first = 0, tile_end = 0;
    for (size_t line = work->first; line < work->first + work->count; line++) {
        if (grid->transposed && line >= tile_end) {
            tile_first = min_size(line, grid->lines - TILE_STEPS);
            tile_end = tile_first + TILE_STEPS;
            load_tile(variant, self, grid, tile_first);
        }
        compute_line(variant, self,
                     grid->transposed
                         ? (const uint8_t *)(self->tile + (line - tile_first) * self->blocks)
                         : plane_line(grid, line) + self->start * size - self->padding * size);
    }
}

/* A strip's false walls spoil one more position with each line. So strips overlap by the band's
 * height on each side, and only what lies between the overlaps is kept. */
ALWAYS_INLINE bool sweep_band(unsigned variant, const band *work) {
    size_t width = work->grid->width, cells = block_cells(variant);
    for (size_t low = 0, high = 0; low < width; low = high) {
        strip self = {.start = low - min_size(low, work->count), .totals = work->scratch};
        self.width = min_size(FRONT_STRIP, width - self.start);
        self.blocks = round_up(self.width, cells) / cells;
        self.padding = self.blocks * cells - self.width;
        self.tile = self.totals + self.blocks * cells_per_lane(variant) + 1;
        high = self.start + self.width;
        high -= high < width ? work->count : 0;

        range totals = range_with(EMPTY_RANGE, work->from + self.start, self.width);
        if (!find_base(variant, totals, work->count, &self.base))
            return false;
        read_boundary(variant, &self, work->from);
        compute_lines(variant, &self, work);
        if (variant & WIDE_CELLS && !cells_kept_limit(self.magnitudes))
            return false;
        write_boundary(variant, &self, work->to, low, high);
    }
    return true;
}

static bool advance(const band *work) {
    return SPECIALISE(sweep_band, work->grid->variant & CELL_VARIANTS, work);
}

const sweep SWEEP_NAME(front) = {
    .advance = advance,
    .height = MAX_BAND_HEIGHT,
    .min_lines = 4,
    .min_width = VECTOR_BYTES / 2, /* so that the padding before a line stays in the grid */
    .lanes = LANES,
    .lane_bytes = sizeof(lane),
};
