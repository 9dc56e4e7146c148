/* The wavefront sweep. Each lane owns one line of the band, and runs one cell behind the line
 * above it. A step therefore computes an anti-diagonal, whose cells do not depend on each other.
 * With 3 lanes and 2 stripes (vectors):
 *
 *     boundary   . . . . . . . T        x: computed in this step, from the o to its left
 *     depth 0    . . . . . . o x           stripe 0, lane 2       and the o (or T) above it
 *     depth 1    . . . . . o x             stripe 1, lane 2
 *     depth 2    . . . . o x               stripe 0, lane 1
 *     depth 3    . . . o x                 stripe 1, lane 1
 *     depth 4    . . o x                   stripe 0, lane 0
 *     depth 5    . o x                     stripe 1, lane 0: the next boundary
 *
 * "Above" is the same lane of the stripe before, so only stripe 0 needs a move between lanes.
 * Loading each line from one cell earlier, and transposing, gives the cells of each step.
 *
 * A lane is live while it is on the plane. Until then it holds LANE_MIN and gains zeros. After
 * that, or below the plane's last line, it holds anything: no live lane reads it. */
#include "headroom.h"
#include "sweeps/moves.h"

enum {
    HEIGHT = LANES * STRIPES,
    RUN_STEPS = 3 * TILE_STEPS, /* between two choices of the base */
    WORD_STEPS = sizeof(lane) * STEPS_PER_BYTE,
};
_Static_assert((int)HEIGHT <= (int)MAX_BAND_HEIGHT, "a depth must fit a signed byte");

typedef struct {
    vec total[STRIPES];
    vec side[STRIPES]; /* with DIAGONAL: the better of `total` and the total that was above it */
    vec depth[STRIPES];
    vec magnitudes;
    int64_t base;

    /* A step's cells fill up to STRIPES vectors; both arrays are in that order. */
    const uint8_t *rows[HEIGHT];
    byte_vec cell_depth[STRIPES];

    vec tile[RUN_STEPS][STRIPES];
    lane top[RUN_STEPS + LANES];
    lane bottom[RUN_STEPS + LANES];
} wave;

ALWAYS_INLINE size_t vectors_per_step(unsigned variant) {
    return STRIPES / cells_per_lane(variant);
}

ALWAYS_INLINE int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return min64(max64(value, low), high);
}

/* The depths whose lanes are on the plane in a step. Empty before step 0. */
ALWAYS_INLINE range live_depths(const band *work, int64_t step) {
    return (range){max64(step - (int64_t)work->grid->width + 1, 0),
                   clamp(step, -1, (int64_t)work->count - 1)};
}

ALWAYS_INLINE void begin(unsigned variant, wave *self, const band *work) {
    size_t packed = cells_per_lane(variant), size = cell_size(variant);
    for (size_t k = 0; k < STRIPES; k++) {
        self->total[k] = self->side[k] = vec_splat(LANE_MIN);
        self->depth[k] = (LANES - 1 - vec_lane_numbers()) * STRIPES + (lane)k;
    }
    for (size_t slot = 0; slot < HEIGHT; slot++) {
        size_t vector = slot / packed / LANES, l = slot / packed % LANES;
        size_t depth = (LANES - 1 - l) * STRIPES + vector * packed + slot % packed;
        size_t line = min_size(depth, work->count - 1); /* spare lanes reread the last line */
        self->rows[slot] = plane_line(work->grid, work->first + line) - line * size;
        memset((char *)self->cell_depth + slot * size, (int)depth, size);
    }
    self->magnitudes = vec_splat(0);
    self->base = 0;
}

/* Fills the tile with the cells of a run, with zeros for those that are off the plane. */
ALWAYS_INLINE void load_run(unsigned variant, wave *self, const band *work, int64_t first,
                            size_t steps) {
    size_t size = cell_size(variant);
    for (size_t v = 0; v < vectors_per_step(variant); v++)
        for (size_t s = 0; s < steps; s += TILE_STEPS)
            transpose(variant, self->rows + v * VECTOR_BYTES / size,
                      (first + (int64_t)s) * (int64_t)size, &self->tile[s][v], STRIPES);

    /* What lies past the right edge matters only to the check on wide cells. */
    bool entering = first < (int64_t)work->count;
    bool leaving = variant & WIDE_CELLS && first + (int64_t)steps > (int64_t)work->grid->width;
    for (size_t s = 0; (entering || leaving) && s < steps; s++) {
        range live = live_depths(work, first + (int64_t)s);
        for (size_t v = 0; v < vectors_per_step(variant); v++) {
            byte_vec off = self->cell_depth[v] > (int8_t)live.high;
            if (variant & WIDE_CELLS)
                off |= self->cell_depth[v] < (int8_t)live.low;
            self->tile[s][v] &= ~(vec)off;
        }
    }
}

/* Picks the base for a run, and brings the lanes and the run's part of the boundary onto it. */
ALWAYS_INLINE bool rebase(unsigned variant, wave *self, const band *work, int64_t first,
                          size_t steps) {
    range depths = live_depths(work, first - 1);
    const vec wall = vec_splat(LANE_MIN);
    vec live[STRIPES], highest = wall, not_lowest = wall; /* ~ reverses the order of integers */
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        live[k] = (self->depth[k] >= (lane)depths.low) & (self->depth[k] <= (lane)depths.high);
        vec upper = variant & DIAGONAL ? self->side[k] : self->total[k];
        highest = vec_max(highest, vec_select(live[k], upper, wall));
        not_lowest = vec_max(not_lowest, vec_select(live[k], ~self->total[k], wall));
    }
    range totals = EMPTY_RANGE;
    if (first > 0)
        totals =
            (range){self->base + ~vec_greatest(not_lowest), self->base + vec_greatest(highest)};

    int64_t width = (int64_t)work->grid->width, base = 0;
    int64_t start = clamp(first, 0, width), end = clamp(first + (int64_t)steps, 0, width);
    totals = range_with(totals, work->from + start, (size_t)(end - start));
    if (!find_base(variant, totals, steps, &base))
        return false;

    vec change = vec_splat((lane)(base - self->base));
    self->base = base;
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        self->total[k] = vec_select(live[k], vec_sub(self->total[k], change), wall);
        if (variant & DIAGONAL)
            self->side[k] = vec_select(live[k], vec_sub(self->side[k], change), wall);
    }
    for (int64_t at = start; at < end; at++)
        self->top[at - first] = (lane)(work->from[at] - base);
    return true;
}

/* The recurrence. `record` is NULL, or where the run's last set of move words belongs. */
ALWAYS_INLINE void compute_run(unsigned variant, wave *self, size_t steps, uint8_t *record) {
    size_t packed = cells_per_lane(variant);
    vec total[STRIPES], side[STRIPES], moves[STRIPES], magnitudes = self->magnitudes;
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        total[k] = self->total[k];
        side[k] = variant & DIAGONAL ? self->side[k] : total[k];
        moves[k] = vec_splat(0);
    }
    for (size_t word = 0; word < steps; word += WORD_STEPS) {
        for (size_t s = word; s < word + WORD_STEPS; s++) {
            vec above = vec_slide_down(total[STRIPES - 1], vec_splat(self->top[s]));
            UNROLLED
            for (size_t k = 0; k < STRIPES; k++) {
                vec cells = self->tile[s][k / packed];
                vec next = collect(variant, vec_max(side[k], above), cells, k % packed);
                magnitudes = note_magnitude(variant, magnitudes, cells);
                if (record) {
                    moves[k] =
                        (vec)((unsigned_vec)moves[k] << 2) | ((above > side[k]) & FROM_ABOVE);
                    if (variant & DIAGONAL)
                        moves[k] |= (above > next) & BYPASSED;
                }
                side[k] = variant & DIAGONAL ? vec_max(next, above) : next;
                above = total[k];
                total[k] = next;
            }
            /* Lane 0 is all that is wanted, but four bytes are the cheapest to store. */
            int32_t lowest = ((word_vec)total[STRIPES - 1])[0];
            memcpy(&self->bottom[s], &lowest, sizeof lowest);
        }
        UNROLLED
        for (size_t k = 0; record && k < STRIPES; k++)
            vec_store(record + ((steps - 1 - word) / WORD_STEPS * STRIPES + k) * VECTOR_BYTES,
                      moves[k]);
    }
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        self->total[k] = total[k];
        self->side[k] = side[k];
    }
    self->magnitudes = magnitudes;
}

ALWAYS_INLINE bool sweep_band(unsigned variant, const band *work) {
    wave self;
    begin(variant, &self, work);
    for (size_t s = 0; s < RUN_STEPS; s++)
        self.top[s] = LANE_MIN;

    /* Whole tiles that end at the last cell: they start before step 0, and never read past it. */
    size_t width = work->grid->width, last = work->count - 1;
    int64_t end = (int64_t)(width + last);
    for (int64_t first = end - (int64_t)round_up(width + last, TILE_STEPS); first < end;
         first += RUN_STEPS) {
        size_t steps = (size_t)min64(RUN_STEPS, end - first);
        load_run(variant, &self, work, first, steps);
        if (!rebase(variant, &self, work, first, steps))
            return false;
        if (work->moves)
            compute_run(variant, &self, steps,
                        work->moves + ((size_t)(end - first) - steps) / STEPS_PER_BYTE * HEIGHT);
        else
            compute_run(variant, &self, steps, NULL);
        if (variant & WIDE_CELLS && !cells_kept_limit(self.magnitudes))
            return false;

        int64_t base = self.base, bottom_at = first - (HEIGHT - 1), *to = work->to;
        for (int64_t s = max64(-bottom_at, 0); s < (int64_t)steps; s++)
            to[bottom_at + s] = base + self.bottom[s];
    }
    /* A low band has no lane on the bottom line, but it ends the plane, and owes only this. */
    work->to[width - 1] = self.base + self.total[last % STRIPES][LANES - 1 - last / STRIPES];
    return true;
}

static bool advance(const band *work) {
    return SPECIALISE(sweep_band, work->grid->variant & (CELL_VARIANTS | DIAGONAL), work);
}

const sweep SWEEP_NAME(wavefront) = {
    .advance = advance,
    .height = HEIGHT,
    .min_lines = 12,
    .min_width = TILE_STEPS, /* so that a tile which starts before a line stays in the grid */
    .lanes = LANES,
    .lane_bytes = sizeof(lane),
};
