/* The banded wavefront takes what the plain one does not: the moves of the maze or the lattice
 * within a band, with open ends, on a pair, with the ties of dtw, or with a table to fill. No band
 * is simply the widest one. Its lanes are always real. Whole cells are converted to a type that
 * holds every total exactly.
 *
 * As on any plane, totals are maximised, and a spoiled one sends the task to the general kernel.
 * banded.c prepares the boundary and reads the answer, and simd/banded.c sweeps the slabs. */
#pragma once

#include "basics/rules.h"
#include "pairs/metrics.h"
#include "sweep.h"

#include <string.h>

typedef struct banded_plane {
    gridpath_task task; /* its stride is never 0 */
    unsigned variant;   /* any of NEGATED, DIAGONAL and DIAGONAL_FIRST */
    band_limits band;
    bool has_band;             /* it closes some cell */
    bool open_start, open_end; /* anywhere in the top row; anywhere in the bottom one */
    /* Only for a table, and with no band: position 0 of line n is in column n / 2. */
    bool staggered;
    size_t record_limit; /* the bytes of choices that a path may keep at once */
    /* A pair is pruned only if its sides and its band are at least `least_side`. A narrow band
     * gives the bound if sweeping it takes under 1 / `least_saving` of the steps. Tests lower both.
     */
    struct {
        size_t least_side, least_saving;
    } pruning;
    bool is_pair; /* the task's `cells` are then a gridpath_pair, though its type is theirs */
    const ready_pair *pair; /* that pair, once gridpath_sweep_banded() has made it ready */
} banded_plane;

/* The positions [start, end) of a line. */
typedef struct {
    size_t start, end;
} stretch;

static inline size_t column_shift(const banded_plane *plane, size_t line) {
    return plane->staggered ? line / 2 : 0;
}

static inline stretch open_stretch(const banded_plane *plane, size_t line) {
    size_t width = plane->task.cols - column_shift(plane, line);
    return (stretch){first_open(plane->band, line), open_end(plane->band, line, width)};
}

/* The positions that are swept for the lines [first, first + count). They begin one before the
 * first line's open ones, since that closed cell passes on the total that lies diagonally above. */
static inline stretch window_of(const banded_plane *plane, size_t first, size_t count) {
    return (stretch){first_open(plane->band, first - 1),
                     open_stretch(plane, first + count - 1).end};
}

/* A sweep reads and writes this many totals before and after a boundary: a step for each line of a
 * slab, up to TILE_STEPS more, and a vector. They start as NO_TOTAL. */
static inline size_t boundary_margin(size_t height) {
    return height + 2 * TILE_STEPS;
}

/* The cells of each line that the room for computed cells holds at once. A power of two would put
 * all the lines into the same few cache sets. */
enum { COMPUTED_WIDTH = 400 };

/* Some lines to sweep. They are taken a slab at a time, and only the last slab may be short. */
typedef struct banded_lines {
    const banded_plane *plane;
    size_t first, count; /* `first` is at least 1 */
    /* Holds the totals of line first - 1, and receives those of the last line. If that is
     * the grid's last and the end is not open, only the last total has to be right. */
    void *boundary;
    uint8_t *record;     /* NULL, or receives the choices of each slab's window, as in choices.h */
    size_t record_pitch; /* the bytes from one slab's record to the next */
    void *table;         /* NULL, or the caller's table, which receives the open cells */
    /* NULL, or the values of a pair's positions, if the sweep can compute its cells as it goes. A
     * stripe's lanes are at every `stripes`th position, so the values are dealt like cards into
     * that many hands. They begin and end with a margin of infinities, which make walls. */
    const void *dealt;
    size_t hand_size;
    void *computed; /* NULL, or room for a pair's cells: see computed_cell() in simd/pair_cells.h */
    bool is_pruned;
    double least_live; /* if so, no total below this is on a best path: see simd/pruning.h */
} banded_lines;

/* Fills in the plane, and returns true, if the rules suit one. A path also needs ties that the
 * sweep knows. The task and the rules must be valid. */
bool gridpath_banded_plane(banded_plane *plane, const gridpath_task *task,
                           const gridpath_rules *rules, bool with_path);

/* The type whose lanes give the plane's exact totals: GRIDPATH_F32 or GRIDPATH_F64. */
gridpath_cell_type gridpath_lane_type(const banded_plane *plane);

/* Finds the answer, or if `answer` is NULL fills the table. It may return SPOILED, and then has
 * changed neither. */
typedef gridpath_status banded_fn(const sweep_set *set, const banded_plane *plane,
                                  gridpath_answer *answer, void *table);
banded_fn gridpath_banded_f32, gridpath_banded_f64;

#if REAL_BITS
/* Gives some open cells of a line, as numbers. For a pair, `to` needs BLOCK_CELLS of room to spare.
 */
static inline void read_cells(const banded_plane *plane, size_t line, stretch part,
                              number *restrict to) {
    size_t first = line * plane->task.stride + column_shift(plane, line) + part.start;
    size_t count = part.end - part.start;
    if (plane->pair)
        compute_cells(plane->pair, line, column_shift(plane, line) + part.start, count, to);
    else if (is_real_type(plane->task.type))
        memcpy(to, (const number *)plane->task.cells + first, count * sizeof *to);
    for (size_t i = 0; plane->task.type == GRIDPATH_U8 && i < count; i++)
        to[i] = ((const uint8_t *)plane->task.cells)[first + i];
    for (size_t i = 0; plane->task.type == GRIDPATH_I32 && i < count; i++)
        to[i] = (number)((const int32_t *)plane->task.cells)[first + i];
}

/* Writes some totals of a line, which have the goal's own sign, to the caller's table. */
static inline void write_totals(const banded_plane *plane, size_t line, stretch part,
                                const number *restrict totals, void *table) {
    size_t first = line * plane->task.cols + column_shift(plane, line) + part.start;
    size_t count = part.end - part.start;
    if (is_real_type(plane->task.type))
        memcpy((number *)table + first, totals, count * sizeof *totals);
    else
        for (size_t i = 0; i < count; i++)
            ((int64_t *)table)[first + i] =
                isinf(totals[i]) ? GRIDPATH_UNREACHABLE : (int64_t)totals[i];
}
#endif
