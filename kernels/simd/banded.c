/* The inner loops of the SIMD kernel that handles bands, two series and full tables (see
 * drivers/banded.h). wavefront.c has a diagram of the lanes.
 *
 *     slab  a group of up to HEIGHT grid lines that are computed together, one per lane
 *     step  the computing of one cell on each line of a slab
 *     run   a batch of consecutive steps
 *     tile  a buffer of a run's cells, transposed so that a step can load whole vectors
 *     band  the cells near the diagonal that a path may use */
#include "basics/interrupt.h"
#include "pair_cells.h"
#include "pruning.h"

#if REAL_BITS
_Static_assert(LANES <= (int)TILE_STEPS && BLOCK_CELLS <= HEIGHT + 2 * TILE_STEPS,
               "a sweep stays within the margins");

/* Flags for the `mode` argument below, which says what a run does besides computing totals. */
enum {
    RECORDS = 1,   /* store how each cell was reached, for tracing the path */
    KEEPS = 2,     /* overwrite each cell in the tile with its total, so every total can be read */
    PENALISES = 4, /* with FUSES: add infinity to distances outside the band, to block them */
    FUSES = 8      /* compute the two series' distances in the loop, and leave the tile unused */
};

/* Computes a run of steps. `moves` may hold these flags of plane.h:
 *     DIAGONAL        paths may also move diagonally
 *     DIAGONAL_FIRST  on a tie, the diagonal move beats the move from the left
 *     NEGATED         minimise by subtracting cells, instead of negating and then adding them
 *
 * The array work->boundary supplies the totals of the line above the slab, and is overwritten with
 * the totals of the slab's last line. That is safe because the writes trail the reads by HEIGHT - 1
 * positions. */
ALWAYS_INLINE void take_steps(unsigned mode, unsigned moves, banded_wave *self, run_steps run,
                              uint8_t *record) {
    lane *top = (lane *)self->work->boundary + self->window.start + run.first;
    uintptr_t ahead = self->ahead,
              depth_pitch = (self->work->plane->task.stride - 1) * sizeof(number);
    size_t words = run.steps / WORD_STEPS,
           rows_per_word = ahead && !(mode & FUSES) ? (HEIGHT + words - 1) / words : 0;
    antidiagonal now = {.magnitudes = {0}};
    copy_antidiagonal(&now, &self->now);
    vec sign = self->sign;
    const number *positions[STRIPES];
    UNROLLED
    for (size_t k = 0; k < STRIPES; k++)
        positions[k] = mode & FUSES ? values_of_stripe(self, run.first, k) : NULL;
    for (size_t word = 0; word < words; word++) {
        NOT_UNROLLED
        for (size_t i = 0; i < rows_per_word; i++, ahead += depth_pitch)
            prefetch_row(ahead, RUN_STEPS * sizeof(number));
        NOT_UNROLLED
        for (size_t s = word * WORD_STEPS; s < (word + 1) * WORD_STEPS; s++) {
            vec cells[STRIPES];

            UNROLLED
            for (size_t k = 0; k < STRIPES; k++) {
                cells[k] = mode & FUSES
                               ? (vec)term_of(GRIDPATH_SQEUCLIDEAN, load_numbers(positions[k]),
                                              (numbers)self->line_values[k])
                           : moves & NEGATED ? self->tile[s][k]
                                             : self->tile[s][k] ^ sign;
                if (mode & PENALISES)
                    cells[k] = vec_add(cells[k], self->penalties[s + 2 * (STRIPES - 1 - k)]);
            }
            if (mode & FUSES)
                pass_down(positions);
            take_step(moves | (mode & FUSES ? NEGATED : 0), &now, top + s, cells, 0,
                      mode & RECORDS);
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
    copy_antidiagonal(&self->now, &now);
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
    else if (variant & NEGATED)
        take_steps(RECORDS, DIAGONAL | DIAGONAL_FIRST | NEGATED, self, run, record);
    else
        take_steps(RECORDS, DIAGONAL | DIAGONAL_FIRST, self, run, record);
}

ALWAYS_INLINE void take_fused_steps(unsigned mode, unsigned moves, banded_wave *self, run_steps run,
                                    uint8_t *record) {
    take_steps(mode | FUSES, moves, self, run, record);
}

NEVER_INLINE void compute_fused_run(unsigned mode, banded_wave *self, run_steps run,
                                    uint8_t *record) {
    if (!(self->work->plane->variant & DIAGONAL_FIRST && mode & RECORDS))
        SPECIALISE(take_fused_steps, RECORDS | PENALISES, mode, DIAGONAL, self, run, record);
    else if (mode & PENALISES)
        take_steps(FUSES | RECORDS | PENALISES, DIAGONAL | DIAGONAL_FIRST, self, run, record);
    else
        take_steps(FUSES | RECORDS, DIAGONAL | DIAGONAL_FIRST, self, run, record);
}

static cell_source source_of_cells(const banded_lines *work, unsigned mode) {
    const banded_plane *plane = work->plane;
    if (plane->pair)
        return work->dealt && !(mode & KEEPS) ? FUSED : work->computed ? COMPUTED : THROUGH_COPIES;
    return is_real_type(plane->task.type) && plane->task.cols >= TILE_STEPS &&
                   work->count >= STRIPES
               ? DIRECTLY
               : THROUGH_COPIES;
}

/* Loads the cells for a run of steps into the tile, and computes the run. `end` is the number of
 * steps in the whole slab. */
static void sweep_tile(banded_wave *self, cell_source source, unsigned mode, run_steps run,
                       int64_t end, uint8_t *record) {
    const banded_lines *work = self->work;
    if (source == COMPUTED)
        load_computed(self, run, work->is_pruned ? self->live.end + HEIGHT : self->window.end);
    else
        (source == DIRECTLY ? load_directly : load_through_copies)(self, run);
    close_cells(self, run);
    self->ahead = source == DIRECTLY ? next_cells(self, run.first + (int64_t)run.steps, end) : 0;
    compute_banded_run(mode, self, run, record);
    const size_t last = work->count - 1, last_lane = LANES - 1 - last / STRIPES;
    lane *last_line = (lane *)work->boundary + self->window.start + run.first - last;
    for (size_t s = 0; mode & KEEPS && s < run.steps; s++)
        memcpy(last_line + s, (const lane *)&self->tile[s][last % STRIPES] + last_lane,
               sizeof(lane));
    if (work->table)
        write_tile(self, run);
}

static void begin_slab(banded_wave *self, cell_source source) {
    const banded_lines *work = self->work;
    INVARIANT(work->first >= 1 && work->count >= 1 && work->count <= HEIGHT);
    self->window = window_of(work->plane, work->first, work->count);
    if (work->is_pruned) {
        self->live = live_part(work, self->live);
        self->window.start = self->live.start;
    }
    self->computed_end = 0;
    for (size_t k = 0; k < STRIPES; k++)
        self->now.total[k] = self->now.side[k] = vec_splat(LANE_MIN);
    if (source == FUSED)
        load_line_values(self);
    else if (source == THROUGH_COPIES && !self->has_cleared_lines)
        self->has_cleared_lines = memset(self->lines, 0, sizeof self->lines);
}

static void sweep_slab(banded_wave *self) {
    const banded_lines *work = self->work;
    /* The inner loop normally stores only the totals of line HEIGHT - 1, which a shorter slab
     * lacks. If such a slab's last line is needed, KEEPS saves every total in the tile, and
     * sweep_tile() copies the line from there. */
    const unsigned mode =
        (work->record ? RECORDS : 0) |
        (work->table || (work->plane->open_end && work->count < HEIGHT) ? KEEPS : 0);
    const cell_source source = source_of_cells(work, mode);
    begin_slab(self, source);
    /* The runs are lined up to end exactly at the slab's last step, so the first may start before
     * step 0. Traceback bits are indexed from the last step too, so they stay in place when pruning
     * skips the first steps. */
    const size_t last = work->count - 1;
    const int64_t end = (int64_t)(self->window.end - self->window.start + last);
    /* Pruning skips cells that cost too much to be on a best path. After `live_steps` steps, the
     * rest of the line above is all pruned. Every lane is usually pruned 2 * HEIGHT steps later, so
     * from then on runs are kept short, to let the loop stop early. */
    const int64_t live_steps =
        work->is_pruned ? (int64_t)(self->live.end - self->window.start) : end;
    for (run_steps run = {end - (int64_t)round_up((size_t)end, TILE_STEPS), 0}; run.first < end;
         run.first += (int64_t)run.steps) {
        /* Stop once every lane is pruned, but not until HEIGHT steps after `live_steps`. Before
         * then, work->boundary still holds unpruned totals of the line above. */
        if (run.first >= live_steps + HEIGHT && !has_live_lane(self)) {
            self->live.end = self->window.start + (size_t)run.first - (HEIGHT - 1);
            return;
        }
        const int64_t likely = max64(live_steps + 2 * HEIGHT - run.first, 1);
        run.steps =
            min_size((size_t)min64(source == FUSED ? FUSED_STEPS : RUN_STEPS, end - run.first),
                     round_up((size_t)likely, TILE_STEPS));
        const size_t later_steps = (size_t)(end - run.first) - run.steps;
        uint8_t *record =
            work->record ? work->record + later_steps / STEPS_PER_BYTE * HEIGHT : NULL;
        if (source == FUSED)
            compute_fused_run(mode | (set_penalties(self, run) ? PENALISES : 0), self, run, record);
        else
            sweep_tile(self, source, mode, run, end, record);
    }
    memcpy((lane *)work->boundary + self->window.end - 1,
           (const lane *)&self->now.total[last % STRIPES] + LANES - 1 - last / STRIPES,
           sizeof(lane));
    self->live.end = self->window.end;
}

banded_sweep SWEEP_NAME(banded);
bool SWEEP_NAME(banded)(const banded_lines *lines) {
    banded_lines work = *lines;
    banded_wave self;
    self.work = &work;
    self.sign = vec_splat(work.plane->variant & NEGATED ? to_lane((number)-0.0, 0) : 0);
    self.ahead = 0;
    self.has_cleared_lines = false;
    self.penalised = (run_steps){0, 0};
    self.live = open_stretch(work.plane, work.first - 1);
    for (size_t k = 0; k < STRIPES; k++)
        self.depth[k] = depths_of(k);
    uint64_t line_work =
        (uint64_t)min_size(work.plane->task.cols, band_width(work.plane->band) + HEIGHT) *
        (work.plane->pair ? work.plane->pair->dims : 1);
    for (size_t end = lines->first + lines->count; work.first < end; work.first += HEIGHT) {
        work.count = min_size(HEIGHT, end - work.first);
        if (is_interrupted(work.first, work.count, line_work))
            return false;
        sweep_slab(&self);
        /* Skip the test for NaN and overflow when filling a table, whose cells were checked
         * beforehand, and for distances computed in the loop (FUSED), which cannot cause either. */
        if (!work.table && !work.dealt && has_spoiled_line(&self.now, work.count))
            return false;
        work.record = work.record ? work.record + work.record_pitch : NULL;
    }
    return true;
}
#endif
