/* The SIMD kernel for problems such as seam, where every move goes to the next line of the grid.
 * Cells on one line do not depend on each other, so lanes run along the line (see strip.h).
 *
 *     front   a grid with such moves (see plane.h)
 *     strip   a part of a line that is short enough to fit the cache
 *     block   a part of a strip whose totals fill up to four vectors
 *     stripe  one of those vectors
 *     tile    a buffer of transposed cells, used when the lines are the grid's columns */
#include "cone.h"
#include "tile.h"

/* Flags that select a copy of the inner loop, in addition to the `variant` flags of plane.h. */
enum {
    RECORDING = 16, /* store whether each cell was reached from above-left, for traceback */
    LONG_LINE = 32, /* load the above-right totals unaligned, instead of shuffling */
    PADDED = 64     /* this is a strip's first block, whose lanes may start before the line */
};

/* The fewest blocks for which LONG_LINE is used. An unaligned load that spans two recent stores
 * stalls until both have reached the cache. In a line of at least this many blocks, the stores have
 * done so by the time the next line reads them. */
enum { LONG_LINE_BLOCKS = 12 };

/* Whether to compute two lines in each pass, which halves the stores, when the lines are the grid's
 * rows. That pays only with AVX-512, whose stores are slow. (When the lines are columns, it pays
 * with every instruction set.) */
enum { SWEEPS_TWO_ROWS = VECTOR_BYTES == 64 };

/* Where to read one line's cells. `cells` points into the grid or into the tile, at the strip's
 * first block, which may start before the strip does. In the tile, each lane holds cells of several
 * lines, and `which` is this line's index among them. */
typedef struct {
    const uint8_t *cells;
    size_t which;
    uintptr_t later; /* the address to prefetch, a few rows ahead; unused in a tile */
    vec before;      /* the previous line's totals in the last stripe of the previous block */
} line_cursor;

/* The totals of one block of a line. `right` holds the right-hand neighbours of the last stripe,
 * and `choices` holds the traceback bits if RECORDING. */
typedef struct {
    vec stripes[MAX_STRIPES], right, choices;
} block_totals;

ALWAYS_INLINE block_totals load_block(unsigned variant, const strip *self, size_t block) {
    block_totals totals;
    /* The loop runs to MAX_STRIPES on purpose. If it ended at stripe_count(), clang would turn it
     * into a memcpy, and the totals would not stay in registers. */
    UNROLLED
    for (size_t k = 0; k < MAX_STRIPES; k++)
        totals.stripes[k] = k < stripe_count(variant) ? *stripe(variant, self, k, block) : (vec){0};
    totals.right = variant & LONG_LINE
                       ? vec_load((const lane *)stripe(variant, self, 0, block) + 1)
                       : vec_slide_down(totals.stripes[0], *stripe(variant, self, 0, block + 1));
    totals.choices = variant & RECORDING ? self->tile[block] : (vec){0};
    return totals;
}

ALWAYS_INLINE void store_block(unsigned variant, strip *self, size_t block, block_totals totals) {
    UNROLLED
    for (size_t k = 0; k < MAX_STRIPES; k++)
        if (k < stripe_count(variant))
            *stripe(variant, self, k, block) = totals.stripes[k];
    if (variant & RECORDING)
        self->tile[block] = totals.choices;
}

/* Computes a block's totals from its totals on the line before. The blocks of a line must come in
 * order. The result's `right` is not updated, so a caller that needs it must set it. */
ALWAYS_INLINE block_totals compute_block(unsigned variant, strip *self, line_cursor *line,
                                         size_t block, block_totals totals) {
    size_t stripes = stripe_count(variant);
    vec old[MAX_STRIPES + 2];
    UNROLLED
    for (size_t k = 0; k <= MAX_STRIPES; k++) /* a plain copy would go through memory */
        old[k + 1] = k < stripes ? totals.stripes[k] : totals.right;
    old[0] = vec_slide_up(line->before, old[stripes]);
    line->before = old[stripes];
    UNROLLED
    for (size_t k = 0; k < stripes; k++) {
        vec cells = vec_load(line->cells +
                             (variant & TRANSPOSED ? block * stripes + k : block) * VECTOR_BYTES);
        /* Stripe k's predecessors are old[k], old[k + 1] and old[k + 2]. Stripes 2n and 2n + 1 have
         * two of these in common, so integer lanes compute that maximum only once. Floating-point
         * lanes need a fixed order instead: vec_max() keeps a NaN only in its last operand, and a
         * NaN in old[k + 1] must be kept. */
        vec best = vec_max(old[k], old[k + 1]);
        if (!is_one_sided(variant))
            best = REAL ? vec_max(old[k], vec_max(old[k + 2], old[k + 1]))
                        : vec_max(vec_max(old[k | 1], old[(k | 1) + 1]), old[k % 2 ? k + 2 : k]);
        totals.stripes[k] = collect(variant, best, cells, variant & TRANSPOSED ? line->which : k);
        if (variant & RECORDING) { /* shift in a bit: subtracting true (-1) adds 1 */
            unsigned_vec words = (unsigned_vec)totals.choices;
            totals.choices = (vec)(words + words - (unsigned_vec)vec_exceeds(old[0], old[1]));
        }
        INVARIANT(!(variant & PADDED) == (block > 0));
        if (variant & PADDED) {
            totals.stripes[k] = vec_select(self->inside[k], totals.stripes[k], vec_splat(LANE_MIN));
            cells &= self->inside[k];
        }
        self->magnitudes = note_magnitude(variant, self->magnitudes, cells);
    }
    return totals;
}

ALWAYS_INLINE void update_block(unsigned variant, strip *self, line_cursor *line, size_t block) {
    store_block(variant, self, block,
                compute_block(variant, self, line, block, load_block(variant, self, block)));
}

ALWAYS_INLINE void prefetch_blocks(unsigned variant, const line_cursor *line, size_t block,
                                   size_t count) {
    for (size_t at = 0; !(variant & TRANSPOSED) && at < count * VECTOR_BYTES; at += CACHE_LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the grid */
        __builtin_prefetch((const void *)(line->later + block * VECTOR_BYTES + at));
}

ALWAYS_INLINE void compute_line(unsigned variant, strip *original, line_cursor line) {
    strip self = *original; /* a local copy lets clang keep the fields in registers */
    /* In a one-sided front, where paths never move left, the caller skips the unreachable start of
     * each row. So the row's first block needs a prefetch too. */
    if (is_one_sided(variant))
        prefetch_blocks(variant, &line, 0, 1);
    update_block(variant | PADDED, &self, &line, 0);
    size_t block = 1;
    UNROLLED_TWICE
    for (; block + 1 < self.blocks; block += 2) {
        prefetch_blocks(variant, &line, block, 2);
        block_totals first = load_block(variant, &self, block);
        block_totals second = load_block(variant, &self, block + 1);
        first = compute_block(variant, &self, &line, block, first);
        second = compute_block(variant, &self, &line, block + 1, second);
        store_block(variant, &self, block, first);
        store_block(variant, &self, block + 1, second);
    }
    if (block < self.blocks)
        update_block(variant, &self, &line, block);
    original->magnitudes = self.magnitudes;
}

/* Like compute_line(), but not unrolled, and a quarter of the size. It handles the odd line left
 * over when lines are computed in pairs, and every column if FEWER_COPIES is set. */
ALWAYS_INLINE void compute_line_rolled(unsigned variant, strip *original, line_cursor line) {
    strip self = *original; /* as in compute_line() */
    if (is_one_sided(variant))
        prefetch_blocks(variant, &line, 0, 1);
    update_block(variant | PADDED, &self, &line, 0);
    NOT_UNROLLED
    for (size_t block = 1; block < self.blocks; block++) {
        prefetch_blocks(variant, &line, block, 1);
        update_block(variant, &self, &line, block);
    }
    original->magnitudes = self.magnitudes;
}

/* Advances two consecutive lines by one block each, with the upper line one block ahead. It
 * computes block + 1 of the upper line, and then `block` of the lower line. `middle` holds the
 * upper line's totals for `block`. Returns those for block + 1, which are the next call's
 * `middle`. */
ALWAYS_INLINE block_totals compute_staggered(unsigned variant, strip *self, line_cursor *upper,
                                             line_cursor *lower, size_t block,
                                             block_totals middle) {
    prefetch_blocks(variant, upper, block, 1);
    prefetch_blocks(variant, lower, block, 1);
    block_totals next = compute_block(variant & ~(unsigned)PADDED, self, upper, block + 1,
                                      load_block(variant, self, block + 1));
    middle.right = vec_slide_down(middle.stripes[0], next.stripes[0]);
    store_block(variant, self, block, compute_block(variant, self, lower, block, middle));
    return next;
}

/* Computes two lines in one pass. The lower line trails the upper by one block, so the upper line's
 * totals never leave the registers. */
ALWAYS_INLINE void compute_two_lines(unsigned variant, strip *original, line_cursor upper,
                                     line_cursor lower) {
    strip self = *original; /* as in compute_line() */
    size_t last = self.blocks - 1;
    block_totals middle =
        compute_block(variant | PADDED, &self, &upper, 0, load_block(variant, &self, 0));
    middle = compute_staggered(variant | PADDED, &self, &upper, &lower, 0, middle);
    NOT_UNROLLED
    for (size_t block = 1; block < last; block++)
        middle = compute_staggered(variant, &self, &upper, &lower, block, middle);
    middle.right = vec_slide_down(middle.stripes[0], vec_splat(LANE_MIN));
    store_block(variant, &self, last, compute_block(variant, &self, &lower, last, middle));
    original->magnitudes = self.magnitudes;
}

ALWAYS_INLINE line_cursor start_row(const uint8_t *cells, size_t pitch) {
    enum { LINES_AHEAD = 4 };
    return (line_cursor){cells, 0, (uintptr_t)cells + LINES_AHEAD * pitch, vec_splat(LANE_MIN)};
}

ALWAYS_INLINE line_cursor start_column(const vec *tile_row, size_t which) {
    return (line_cursor){(const uint8_t *)tile_row, which, 0, vec_splat(LANE_MIN)};
}

ALWAYS_INLINE void compute_rows(unsigned variant, strip *self, const slab *work) {
    const grid_plane *plane = work->plane;
    size_t pitch = plane->line_pitch, spacing = snapshot_spacing(sizeof(lane));
    const uint8_t *corner = plane_line(plane, work->first) + self->start * cell_size(variant) -
                            self->padding * cell_size(variant);
    bool paired = SWEEPS_TWO_ROWS && self->blocks > 1;
    INVARIANT(
        plane_contains(plane, corner, (work->count - 1) * pitch + self->blocks * VECTOR_BYTES));
    for (size_t line = 0; line < work->count;) {
        take_snapshot(variant, self, work);
        size_t end = self->snapshot ? min_size(line + spacing, work->count) : work->count;
        for (; paired && line + 1 < end; line += 2)
            compute_two_lines(variant, self, start_row(corner + line * pitch, pitch),
                              start_row(corner + (line + 1) * pitch, pitch));
        for (; line < end; line++)
            if (SWEEPS_TWO_ROWS)
                compute_line_rolled(variant, self, start_row(corner + line * pitch, pitch));
            else
                compute_line(variant, self, start_row(corner + line * pitch, pitch));
    }
}

/* Computes the lines [from, to) of the tile, where line 0 is the first that the tile holds. */
ALWAYS_INLINE void compute_tile_lines(unsigned variant, strip *self, size_t from, size_t to) {
    size_t packed = cells_per_lane(variant), pitch = tile_pitch(self);
    for (size_t line = from; line < to; line++) {
        const vec *row = self->tile + line / packed * pitch;
        if (FEWER_COPIES || line % 2 || line + 1 == to || self->blocks == 1) {
            compute_line_rolled(variant, self, start_column(row, line % packed));
            continue;
        }
        UNROLLED
        for (size_t which = 0; which < packed; which += 2) /* to make `which` a constant */
            if (which == line % packed)
                compute_two_lines(
                    variant, self, start_column(row, which),
                    start_column(row + (which + 1) / packed * pitch, (which + 1) % packed));
        line++;
    }
}

ALWAYS_INLINE void compute_columns(unsigned variant, strip *self, const slab *work) {
    const grid_plane *plane = work->plane;
    size_t packed = cells_per_lane(variant), end = work->first + work->count;
    size_t spacing = snapshot_spacing(sizeof(lane));
    size_t most =
        min_size(FRONT_TILE_BYTES / cell_size(variant), plane->lines / TILE_STEPS * TILE_STEPS);
    for (size_t line = work->first; line < end;) {
        /* Near the last line, move the tile back by a few lines, so that it stays inside the
         * grid. */
        size_t count = min_size(most, round_up(end - line, TILE_STEPS));
        size_t first = min_size(line, plane->lines - count);
        INVARIANT(count > 0 && count <= plane->lines);
        INVARIANT((uint8_t *)(self->tile + count / packed * tile_pitch(self)) <=
                  (uint8_t *)work->scratch + front_scratch_bytes(plane));
        load_tile(*self, plane, first, count * cell_size(variant));
        for (size_t stop = min_size(first + count, end), next = 0; line < stop; line = next) {
            size_t since_snapshot = (line - work->first) % spacing;
            if (since_snapshot == 0)
                take_snapshot(variant, self, work);
            next = min_size(line - since_snapshot + spacing, stop);
            compute_tile_lines(variant, self, line - first, next - first);
        }
    }
}

/* Computes a slab (a group of lines), one vertical strip at a time. A total at a strip's edge lacks
 * a predecessor, and the error spreads one position per line. So strips overlap by the slab's
 * height on each side, and only the positions [low, high) between the overlaps are kept. */
ALWAYS_INLINE bool sweep_front(unsigned variant, const slab *work) {
    size_t width = work->plane->width, cells = block_cells(variant);
    for (size_t low = 0, high = 0; low < width; low = high) {
        strip self = {.start = low - min_size(low, work->count), .totals = work->scratch};
        self.width = min_size(FRONT_STRIP, width - self.start);
        self.blocks = round_up(self.width, cells) / cells;
        self.padding = self.blocks * cells - self.width;
        self.tile = self.totals + (self.blocks + 1) * stripe_count(variant);
        if (work->record && !is_one_sided(variant))
            self.snapshot =
                (lane *)work->record + snapshot_index(width, work->count, low) - (low - self.start);
        high = self.start + self.width;
        high -= high < width ? work->count : 0;
        INVARIANT(high > low);
        INVARIANT((uint8_t *)self.tile <=
                  (uint8_t *)work->scratch + front_scratch_bytes(work->plane));

        range totals = list_boundary(&self, work->from);
        if (!find_base(variant, totals, work->count, &self.base))
            return false;
        stripe_list(variant, &self);
        if (variant & RECORDING)
            memset(self.tile, 0, unbounded(self.blocks * VECTOR_BYTES));
        if (variant & TRANSPOSED)
            compute_columns(variant, &self, work);
        else if (!FEWER_COPIES && !is_one_sided(variant) && self.blocks >= LONG_LINE_BLOCKS)
            compute_rows(variant | LONG_LINE, &self, work);
        else
            compute_rows(variant, &self, work);
        if (variant & WIDE_CELLS && !cells_kept_limit(self.magnitudes))
            return false;
        if (variant & RECORDING && work->record)
            memcpy(work->record + low * sizeof(lane),
                   (lane *)self.tile + self.padding + (low - self.start),
                   unbounded((high - low) * sizeof(lane)));
        write_boundary(variant, &self, work->to, low, high);
    }
    return true;
}

ALWAYS_INLINE bool sweep_transposed(unsigned variant, const slab *work) {
    return sweep_front(variant | TRANSPOSED, work);
}

ALWAYS_INLINE bool sweep_recording(unsigned variant, const slab *work) {
    return sweep_front(variant | ONE_SIDED | RECORDING, work);
}

static bool advance_front(const slab *work) {
    INVARIANT(is_sound_slab(work) && work->to != work->from);
    INVARIANT(work->count <= MAX_SLAB_HEIGHT && (uintptr_t)work->scratch % VECTOR_BYTES == 0);
    unsigned variant = work->plane->variant;
    if (REAL && is_one_sided(variant) && work->record)
        return SPECIALISE(sweep_recording, CELL_VARIANTS, variant, work);
    if (work->plane->transposed)
        return SPECIALISE(sweep_transposed, CELL_VARIANTS, variant, work);
    return SPECIALISE(sweep_front, CELL_VARIANTS | (FRONT_VARIANTS & ONE_SIDED), variant, work);
}

const sweep SWEEP_NAME(front) = {
    .advance = advance_front,
    .height = MAX_SLAB_HEIGHT,
    .min_lines = 4,
    .min_width = VECTOR_BYTES / 2, /* so that loads that start before a line stay in the grid */
    .lanes = LANES,
    .lane_bytes = sizeof(lane),
    /* retrace() needs totals that were saved at most NARROW_SPACING lines apart. 64-bit lanes save
     * them less often, and so cannot use it. */
    .retrace = sizeof(lane) < sizeof(int64_t) ? retrace : NULL,
};
