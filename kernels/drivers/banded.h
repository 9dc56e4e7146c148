/* The interface of the "banded wavefront", a SIMD kernel for paths that move right, down and
 * perhaps diagonally. It handles what the simpler kernel in simd/wavefront.c cannot:
 * - a band, which limits how far a path strays from the diagonal;
 * - paths that start or end in any column;
 * - two series as input, and DTW's tie-breaking;
 * - a full table of totals as output.
 *
 * A task with no band gets one that covers the grid. A "line" is a row.
 *
 * Arithmetic is in floating point, and integer cells are converted to a type that holds every total
 * exactly. Totals are always maximised. After a NaN or an overflow, scalar code takes over the
 * task. banded.c does the setup and reads the answer, and simd/banded.c has the inner loops. */
#pragma once

#include "basics/rules.h"
#include "pairs/metrics.h"
#include "sweep.h"

#include <string.h>

typedef struct banded_plane {
    gridpath_task task; /* the caller's task, with a stride that is never 0 */
    unsigned variant;   /* flags from plane.h: NEGATED, DIAGONAL and DIAGONAL_FIRST */
    band_limits band;
    bool has_band;             /* the band excludes at least one cell */
    bool open_start, open_end; /* a path may start in any top cell; may end in any bottom cell */
    /* If set, line n starts at column n / 2, which turns the honeycomb's moves into right and down.
     * Used only to fill a table, and with no band. */
    bool staggered;
    size_t record_limit; /* the most bytes of traceback bits to keep at once */
    /* The thresholds for pruning, which applies only to two series. Pruning skips cells that cost
     * more to reach than a whole path found by a first pass in a narrow band. Both series' lengths
     * and the task's band width must be at least `least_side`. The first pass runs only if it takes
     * under 1 / `least_saving` of the full work. Tests lower both values. */
    struct {
        size_t least_side, least_saving;
    } pruning;
    /* If set, task.cells points to a gridpath_pair, and task.type is the type of its values. */
    bool is_pair;
    const ready_pair *pair; /* the prepared series, set by gridpath_sweep_banded() */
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

/* Returns the columns to compute for the lines [first, first + count). The range starts one column
 * left of the band on line `first`. That extra column supplies the diagonal predecessor of the
 * line's first cell. */
static inline stretch window_of(const banded_plane *plane, size_t first, size_t count) {
    return (stretch){first_open(plane->band, first - 1),
                     open_stretch(plane, first + count - 1).end};
}

/* Returns how many entries of padding are needed at each end of a line of totals, when `height`
 * lines are computed together. The SIMD loop may overrun by one entry per line, plus TILE_STEPS,
 * plus one vector. The padding is first filled with NO_TOTAL. */
static inline size_t boundary_margin(size_t height) {
    return height + 2 * TILE_STEPS;
}

/* The row pitch, in cells, of the buffer of computed distances. It is not a power of two, which
 * would put all the rows into the same few cache sets. */
enum { COMPUTED_WIDTH = 400 };

/* The arguments of a banded sweep. It processes the lines in groups (slabs) of a fixed height, and
 * only the last group may be shorter. */
typedef struct banded_lines {
    const banded_plane *plane;
    size_t first, count; /* `first` is at least 1 */
    /* On entry, the totals of line first - 1. On return, the totals of the last line. If that is
     * the grid's last line and paths must end in the corner, only its last total is valid. */
    void *boundary;
    uint8_t *record;     /* NULL, or receives each slab's traceback bits: see choices.h */
    size_t record_pitch; /* the bytes from one slab's record to the next */
    void *table;         /* NULL, or the caller's table, for the totals inside the band */
    /* A rearranged copy of the series y, or NULL unless the inner loop computes distances itself.
     * If a slab's lines fill n vectors, neighbouring lanes need values of y that are n apart. So y
     * is dealt like cards into n arrays, which puts those values side by side for one load. Each
     * array is `hand_size` long, and is padded at both ends with infinities that block paths. */
    const void *dealt;
    size_t hand_size;
    void *computed; /* NULL, or a buffer for distances: see computed_cell() in simd/pair_cells.h */
    bool is_pruned;
    double least_live; /* totals below this may be pruned: see simd/pruning.h */
} banded_lines;

/* Fills in `plane` and returns true if the banded kernel supports the rules. With `with_path`, it
 * must also support their order of tie-breaking. The task and the rules must be valid. */
bool gridpath_banded_plane(banded_plane *plane, const gridpath_task *task,
                           const gridpath_rules *rules, bool with_path);

/* Returns GRIDPATH_F32 or GRIDPATH_F64: the type to compute in, so that the totals are exact. */
gridpath_cell_type gridpath_lane_type(const banded_plane *plane);

/* Finds the answer, or fills `table` if `answer` is NULL. After a NaN or an overflow it returns
 * SPOILED, with both unchanged. */
typedef gridpath_status banded_fn(const sweep_set *set, const banded_plane *plane,
                                  gridpath_answer *answer, void *table);
banded_fn gridpath_banded_f32, gridpath_banded_f64;

#if REAL_BITS
/* Copies the range `part` of row `line` into the array `to`. The range must lie inside the band. If
 * the input is two series, the cells are computed, and `to` needs BLOCK_CELLS spare entries. */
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

/* Writes the totals of `part` of a line to the caller's table. If they were negated for minimising,
 * the caller must already have negated them back. */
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
