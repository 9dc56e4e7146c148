/* Loads cells for the SIMD loops of banded.c, and writes their totals to a table. wavefront.c has a
 * diagram of the lanes.
 *
 *     slab    a group of grid lines that are computed together, one per lane
 *     stripe  one of the vectors that hold a slab's lanes
 *     step    the computing of one cell on each line of a slab
 *     run     a batch of consecutive steps
 *     tile    a buffer of a run's cells, transposed so that a step can load whole vectors
 *     window  the columns that a slab covers
 *     band    the cells near the diagonal that a path may use
 *
 * In step s, the slab's line number `depth` is at column window.start + s - depth. Cells outside
 * the band or the grid are replaced by walls, which give their lane a total of -inf. */
#pragma once

#include "antidiagonal.h"
#include "drivers/banded.h"

#if REAL_BITS
/* How a run of steps gets its cells. */
typedef enum {
    DIRECTLY,       /* the tile is filled straight from the grid */
    THROUGH_COPIES, /* the tile is filled from a copy of each line */
    COMPUTED,       /* the tile is filled from a buffer of distances: see pair_cells.h */
    FUSED           /* no tile: the inner loop computes (x - y)^2 for two one-dimensional series */
} cell_source;

/* A run is the steps [first, first + steps). */
typedef struct {
    int64_t first;
    size_t steps;
} run_steps;

/* FUSED_STEPS is the longest fused run whose `penalties` fit in the memory that they share with
 * `tile` and `lines` (see the union below). */
enum {
    LINE_ROOM = RUN_STEPS + BLOCK_CELLS,
    FUSED_STEPS = RUN_STEPS * STRIPES + LINE_ROOM / 16 * 16 - 16
};

typedef struct {
    antidiagonal now;
    vec depth[STRIPES];
    vec sign;                 /* XORed with cells, to negate them when minimising */
    vec line_values[STRIPES]; /* for FUSED: the value of the series x for each lane's line */
    const banded_lines *work; /* the current slab */
    stretch window;
    /* the columns of the line above the slab through which a best path may still pass */
    stretch live;
    int64_t computed_end; /* distances have been computed up to this position */
    uintptr_t ahead;      /* the address to prefetch for the next run, or 0 */
    /* The run that `penalties` was last filled for, kept so that a matching run can reuse them.
     * Here `first` is not a step. It is column - row of the run's first cell on the slab's first
     * line. */
    run_steps penalised;
    bool has_cleared_lines;
    union {
        struct {
            vec tile[RUN_STEPS][STRIPES];
            number lines[LANES][LINE_ROOM]; /* one stripe's lines, in the grid's order */
        };
        /* For FUSED: infinity for each cell outside the band, and 0 for the others. In step s,
         * stripe k uses entry s + 2 * (STRIPES - 1 - k). */
        vec penalties[FUSED_STEPS + 2 * STRIPES];
    };
} banded_wave;

static size_t depth_of(size_t stripe, size_t lane_number) {
    return (LANES - 1 - lane_number) * STRIPES + stripe;
}

/* Returns the positions inside the band that line `depth` of the slab visits during a run.
 * `*offset` receives the step, within the run, of the first of them. */
static stretch open_part(const banded_wave *self, size_t depth, run_steps run, size_t *offset) {
    stretch open = depth < self->work->count
                       ? open_stretch(self->work->plane, self->work->first + depth)
                       : (stretch){0, 0};
    int64_t at = (int64_t)self->window.start + run.first - (int64_t)depth;
    int64_t start = max64(at, (int64_t)open.start),
            end = min64(at + (int64_t)run.steps, (int64_t)open.end);
    *offset = start < end ? (size_t)(start - at) : 0;
    return start < end ? (stretch){(size_t)start, (size_t)end} : (stretch){0, 0};
}

/* Returns the range of the slab's lines that are inside the band at `step`. The range moves down by
 * one line every two steps. */
ALWAYS_INLINE range depths_in_band(const banded_wave *self, int64_t step) {
    band_limits band = self->work->plane->band;
    int64_t ahead = (int64_t)self->window.start + step - (int64_t)self->work->first;
    return (range){(ahead - band.high + 1) >> 1, (ahead - band.low) >> 1};
}

ALWAYS_INLINE vec is_outside(vec depth, range depths) {
    return (depth < (lane)min64(max64(depths.low, 0), HEIGHT)) |
           (depth > (lane)max64(min64(depths.high, HEIGHT), -1));
}

static void load_directly(banded_wave *self, run_steps run) {
    const banded_lines *work = self->work;
    const gridpath_task *task = &work->plane->task;
    ptrdiff_t depth_pitch = (ptrdiff_t)task->stride - 1;
    const number *corner = (const number *)task->cells +
                           (ptrdiff_t)(work->first * task->stride + self->window.start) + run.first;
    NOT_UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        size_t shift = column_shift(work->plane, work->first + k);
        lane_rows rows = {(const uint8_t *)(corner + (ptrdiff_t)k * depth_pitch + shift),
                          (STRIPES * depth_pitch + (ptrdiff_t)column_shift(work->plane, STRIPES)) *
                              (ptrdiff_t)sizeof(number),
                          (work->count - 1 - k) / STRIPES};
        INVARIANT(rows.highest >= (const uint8_t *)task->cells);
        transpose(rows, run.steps * sizeof(number), &self->tile[0][k], STRIPES);
    }
}

/* Replaces the tile's cells that are outside the band or the grid with walls. */
static void close_cells(banded_wave *self, run_steps run) {
    vec wall = vec_splat(LANE_MIN) ^ self->sign;
    for (size_t s = 0; s < run.steps; s++) {
        int64_t step = run.first + (int64_t)s, at = (int64_t)self->window.start + step;
        range open = depths_in_band(self, step);
        open = (range){max64(open.low, at - (int64_t)self->work->plane->task.cols + 1),
                       min64(open.high, at)};
        if (open.low <= 0 && open.high >= HEIGHT - 1) {
            /* Every lane is inside the band and the grid. open.low, the first line that needs no
             * wall, rises by at most 1 per step. So skip the steps until it could exceed 0. */
            s += (size_t)-open.low;
            continue;
        }
        UNROLLED
        for (size_t k = 0; k < STRIPES; k++)
            self->tile[s][k] = vec_select(is_outside(self->depth[k], open), wall, self->tile[s][k]);
    }
}

/* Fills the tile from a copy of each line. Used for short series, for integer cells, and where a
 * direct load could read outside the grid. */
static void load_through_copies(banded_wave *self, run_steps run) {
    for (size_t k = 0; k < STRIPES; k++) {
        for (size_t l = 0, offset = 0; l < LANES; l++) {
            stretch part = open_part(self, depth_of(k, l), run, &offset);
            if (part.start < part.end)
                read_cells(self->work->plane, self->work->first + depth_of(k, l), part,
                           &self->lines[l][offset]);
        }
        lane_rows rows = {(const uint8_t *)self->lines[LANES - 1],
                          -(ptrdiff_t)sizeof self->lines[0], LANES - 1};
        transpose_spans(rows, false, run.steps * sizeof(number), &self->tile[0][k], STRIPES);
    }
}

/* Returns a pointer to the values of the series y that the lanes of `stripe` need at `step`. */
ALWAYS_INLINE const number *values_of_stripe(const banded_wave *self, int64_t step, size_t stripe) {
    size_t at = self->window.start + (size_t)step + boundary_margin(HEIGHT) - depth_of(stripe, 0);
    return (const number *)self->work->dealt + at % STRIPES * self->work->hand_size + at / STRIPES;
}

/* Advances each stripe's pointer into the series y by one step. Each line runs one column behind
 * the line above, so a stripe takes over the pointer of the stripe above. Without opaque(), clang
 * would move the pointers through memory. */
ALWAYS_INLINE void pass_down(const number **positions) {
    const number *top = positions[STRIPES - 1] + 1;
    UNROLLED
    for (size_t k = STRIPES - 1; k > 0; k--)
        positions[k] = (const void *)opaque((const void *)positions[k - 1]);
    positions[0] = top;
}

static void load_line_values(banded_wave *self) {
    const number *values = (const number *)self->work->plane->pair->of_lines + self->work->first;
    number padded[HEIGHT];
    if (self->work->count < HEIGHT)
        values =
            memcpy(memset(padded, 0, sizeof padded), values, self->work->count * sizeof *values);
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        numbers lines = {0};
        UNROLLED
        for (size_t l = 0; l < LANES; l++)
            lines[l] = values[depth_of(k, l)];
        self->line_values[k] = (vec)lines;
    }
}

/* Fills self->penalties, which turn cells outside the band into walls, for a FUSED run. Returns
 * false if the whole run is inside the band, and so needs none. */
static bool set_penalties(banded_wave *self, run_steps run) {
    const banded_plane *plane = self->work->plane;
    if (!plane->has_band || (depths_in_band(self, run.first).high >= HEIGHT - 1 &&
                             depths_in_band(self, run.first + (int64_t)run.steps - 1).low <= 0))
        return false;
    /* In step s of the run, the slab's line `depth` is on the diagonal column - row = ahead + s - 2
     * * depth. The limits `low` and `high` below are relative to `ahead`, and are clamped so that a
     * float holds them exactly. */
    int64_t ahead = (int64_t)self->window.start + run.first - (int64_t)self->work->first;
    /* Reuse the previous penalties if they match. In a narrow band, successive slabs usually do. */
    if (self->penalised.first == ahead && self->penalised.steps == run.steps)
        return true;
    self->penalised = (run_steps){ahead, run.steps};
    numbers low = all_equal_to((number)max64(plane->band.low - ahead, -4 * HEIGHT)),
            high = all_equal_to((number)min64(plane->band.high - ahead, FUSED_STEPS)), at = {0};
    UNROLLED
    for (size_t l = 0; l < LANES; l++)
        at[l] = -2 * (number)depth_of(STRIPES - 1, l);
    vec infinity = vec_splat(to_lane(-NO_TOTAL, 0));
    /* Two entries per iteration halve the chain of dependent additions to `at`. */
    for (size_t i = 0; i < run.steps + 2 * STRIPES; i += 2, at += 2) {
        self->penalties[i] = (vec)((at < low) | (at > high)) & infinity;
        self->penalties[i + 1] = (vec)((at < low - 1) | (at > high - 1)) & infinity;
    }
    return true;
}

/* Transposes a tile of totals back into lines, and writes those inside the band to the table.
 * Totals that were negated for minimising are negated back, and adding zero turns -0 into +0. */
static void write_tile(banded_wave *self, run_steps run) {
    const banded_plane *plane = self->work->plane;
    for (size_t k = 0; k < STRIPES; k++) {
        /* Write a line straight to the table if this part of it is all inside the band and needs no
         * type conversion. Other lines go through self->lines. */
        number *to[LANES];
        stretch parts[LANES];
        size_t offsets[LANES];
        for (size_t l = 0; l < LANES; l++) {
            size_t line = self->work->first + depth_of(k, l);
            parts[l] = open_part(self, depth_of(k, l), run, &offsets[l]);
            bool is_direct =
                is_real_type(plane->task.type) && parts[l].end - parts[l].start == run.steps;
            to[l] = is_direct ? (number *)self->work->table + line * plane->task.cols +
                                    column_shift(plane, line) + parts[l].start
                              : self->lines[l];
            if (is_direct)
                prefetch_row((uintptr_t)(to[l] + run.steps) + CACHE_LINE - 1,
                             RUN_STEPS * sizeof(number));
        }
        for (size_t s = 0; s < run.steps; s += CHUNK_LANES) {
            vec steps[CHUNK_LANES], chunks[CHUNK_LANES];
            UNROLLED
            for (size_t i = 0; i < CHUNK_LANES; i++)
                steps[i] = vec_add(self->tile[s + i][k] ^ self->sign, vec_splat(0));
            transpose_loaded(steps, chunks, 1);
            UNROLLED
            for (size_t l = 0; l < LANES; l++)
                memcpy(to[l] + s, (const char *)&chunks[l % CHUNK_LANES] + l / CHUNK_LANES * 16,
                       16);
        }
        for (size_t l = 0; l < LANES; l++)
            if (to[l] == self->lines[l] && parts[l].start < parts[l].end)
                write_totals(plane, self->work->first + depth_of(k, l), parts[l],
                             to[l] + offsets[l], self->work->table);
    }
}

/* Returns the address to prefetch for the run that starts at step `next`. If this slab ends before
 * that step, the address is in the next slab. */
static uintptr_t next_cells(const banded_wave *self, int64_t next, int64_t end) {
    const banded_lines *work = self->work;
    const gridpath_task *task = &work->plane->task;
    size_t line = work->first + (next < end ? 0 : HEIGHT);
    size_t at =
        next < end ? self->window.start + (size_t)next : first_open(work->plane->band, line - 1);
    return (uintptr_t)task->cells +
           (line * task->stride + column_shift(work->plane, line) + at) * sizeof(number) +
           CACHE_LINE - 1;
}
#endif
