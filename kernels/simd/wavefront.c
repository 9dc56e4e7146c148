/* The SIMD routine for wavefronts (see plane.h). It computes a group of lines, called a slab, from
 * the totals of the line above (the boundary). Each lane owns one line, whose index in the slab is
 * its depth, and runs one cell behind the line above it. A step therefore computes an
 * anti-diagonal, whose cells do not depend on each other. With 3 lanes and 2 stripes (vectors):
 *
 *     boundary   . . . . . . . T        x: computed in this step, from the o to its left
 *     depth 0    . . . . . . o x           stripe 0, lane 2       and the o (or T) above it
 *     depth 1    . . . . . o x             stripe 1, lane 2
 *     depth 2    . . . . o x               stripe 0, lane 1
 *     depth 3    . . . o x                 stripe 1, lane 1
 *     depth 4    . . o x                   stripe 0, lane 0
 *     depth 5    . o x                     stripe 1, lane 0: the next boundary
 *
 * "Above" is the same lane of the stripe before, so only stripe 0 needs a move between lanes. Lanes
 * run upward so that the next boundary comes from lane 0, the cheapest to store. Loading each line
 * from one cell earlier, and transposing, gives the cells of each step.
 *
 * In formulas, lane l of stripe k has
 *
 *     depth = (LANES - 1 - l) * STRIPES + k
 *
 * and in step s it computes position s - depth of line work->first + depth. A run is a series of
 * steps that share one base (see headroom.h) and one tile, a buffer of transposed cells.
 *
 * A lane is live while its position is on the plane. Before that it holds LANE_MIN, and the cells
 * that it adds are zeros. After that, or below the plane's last line, it holds an arbitrary value,
 * which no live lane reads. */
#include "antidiagonal.h"

typedef struct {
    antidiagonal now;
    int64_t base;
    uintptr_t ahead; /* the next address to prefetch */
    /* The bytes from a lane's cell to the cell two lines down in the same step. */
    uintptr_t two_depths_pitch;

    lane_rows rows[STRIPES]; /* where each stripe loads its cells for step 0 */
    /* For each byte of a vector, the depth of its lane. load_cells() zeroes the bytes whose depth
     * is outside the grid in the current step. If a lane packs several cells, its byte j holds
     * depth - j. That cell is used j steps later, when the depths inside the grid have risen by
     * j. */
    byte_vec cell_depth[STRIPES];

    vec tile[TILE_ROWS][STRIPES];   /* the run's cells; row r starts at step r * cells_per_lane */
    lane top[RUN_STEPS + LANES];    /* for each step of the run, the total above depth 0 */
    lane bottom[RUN_STEPS + LANES]; /* for each step, the new total at depth HEIGHT - 1 */
} wave;
_Static_assert(sizeof(wave) <= 20 * 1024, "the library must run on a stack of 32 KiB");

ALWAYS_INLINE int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return min64(max64(value, low), high);
}

/* Returns the range of depths whose lanes are on the plane at `step`. It is empty before step 0. */
ALWAYS_INLINE range live_depths(const slab *work, int64_t step) {
    return (range){max64(step - (int64_t)work->plane->width + 1, 0),
                   clamp(step, -1, (int64_t)work->count - 1)};
}

ALWAYS_INLINE void begin(unsigned variant, wave *self, const slab *work) {
    static const int8_t byte_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const grid_plane *plane = work->plane;
    size_t size = cell_size(variant);
    lane byte_in_lane = 0;
    if (size == 1)
        memcpy(&byte_in_lane, byte_numbers, sizeof byte_in_lane);
    /* The next lane down is STRIPES lines later and STRIPES cells earlier. On a staggered plane,
     * every second line also starts one stagger further right. */
    ptrdiff_t pitch =
        (ptrdiff_t)(STRIPES * (plane->line_pitch - size) + STRIPES / 2 * plane->stagger);
    for (size_t k = 0; k < STRIPES; k++) {
        self->now.total[k] = self->now.side[k] = vec_splat(LANE_MIN);
        self->cell_depth[k] =
            (byte_vec)(depths_of(k) * (lane)0x0101010101010101) - (byte_vec)vec_splat(byte_in_lane);
        /* The highest lane has depth k, so in step 0 it is k cells before the start of its line. Of
         * the lower lanes, (count - 1 - k) / STRIPES have a line in the slab. */
        self->rows[k] = (lane_rows){plane_line(plane, work->first + k) - k * size, pitch,
                                    (work->count - 1 - k) / STRIPES};
    }
    self->now.magnitudes = vec_splat(0);
    self->base = 0;
    self->two_depths_pitch = (uintptr_t)pitch / (STRIPES / 2);
}

/* Fills the tile with the cells of a run, with zeros for those that are off the plane. */
ALWAYS_INLINE void load_cells(unsigned variant, wave *self, const slab *work, int64_t first,
                              size_t steps) {
    size_t size = cell_size(variant), packed = cells_per_lane(variant);
    NOT_UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        lane_rows rows = self->rows[k];
        rows.highest += first * (int64_t)size;
        INVARIANT(rows_are_inside(work->plane, rows, steps * size));
        transpose(rows, steps * size, &self->tile[0][k], STRIPES);
    }

    /* Cells before the start of a line must be zeros. Cells past its end, or below the last line,
     * reach no live lane, so 8-bit ones are left as they are. Wider ones are cleared too, because a
     * stray value could fail cells_kept_limit() or put a NaN in a floating-point lane. */
    bool entering = first < (int64_t)work->count;
    bool leaving = size > 1 && first + (int64_t)steps > (int64_t)work->plane->width;
    for (size_t row = 0; (entering || leaving) && row < steps / packed; row++) {
        int64_t step = first + (int64_t)(row * packed);
        range live = size > 1 ? live_depths(work, step) : (range){0, min64(step, INT8_MAX)};
        UNROLLED
        for (size_t k = 0; k < STRIPES; k++) {
            byte_vec off = self->cell_depth[k] > (int8_t)live.high;
            if (size > 1)
                off |= self->cell_depth[k] < (int8_t)live.low;
            self->tile[row][k] &= ~(vec)off;
        }
    }
}

/* Calls load_cells(). It is not inlined, so that variants with the same cell size share one
 * copy. */
NEVER_INLINE void load_run(wave *self, const slab *work, int64_t first, size_t steps) {
    SPECIALISE(load_cells, CELL_VARIANTS & WIDE_CELLS, work->plane->variant, self, work, first,
               steps);
}

/* Chooses the base that integer lanes are relative to in the next run, and adjusts the totals to
 * it. Returns false if no base keeps the run within a lane's range. */
ALWAYS_INLINE bool rebase(unsigned variant, wave *self, const slab *work, int64_t first,
                          size_t steps) {
    const int64_t *from = work->from;
    range depths = live_depths(work, first - 1);
    const vec off_plane = vec_splat(LANE_MIN);
    vec live[STRIPES], highest = off_plane,
                       /* holds ~total, so that a maximum finds the least total */
        not_lowest = off_plane;
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        live[k] = (depths_of(k) >= (lane)depths.low) & (depths_of(k) <= (lane)depths.high);
        vec upper = variant & DIAGONAL ? self->now.side[k] : self->now.total[k];
        highest = vec_max(highest, vec_select(live[k], upper, off_plane));
        not_lowest = vec_max(not_lowest, vec_select(live[k], ~self->now.total[k], off_plane));
    }
    range totals = EMPTY_RANGE;
    if (first > 0)
        totals =
            (range){self->base + ~vec_greatest(not_lowest), self->base + vec_greatest(highest)};

    int64_t width = (int64_t)work->plane->width, base = 0;
    int64_t start = clamp(first, 0, width), end = clamp(first + (int64_t)steps, 0, width);
    if (variant & (WIDE_CELLS | NEGATED) || start == end)
        totals = range_with(totals, from + start, (size_t)(end - start));
    else /* no cell is negative, so totals only rise along a line */
        totals = (range){min64(totals.low, from[start]), max64(totals.high, from[end - 1])};
    if (!find_base(variant, totals, steps, &base))
        return false;

    vec change = vec_splat((lane)(base - self->base));
    self->base = base;
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        self->now.total[k] = vec_select(live[k], vec_sub(self->now.total[k], change), off_plane);
        if (variant & DIAGONAL)
            self->now.side[k] = vec_select(live[k], vec_sub(self->now.side[k], change), off_plane);
    }
    return true;
}

/* Copies the part of the boundary that a run needs into `top`, relative to the base. */
ALWAYS_INLINE void load_top(wave *self, const slab *work, int64_t first, size_t steps) {
    const number *from = work->from;
    int64_t base = self->base, end = min64(first + (int64_t)steps, (int64_t)work->plane->width);
    for (int64_t at = max64(first, 0); at < end; at++)
        self->top[at - first] = to_lane(from[at], base);
}

/* Takes `steps` steps through the tile. `record` is NULL, or points to where the traceback bits of
 * the run's last steps belong. Those of earlier steps follow them (see drivers/choices.h). */
ALWAYS_INLINE void compute_run(unsigned variant, wave *self, size_t steps, uint8_t *record) {
    size_t packed = cells_per_lane(variant);
    uintptr_t ahead = self->ahead, two_depths_pitch = self->two_depths_pitch;
    antidiagonal now = {.magnitudes = self->now.magnitudes};
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        now.total[k] = self->now.total[k];
        now.side[k] = variant & DIAGONAL ? self->now.side[k] : self->now.total[k];
    }
    for (size_t word = 0; word < steps; word += WORD_STEPS) {
        /* The prefetches are spread over the run, so that misses overlap with the arithmetic. */
        UNROLLED
        for (size_t i = 0; i < HEIGHT / 2 * WORD_STEPS / RUN_STEPS;
             i++, ahead += two_depths_pitch) {
            prefetch_row(ahead, RUN_STEPS * cell_size(variant));
            prefetch_row(ahead + two_depths_pitch / 2, RUN_STEPS * cell_size(variant));
        }
        NOT_UNROLLED
        for (size_t row = word / packed; row < (word + WORD_STEPS) / packed; row++) {
            UNROLLED
            for (size_t which = 0, s = row * packed; which < packed; which++, s++) {
                take_step(variant, &now, &self->top[s], self->tile[row], which, record);
                /* Only lane 0 is needed, but storing two bytes from a vector is slower than storing
                 * four. The next step overwrites the extra bytes. */
                typedef BY_WIDTH(int32_t, int32_t, int64_t) stored;
                typedef VECTOR_OF(stored) stored_vec;
                stored lowest = ((stored_vec)now.total[STRIPES - 1])[0];
                memcpy(&self->bottom[s], &lowest, sizeof lowest);
            }
        }
        if (record)
            store_choices(&now, record, (steps - 1 - word) / WORD_STEPS);
    }
    copy_antidiagonal(&self->now, &now);
    self->now.magnitudes = now.magnitudes;
}

/* Points the prefetches at the cells of the run that starts in step `next`. If this slab ends
 * before that step, they point at the next slab's first cell. That is the cell that a lane of depth
 * HEIGHT would read in step HEIGHT. */
ALWAYS_INLINE void aim_prefetch(unsigned variant, wave *self, int64_t next, int64_t end) {
    self->ahead = (uintptr_t)self->rows[0].highest + CACHE_LINE - 1;
    self->ahead += next < end ? (uintptr_t)next * cell_size(variant)
                              : HEIGHT / 2 * self->two_depths_pitch + HEIGHT * cell_size(variant);
}

/* A variant is a combination of the flags in plane.h. Normally each variant has its own copy of
 * sweep_wavefront(). With FEWER_COPIES, only the inner loop is copied, and the code around that
 * loop tests the flags at run time. */
enum { WAVEFRONT_VARIANTS = CELL_VARIANTS | DIAGONAL };
#if FEWER_COPIES
#define SPECIALISE_SLAB(variant, work) sweep_wavefront((variant)&WAVEFRONT_VARIANTS, work)
#define SPECIALISE_RUN(...) SPECIALISE(compute_run, WAVEFRONT_VARIANTS, __VA_ARGS__)
#else
#define SPECIALISE_SLAB(...) SPECIALISE(sweep_wavefront, WAVEFRONT_VARIANTS, __VA_ARGS__)
#define SPECIALISE_RUN(...) compute_run(__VA_ARGS__)
#endif

ALWAYS_INLINE bool sweep_wavefront(unsigned variant, const slab *work) {
    wave self;
    begin(variant, &self, work);
    for (size_t s = 0; s < RUN_STEPS + LANES; s++)
        self.top[s] = LANE_MIN;

    /* The last line's last cell is computed in step (width - 1) + last, which is end - 1. Runs are
     * whole tiles that finish exactly there, so no load goes past that cell. The first run may thus
     * start up to TILE_STEPS - 1 steps before step 0. */
    size_t width = work->plane->width, last = work->count - 1, steps = 0;
    int64_t end = (int64_t)(width + last);
    number *to = work->to;
    for (int64_t first = end - (int64_t)round_up(width + last, TILE_STEPS); first < end;
         first += (int64_t)steps) {
        for (steps = (size_t)min64(RUN_STEPS, end - first);
             !REAL && !rebase(variant, &self, work, first, steps); steps = SHORT_RUN_STEPS)
            if (steps <= SHORT_RUN_STEPS)
                return false;
        INVARIANT(steps <= RUN_STEPS && steps % TILE_STEPS == 0);
        load_top(&self, work, first, steps);
        load_run(&self, work, first, steps);
        aim_prefetch(variant, &self, first + (int64_t)steps, end);
        /* Traceback bits are stored last step first, so skip those of the steps after this run. */
        if (work->record)
            SPECIALISE_RUN(variant, &self, steps,
                           work->record +
                               ((size_t)(end - first) - steps) / STEPS_PER_BYTE * HEIGHT);
        else
            SPECIALISE_RUN(variant, &self, steps, NULL);
        if (variant & WIDE_CELLS && !cells_kept_limit(self.now.magnitudes))
            return false;

        /* bottom[s] is from step first + s, so its position is first + s - (HEIGHT - 1). */
        INVARIANT(first + (int64_t)steps - (HEIGHT - 1) <= (int64_t)width);
        int64_t base = self.base, bottom_at = first - (HEIGHT - 1);
        for (int64_t s = max64(-bottom_at, 0); s < (int64_t)steps; s++)
            to[bottom_at + s] = from_lane(self.bottom[s], base);
    }
    /* In a slab of fewer than HEIGHT lines, `bottom` came from below the plane. Such a slab is the
     * plane's last, so only its last total is needed, and the lane of depth `last` holds that. */
    to[width - 1] =
        from_lane(self.now.total[last % STRIPES][LANES - 1 - last / STRIPES], self.base);
    return !REAL || !has_spoiled_line(&self.now, work->count);
}

static bool advance_wavefront(const slab *work) {
    INVARIANT(is_sound_slab(work) && work->to != work->from);
    INVARIANT(work->count >= STRIPES && work->count <= HEIGHT && work->plane->width >= TILE_STEPS);
    INVARIANT(work->count == HEIGHT || work->first + work->count == work->plane->lines);
    return SPECIALISE_SLAB(work->plane->variant, work);
}

const sweep SWEEP_NAME(wavefront) = {
    .advance = advance_wavefront,
    .height = HEIGHT,
    .min_lines = 12,
    .min_width = TILE_STEPS, /* so that a tile which starts before a line stays in the grid */
    .lanes = LANES,
    .lane_bytes = sizeof(lane),
};
