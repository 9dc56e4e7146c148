/* The front sweep. The cells of a line do not depend on each other, so lanes run along the line,
 * as strip.h lays them out. If lines are the grid's columns, they are transposed a tile at a time.
 * The cells that are packed in a lane of the tile then belong to successive lines. */
#include "cone.h"
#include "strip.h"

enum { RECORDING = 16, LONG_LINE = 32 }; /* more bits of a variant */

/* A load that straddles two stores waits until both have reached the cache. From this many blocks
 * on, that has happened by the time the next line needs them. */
enum { LONG_LINE_BLOCKS = 12 };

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
    vec old[MAX_STRIPES + 2];
    /* If this loop ended at `stripes`, clang would make it a memcpy, and keep `old` in memory. */
    UNROLLED
    for (size_t k = 0; k < MAX_STRIPES; k++)
        if (k < stripes)
            old[k + 1] = *stripe(variant, self, k, block);
    old[0] = vec_slide_up(*before, old[stripes]);
    old[stripes + 1] = variant & LONG_LINE
                           ? vec_load((const lane *)stripe(variant, self, 0, block) + 1)
                           : vec_slide_down(old[1], *stripe(variant, self, 0, block + 1));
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
            *stripe(variant, self, k, block) = next[k];
}

/* `later` is the address of a later line's cells, to prefetch. */
ALWAYS_INLINE void compute_line(unsigned variant, strip *self, line_cells line, uintptr_t later) {
    vec before = vec_splat(LANE_MIN);
    if (is_one_sided(variant))                   /* its band skips part of each row */
        __builtin_prefetch((const void *)later); /* NOLINT(performance-no-int-to-ptr) */
    compute_block(variant, self, line, 0, &before);
    size_t block = 1;
    NOT_UNROLLED
    for (; block + 1 < self->blocks; block += 2) {
        for (size_t at = 0; !(variant & TRANSPOSED) && at < 2 * VECTOR_BYTES; at += CACHE_LINE)
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the grid */
            __builtin_prefetch((const void *)(later + block * VECTOR_BYTES + at));
        compute_block(variant, self, line, block, &before);
        compute_block(variant, self, line, block + 1, &before);
    }
    if (block < self->blocks)
        compute_block(variant, self, line, block, &before);
}

ALWAYS_INLINE void compute_rows(unsigned variant, strip *self, const slab *work) {
    enum { LINES_AHEAD = 4 };
    const grid_plane *plane = work->plane;
    size_t pitch = plane->line_pitch, spacing = snapshot_spacing(sizeof(lane));
    const uint8_t *corner = plane_line(plane, work->first) + self->start * cell_size(variant) -
                            self->padding * cell_size(variant);
    for (size_t line = 0; line < work->count;) {
        take_snapshot(variant, self, work);
        size_t end = self->snapshot ? min_size(line + spacing, work->count) : work->count;
        for (; line < end; line++) {
            const uint8_t *cells = corner + line * pitch;
            INVARIANT(plane_contains(plane, cells, self->blocks * VECTOR_BYTES));
            compute_line(variant, self, (line_cells){cells, 0},
                         (uintptr_t)cells + LINES_AHEAD * pitch);
        }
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
            if ((line - work->first) % snapshot_spacing(sizeof(lane)) == 0)
                take_snapshot(variant, self, work);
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
        self.tile = self.totals + (self.blocks + 1) * stripe_count(variant);
        if (work->choices && !is_one_sided(variant))
            self.snapshot = (lane *)work->choices + snapshot_index(width, work->count, low) -
                            (low - self.start);
        high = self.start + self.width;
        high -= high < width ? work->count : 0;
        INVARIANT(high > low);
        INVARIANT((uint8_t *)self.tile <=
                  (uint8_t *)work->scratch + front_scratch_bytes(work->plane));

        if (!REAL &&
            !find_base(variant, range_of((const int64_t *)work->from + self.start, self.width),
                       work->count, &self.base))
            return false;
        read_boundary(variant, &self, work->from);
        if (variant & RECORDING)
            memset(self.tile, 0, unbounded(self.blocks * VECTOR_BYTES));
        if (variant & TRANSPOSED)
            compute_columns(variant, &self, work);
        else if (!is_one_sided(variant) && self.blocks >= LONG_LINE_BLOCKS)
            compute_rows(variant | LONG_LINE, &self, work);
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
    .retrace = sizeof(lane) < sizeof(int64_t) ? retrace : NULL, /* see snapshot_spacing() */
};
