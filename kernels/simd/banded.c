/* One slab of the banded wavefront (see sweeps/banded.h), in the lanes that wavefront.c draws.
 * Steps count from the start of the slab's window, so in step s a lane is at position start + s -
 * depth.
 *
 * A cell that is closed, or off the grid, is given to its lane as a wall. So a lane holds minus
 * infinity until it enters the band, and again after it has left. */
#include "sweeps/banded.h"
#include "antidiagonal.h"

#if REAL_BITS
_Static_assert(TILE_STEPS + HEIGHT + LANES <= BOUNDARY_MARGIN, "a sweep stays within the margins");

/* What a run does beside computing totals. With KEEPS, each cell in the tile gives way to its
 * total. */
enum { RECORDS = 1, KEEPS = 2 };

typedef struct {
    const banded_slab *work;
    stretch window;
    antidiagonal now;
    vec depth[STRIPES];
    vec sign; /* turns a cell into a gain, by exclusive or */
    bool
        loads_directly; /* from the caller's grid, rather than through a copy of each line's part */
    uintptr_t ahead;    /* the cell at depth 0 in the first step of the next run, or 0 */
    vec tile[RUN_STEPS][STRIPES];
} banded_wave;

/* A run is the steps [first, first + steps). */
typedef struct {
    int64_t first;
    size_t steps;
} run_steps;

static size_t depth_of(size_t stripe, size_t lane_number) {
    return (LANES - 1 - lane_number) * STRIPES + stripe;
}

/* The open positions that a lane passes in a run, and in `*offset` the step of the first of them.
 */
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

/* The depths whose cells are within the band in a step. It moves by a depth in every second step.
 */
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
    const banded_slab *work = self->work;
    const gridpath_task *task = &work->plane->task;
    ptrdiff_t depth_pitch = (ptrdiff_t)task->stride - 1;
    const number *corner = (const number *)task->cells +
                           (ptrdiff_t)(work->first * task->stride + self->window.start) + run.first;
    NOT_UNROLLED
    for (size_t k = 0; k < STRIPES; k++) {
        lane_rows rows = {(const uint8_t *)(corner + (ptrdiff_t)k * depth_pitch),
                          STRIPES * depth_pitch * (ptrdiff_t)sizeof(number),
                          (work->count - 1 - k) / STRIPES};
        INVARIANT(rows.highest >= (const uint8_t *)task->cells);
        transpose(rows, run.steps * sizeof(number), &self->tile[0][k], STRIPES);
    }

    vec wall = vec_splat(LANE_MIN) ^ self->sign;
    for (size_t s = 0; s < run.steps; s++) {
        int64_t step = run.first + (int64_t)s, at = (int64_t)self->window.start + step;
        range open = depths_in_band(self, step);
        open = (range){max64(open.low, at - (int64_t)task->cols + 1), min64(open.high, at)};
        if (open.low <= 0 && open.high >= HEIGHT - 1) {
            s += (size_t)-open
                     .low; /* and so are the steps until a lane leaves the band or the grid */
            continue;
        }
        UNROLLED
        for (size_t k = 0; k < STRIPES; k++)
            self->tile[s][k] = vec_select(is_outside(self->depth[k], open), wall, self->tile[s][k]);
    }
}

/* For whole cells, for staggered lines, and where a direct load could leave the grid. */
static void load_through_copies(banded_wave *self, run_steps run) {
    number lines[LANES][RUN_STEPS], wall = from_lane(LANE_MIN ^ self->sign[0], 0);
    for (size_t k = 0; k < STRIPES; k++) {
        for (size_t l = 0, offset = 0; l < LANES; l++) {
            stretch part = open_part(self, depth_of(k, l), run, &offset);
            for (size_t s = 0; part.end - part.start < run.steps && s < run.steps; s++)
                lines[l][s] = wall;
            if (part.start < part.end)
                read_cells(self->work->plane, self->work->first + depth_of(k, l), part,
                           &lines[l][offset]);
        }
        lane_rows rows = {(const uint8_t *)lines[LANES - 1], -(ptrdiff_t)sizeof lines[0],
                          LANES - 1};
        transpose_spans(rows, false, run.steps * sizeof(number), &self->tile[0][k], STRIPES);
    }
}

/* Transposes a tile of totals back into lines, and writes their open parts to the table. */
static void write_tile(banded_wave *self, run_steps run) {
    number lines[LANES][RUN_STEPS];
    for (size_t k = 0; k < STRIPES; k++) {
        for (size_t s = 0; s < run.steps; s += CHUNK_LANES) {
            vec steps[CHUNK_LANES], chunks[CHUNK_LANES];
            UNROLLED
            for (size_t i = 0; i < CHUNK_LANES; i++)
                steps[i] = self->tile[s + i][k];
            transpose_loaded(steps, chunks, 1);
            UNROLLED
            for (size_t l = 0; l < LANES; l++)
                memcpy(&lines[l][s], (const char *)&chunks[l % CHUNK_LANES] + l / CHUNK_LANES * 16,
                       16);
        }
        for (size_t l = 0, offset = 0; l < LANES; l++) {
            stretch part = open_part(self, depth_of(k, l), run, &offset);
            if (part.start < part.end)
                write_totals(self->work->plane, self->work->first + depth_of(k, l), part,
                             &lines[l][offset], self->work->table);
        }
    }
}

/* `mode` has RECORDS and KEEPS, and `moves` has DIAGONAL and DIAGONAL_FIRST. The boundary is
 * changed in place: its new totals are written HEIGHT - 1 positions behind the old ones that are
 * read. */
ALWAYS_INLINE void take_steps(unsigned mode, unsigned moves, banded_wave *self, run_steps run,
                              uint8_t *record) {
    lane *top = (lane *)self->work->boundary + self->window.start + run.first;
    uintptr_t ahead = self->ahead,
              depth_pitch = (self->work->plane->task.stride - 1) * sizeof(number);
    size_t words = run.steps / WORD_STEPS, rows_per_word = ahead ? (HEIGHT + words - 1) / words : 0;
    antidiagonal now = self->now;
    vec sign = self->sign;
    for (size_t word = 0; word < words; word++) {
        NOT_UNROLLED
        for (size_t i = 0; i < rows_per_word; i++, ahead += depth_pitch)
            prefetch_row(ahead, RUN_STEPS * sizeof(number));
        NOT_UNROLLED
        for (size_t s = word * WORD_STEPS; s < (word + 1) * WORD_STEPS; s++) {
            vec gains[STRIPES];
            UNROLLED
            for (size_t k = 0; k < STRIPES; k++)
                gains[k] = self->tile[s][k] ^ sign;
            take_step(moves, &now, top + s, gains, 0, mode & RECORDS);
            UNROLLED
            for (size_t k = 0; k < STRIPES; k++)
                if (mode & KEEPS)
                    self->tile[s][k] = now.total[k];
            if (!(mode & KEEPS))
                memcpy(top + s - (HEIGHT - 1), &(lane){now.total[STRIPES - 1][0]}, sizeof(lane));
        }
        if (mode & RECORDS)
            store_choices(&now, record, words - 1 - word);
    }
    self->now = now;
}

NEVER_INLINE void compute_banded_run(unsigned mode, banded_wave *self, run_steps run,
                                     uint8_t *record) {
    unsigned variant = self->work->plane->variant;
    if (!(variant & DIAGONAL))
        SPECIALISE(take_steps, RECORDS | KEEPS, mode, 0, self, run, record);
    else if (!(variant & DIAGONAL_FIRST && mode & RECORDS))
        SPECIALISE(take_steps, RECORDS | KEEPS, mode, DIAGONAL, self, run, record);
    else if (mode & KEEPS)
        take_steps(RECORDS | KEEPS, DIAGONAL | DIAGONAL_FIRST, self, run, record);
    else
        take_steps(RECORDS, DIAGONAL | DIAGONAL_FIRST, self, run, record);
}

/* Where the cells of the run after this one begin, which may be in the next slab. */
static uintptr_t next_cells(const banded_wave *self, int64_t next, int64_t end) {
    const banded_slab *work = self->work;
    const gridpath_task *task = &work->plane->task;
    size_t line = work->first + (next < end ? 0 : HEIGHT);
    size_t at =
        next < end ? self->window.start + (size_t)next : first_open(work->plane->band, line - 1);
    return (uintptr_t)task->cells + (line * task->stride + at) * sizeof(number) + CACHE_LINE - 1;
}

/* A lane that is spoiled stays spoiled. Those below the last line hold nothing that counts. */
static bool has_spoiled_line(const banded_wave *self) {
    vec spoiled = vec_splat(0), infinity = vec_splat(to_lane(-NO_TOTAL, 0));
    for (size_t k = 0; k < STRIPES; k++)
        spoiled |=
            ~vec_exceeds(infinity, self->now.total[k]) & (self->depth[k] < (lane)self->work->count);
    return vec_greatest(-spoiled) > 0;
}

banded_sweep SWEEP_NAME(banded);
bool SWEEP_NAME(banded)(const banded_slab *work) {
    const banded_plane *plane = work->plane;
    INVARIANT(work->first >= 1 && work->count >= 1 && work->count <= HEIGHT);
    banded_wave self;
    self.work = work;
    self.window = window_of(plane, work->first, work->count);
    self.sign = vec_splat(plane->variant & NEGATED ? to_lane((number)-0.0, 0) : 0);
    self.loads_directly = is_real_type(plane->task.type) && !plane->staggered &&
                          plane->task.cols >= TILE_STEPS && work->count >= STRIPES;
    self.now.magnitudes = vec_splat(0);
    for (size_t k = 0; k < STRIPES; k++) {
        self.now.total[k] = self.now.side[k] = vec_splat(LANE_MIN);
        self.now.choices[k] = vec_splat(0);
        self.depth[k] = (LANES - 1 - vec_lane_numbers()) * STRIPES + (lane)k;
    }

    /* Only lane 0 of the last stripe goes straight to the boundary. So a short slab whose whole
     * last line is needed keeps its totals, and that line is then copied from the tile. */
    size_t last = work->count - 1, last_lane = LANES - 1 - last / STRIPES;
    unsigned mode = (work->record ? RECORDS : 0) |
                    (work->table || (plane->open_end && work->count < HEIGHT) ? KEEPS : 0);
    lane *boundary = work->boundary;
    /* As in wavefront.c, the runs end exactly at the last step, so the first may start before step
     * 0. */
    int64_t end = (int64_t)(self.window.end - self.window.start + last);
    for (run_steps run = {end - (int64_t)round_up((size_t)end, TILE_STEPS), 0}; run.first < end;
         run.first += (int64_t)run.steps) {
        run.steps = (size_t)min64(RUN_STEPS, end - run.first);
        int64_t next = run.first + (int64_t)run.steps;
        (self.loads_directly ? load_directly : load_through_copies)(&self, run);
        self.ahead = self.loads_directly ? next_cells(&self, next, end) : 0;
        compute_banded_run(
            mode, &self, run,
            work->record ? work->record + (size_t)(end - next) / STEPS_PER_BYTE * HEIGHT : NULL);
        lane *last_line = boundary + self.window.start + run.first - last;
        for (size_t s = 0; mode & KEEPS && s < run.steps; s++)
            memcpy(last_line + s, (const lane *)&self.tile[s][last % STRIPES] + last_lane,
                   sizeof(lane));
        if (work->table)
            write_tile(&self, run);
    }
    memcpy(boundary + self.window.end - 1,
           (const lane *)&self.now.total[last % STRIPES] + last_lane, sizeof(lane));
    return !has_spoiled_line(&self);
}
#endif
