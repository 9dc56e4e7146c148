/* The front sweep. The cells of a line do not depend on each other, so lanes run along the line.
 * One load takes a block of cells, packed several to a lane, and the block's totals are held in
 * the same order, in one stripe (vector) per packed cell. With 4 lanes of 2 cells:
 *
 *     position    ... -1 | 0 1 2 3 4 5 6 7 | 8 ...
 *     stripe 0           | 0   2   4   6   |       left: stripe 1 slid up; right: stripe 1
 *     stripe 1           |   1   3   5   7 |       left: stripe 0; right: stripe 0 slid down
 *
 * The last block ends where the line does, so the first may start `padding` cells before the line.
 * Those lanes hold LANE_MIN. In a formula, lane l of stripe k of block b holds the position
 *
 *     start - padding + (b * LANES + l) * stripes + k
 *
 * If lines are the grid's columns, they are first transposed, a tile at a time. That can send any
 * row to any lane, so such blocks always have MAX_STRIPES stripes. The cells that are packed in a
 * lane of the tile then belong to successive lines. */
#include "headroom.h"

enum { TRANSPOSED = 8, RECORDING = 16 }; /* more bits of a variant */
enum { MAX_STRIPES = 4 };

/* The positions [start, start + width) of a slab, swept as if they were the whole plane. */
typedef struct {
    size_t start, width;
    size_t blocks, padding; /* blocks * block_cells() == padding + width */
    vec *totals;            /* block by block, and then one vector of LANE_MIN */
    vec *tile; /* or, when RECORDING, the words of choices.h, in the order of `totals` */
    int64_t base;
    vec inside[MAX_STRIPES]; /* the first block's lanes that are not padding */
    vec magnitudes;
} strip;

ALWAYS_INLINE size_t stripe_count(unsigned variant) {
    return variant & TRANSPOSED ? MAX_STRIPES : cells_per_lane(variant);
}

ALWAYS_INLINE size_t block_cells(unsigned variant) {
    return LANES * stripe_count(variant);
}

ALWAYS_INLINE void narrow_block(size_t stripes, const number *restrict totals, int64_t base,
                                lane *restrict block) {
    VECTORISED
    for (size_t l = 0; l < LANES; l++)
        for (size_t k = 0; k < stripes; k++)
            block[k * LANES + l] = to_lane(totals[l * stripes + k], base);
}

ALWAYS_INLINE void widen_block(size_t stripes, const lane *restrict block, int64_t base,
                               number *restrict totals) {
    VECTORISED
    for (size_t l = 0; l < LANES; l++)
        for (size_t k = 0; k < stripes; k++)
            totals[l * stripes + k] = from_lane(block[k * LANES + l], base);
}

ALWAYS_INLINE void read_boundary(unsigned variant, strip *self, const number *boundary) {
    size_t stripes = stripe_count(variant), cells = block_cells(variant);
    const number *totals = boundary + self->start;
    number padded[LANES * MAX_STRIPES];
    for (size_t i = 0; i < self->padding; i++)
        padded[i] = from_lane(LANE_MIN, self->base);
    memcpy(padded + self->padding, totals, (cells - self->padding) * sizeof *totals);
    for (size_t b = 0; b < self->blocks; b++)
        narrow_block(stripes, b ? totals + (b * cells - self->padding) : padded, self->base,
                     (lane *)&self->totals[b * stripes]);
    self->totals[self->blocks * stripes] = vec_splat(LANE_MIN);

    for (size_t k = 0; k < stripes; k++)
        self->inside[k] = vec_lane_numbers() * (lane)stripes + (lane)k >= (lane)self->padding;
}

/* Writes the positions [low, high) of the plane, which lie in the strip. */
ALWAYS_INLINE void write_boundary(unsigned variant, const strip *self, number *boundary, size_t low,
                                  size_t high) {
    size_t stripes = stripe_count(variant), cells = block_cells(variant);
    for (size_t at = low; at < high;) {
        size_t index = at - self->start + self->padding;
        size_t count = min_size(cells - index % cells, high - at);
        number part[LANES * MAX_STRIPES];
        widen_block(stripes, (const lane *)&self->totals[index / cells * stripes], self->base,
                    count == cells ? boundary + at : part);
        if (count < cells)
            memcpy(boundary + at, part + index % cells, count * sizeof *part);
        at += count;
    }
}

/* One line's cells, starting with the padding before the strip. They lie in the grid or, if they
 * were transposed, in a tile. There the line is the `which`th packed cell of each lane. */
typedef struct {
    const uint8_t *cells;
    size_t which;
} line_cells;

/* The recurrence, for one block in place. `*before` is the old last stripe of the block before. */
ALWAYS_INLINE void compute_block(unsigned variant, strip *self, line_cells line, size_t block,
                                 vec *before) {
    size_t stripes = stripe_count(variant);
    vec *totals = self->totals + block * stripes, old[MAX_STRIPES + 2];
    /* If this loop ended at `stripes`, clang would make it a memcpy, and keep `old` in memory. */
    UNROLLED
    for (size_t k = 0; k < MAX_STRIPES; k++)
        if (k < stripes)
            old[k + 1] = totals[k];
    old[0] = vec_slide_up(*before, old[stripes]);
    old[stripes + 1] = vec_slide_down(old[1], totals[stripes]);
    *before = old[stripes];
    vec next[MAX_STRIPES];
    UNROLLED
    for (size_t k = 0; k < stripes; k++) {
        vec cells = vec_load(line.cells +
                             (variant & TRANSPOSED ? block * stripes + k : block) * VECTOR_BYTES);
        /* Stripe k's sources are old[k], old[k + 1] and old[k + 2]. Stripes 2n and 2n + 1 have two
         * in common, whose maximum is then computed only once. Real lanes cannot share it, since
         * each must pass on a NaN from above. */
        vec best = is_one_sided(variant) ? vec_max(old[k], old[k + 1])
                   : REAL                ? vec_max(old[k], vec_max(old[k + 2], old[k + 1]))
                          : vec_max(vec_max(old[k | 1], old[(k | 1) + 1]), old[k % 2 ? k + 2 : k]);
        next[k] = collect(variant, best, cells, variant & TRANSPOSED ? line.which : k);
        if (variant & RECORDING) { /* a true comparison is -1 */
            unsigned_vec words = (unsigned_vec)self->tile[block];
            self->tile[block] = (vec)(words + words - (unsigned_vec)vec_exceeds(old[0], old[1]));
        }
        if (block == 0) {
            next[k] = vec_select(self->inside[k], next[k], vec_splat(LANE_MIN));
            cells &= self->inside[k];
        }
        self->magnitudes = note_magnitude(variant, self->magnitudes, cells);
    }
    UNROLLED
    for (size_t k = 0; k < MAX_STRIPES; k++)
        if (k < stripes)
            totals[k] = next[k];
}

/* `later` is the address of a later line's cells, to prefetch. */
ALWAYS_INLINE void compute_line(unsigned variant, strip *self, line_cells line, uintptr_t later) {
    vec before = vec_splat(LANE_MIN);
    if (is_one_sided(variant))                   /* its band skips part of each row */
        __builtin_prefetch((const void *)later); /* NOLINT(performance-no-int-to-ptr) */
    compute_block(variant, self, line, 0, &before);
    UNROLLED_TWICE
    for (size_t block = 1; block < self->blocks; block++) {
        if (!(variant & TRANSPOSED))
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the grid */
            __builtin_prefetch((const void *)(later + block * VECTOR_BYTES));
        compute_block(variant, self, line, block, &before);
    }
}

ALWAYS_INLINE void compute_rows(unsigned variant, strip *self, const slab *work) {
    enum { LINES_AHEAD = 4 };
    const grid_plane *plane = work->plane;
    for (size_t line = work->first; line < work->first + work->count; line++) {
        const uint8_t *cells = plane_line(plane, line) + self->start * cell_size(variant) -
                               self->padding * cell_size(variant);
        INVARIANT(plane_contains(plane, cells, self->blocks * VECTOR_BYTES));
        compute_line(variant, self, (line_cells){cells, 0},
                     (uintptr_t)cells + LINES_AHEAD * plane->line_pitch);
    }
}

/* The vectors from one row of the tile to the next. Two spare ones keep the rows from all falling
 * into the same few cache sets. */
ALWAYS_INLINE size_t tile_pitch(const strip *self) {
    return self->blocks * MAX_STRIPES + 2;
}

/* Fills the tile with `bytes` of each of the strip's rows, from `line` on. All variants share it.
 */
NEVER_INLINE void load_tile(strip copy, const grid_plane *plane, size_t line, size_t bytes) {
    const strip *self = &copy;
    size_t pitch = plane->cell_pitch;
    const uint8_t *corner = plane_line(plane, line) + self->start * pitch;
    uintptr_t ahead = (uintptr_t)corner + block_cells(TRANSPOSED) * pitch;
    NOT_UNROLLED
    for (size_t v = 0; v < self->blocks * MAX_STRIPES; v++) {
        for (size_t l = 0; l < LANES; l++, ahead += pitch)
            prefetch_row(ahead, FRONT_TILE_BYTES + CACHE_LINE);
        /* Vector v is stripe v % MAX_STRIPES of block v / MAX_STRIPES. `highest` is the position in
         * the strip of its lane LANES - 1, and each lane below is MAX_STRIPES positions earlier.
         * Only highest / MAX_STRIPES of those are in the strip, and the rest are padding. */
        size_t highest =
            v / MAX_STRIPES * block_cells(TRANSPOSED) + (LANES - 1) * MAX_STRIPES + v % MAX_STRIPES;
        highest -= min_size(highest, self->padding);
        lane_rows rows = {corner + highest * pitch, -(ptrdiff_t)(MAX_STRIPES * pitch),
                          highest / MAX_STRIPES};
        INVARIANT(rows_are_inside(plane, rows, bytes));
        transpose(rows, bytes, self->tile + v, tile_pitch(self));
    }
}

ALWAYS_INLINE void compute_columns(unsigned variant, strip *self, const slab *work) {
    const grid_plane *plane = work->plane;
    size_t packed = cells_per_lane(variant), end = work->first + work->count;
    size_t most =
        min_size(FRONT_TILE_BYTES / cell_size(variant), plane->lines / TILE_STEPS * TILE_STEPS);
    for (size_t line = work->first; line < end;) {
        /* The plane's last tile starts early, so that it ends inside the grid. */
        size_t count = min_size(most, round_up(end - line, TILE_STEPS));
        size_t first = min_size(line, plane->lines - count);
        INVARIANT(count > 0 && count <= plane->lines);
        INVARIANT((uint8_t *)(self->tile + count / packed * tile_pitch(self)) <=
                  (uint8_t *)work->scratch + front_scratch_bytes(plane));
        load_tile(*self, plane, first, count * cell_size(variant));
        for (; line < min_size(first + count, end); line++) {
            const uint8_t *cells =
                (const uint8_t *)(self->tile + (line - first) / packed * tile_pitch(self));
            UNROLLED
            for (size_t which = 0; which < packed; which++) /* to make `which` a constant */
                if (which == (line - first) % packed)
                    compute_line(variant, self, (line_cells){cells, which}, 0);
        }
    }
}

/* Where a strip is cut from the rest of its line, the total at the cut lacks a source. With each
 * line the error spreads one position further. So strips overlap by the slab's height on each side,
 * and only the positions [low, high) between the overlaps are kept. */
ALWAYS_INLINE bool sweep_slab(unsigned variant, const slab *work) {
    size_t width = work->plane->width, cells = block_cells(variant);
    for (size_t low = 0, high = 0; low < width; low = high) {
        strip self = {.start = low - min_size(low, work->count), .totals = work->scratch};
        self.width = min_size(FRONT_STRIP, width - self.start);
        self.blocks = round_up(self.width, cells) / cells;
        self.padding = self.blocks * cells - self.width;
        self.tile = self.totals + self.blocks * stripe_count(variant) + 1;
        high = self.start + self.width;
        high -= high < width ? work->count : 0;
        INVARIANT(high > low);
        INVARIANT((uint8_t *)self.tile <=
                  (uint8_t *)work->scratch + front_scratch_bytes(work->plane));

        if (!REAL && !find_base(variant,
                                range_with(EMPTY_RANGE, (const int64_t *)work->from + self.start,
                                           self.width),
                                work->count, &self.base))
            return false;
        read_boundary(variant, &self, work->from);
        if (variant & RECORDING)
            memset(self.tile, 0, unbounded(self.blocks * VECTOR_BYTES));
        if (variant & TRANSPOSED)
            compute_columns(variant, &self, work);
        else
            compute_rows(variant, &self, work);
        if (variant & WIDE_CELLS && !cells_kept_limit(self.magnitudes))
            return false;
        write_boundary(variant, &self, work->to, low, high);
        if (variant & RECORDING && work->choices)
            memcpy(work->choices + low * sizeof(lane),
                   (lane *)self.tile + self.padding + (low - self.start),
                   unbounded((high - low) * sizeof(lane)));
    }
    return true;
}

ALWAYS_INLINE bool sweep_transposed(unsigned variant, const slab *work) {
    return sweep_slab(variant | TRANSPOSED, work);
}

ALWAYS_INLINE bool sweep_recording(unsigned variant, const slab *work) {
    return sweep_slab(variant | ONE_SIDED | RECORDING, work);
}

static bool advance(const slab *work) {
    INVARIANT(is_sound_slab(work) && work->to != work->from);
    INVARIANT(work->count <= MAX_SLAB_HEIGHT && (uintptr_t)work->scratch % VECTOR_BYTES == 0);
    unsigned variant = work->plane->variant;
    if (is_one_sided(variant) && work->choices)
        return SPECIALISE(sweep_recording, CELL_VARIANTS, variant, work);
    if (work->plane->transposed)
        return SPECIALISE(sweep_transposed, CELL_VARIANTS, variant, work);
    return SPECIALISE(sweep_slab, CELL_VARIANTS | (FRONT_VARIANTS & ONE_SIDED), variant, work);
}

const sweep SWEEP_NAME(front) = {
    .advance = advance,
    .height = MAX_SLAB_HEIGHT,
    .min_lines = 4,
    .min_width = VECTOR_BYTES / 2, /* so that the padding before a line stays in the grid */
    .lanes = LANES,
    .lane_bytes = sizeof(lane),
};
