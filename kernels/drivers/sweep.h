/* The interface between driver.c and the scalar or SIMD routines that it calls to compute totals.
 *
 * - A "sweep" is one such routine. It computes several consecutive lines (rows or columns).
 * - A "plane" is a grid seen as a series of lines (see plane.h). It is a wavefront or a front.
 * - In a "wavefront", paths move right, down and perhaps diagonally.
 * - In a "front", every move goes to the next line, and at most one position aside. */
#pragma once

#include "plane_mapping/plane.h"

/* A slab is one unit of work: the lines [first, first + count) of a plane. Line 0 is computed
 * separately, and is never in a slab. Every line of a slab thus has a line before it, so a vector
 * load may start a little early without leaving the grid. */
typedef struct {
    const grid_plane *plane;
    size_t first, count;
    const void *from; /* the totals of line first - 1, as an array of `number` */
    void *to;         /* receives the totals of the slab's last line; see `advance` */
    uint8_t *record;  /* NULL, or receives traceback data: see choices.h and snapshots.h */
    void *scratch;    /* a front's work space: front_scratch_bytes(), aligned to 64 */
} slab;

static inline bool is_sound_slab(const slab *work) {
    return work->first >= 1 && work->count >= 1 && work->first + work->count <= work->plane->lines;
}

typedef struct {
    /* Fills `to` with the exact totals of the slab's last line. Returns false if the totals might
     * not fit the lanes, or if a wavefront meets a NaN or an overflow. (A front passes those on in
     * `to` instead.) `from` is never changed, so the driver can retry with wider lanes. In a
     * wavefront's last slab, only the last entry of `to` has to be right. */
    bool (*advance)(const slab *work);
    size_t height; /* lines per slab, at most */
    /* on fewer lines or shorter ones, the sweep is unsafe or slower than scalar code */
    size_t min_lines, min_width;
    /* The number of SIMD lanes, and the bytes in each. `lanes` is 0 if the lines saved for
     * traceback are in plain order, and not split into overlapping strips (see snapshots.h). */
    size_t lanes, lane_bytes;
    /* Traces a front's path back from its known cell path[bottom], the tip, and fills in path[top]
     * to path[bottom - 1]. `above_tip` points into the totals that this sweep saved for line `top`,
     * at the tip's position. `retrace` is NULL if the sweep has no traceback routine of its own. */
    void (*retrace)(const grid_plane *plane, const void *above_tip, size_t top, size_t bottom,
                    gridpath_position *path);
} sweep;

/* Solves a whole plane at once, and stores its greatest total in `best` as a `number`. Returns
 * false if the plane is too large or too thin, or if its cells do not suit the lanes. 16-bit lanes
 * take 8-bit cells, and the other lanes take cells of their own type. */
typedef bool small_sweep(const grid_plane *plane, void *best);

/* Routines that exist only for floating-point lanes. banded.h and matrix.h define their structs. */
struct series_group;
struct banded_lines;
struct banded_plane;
/* Computes the given lines. Returns false after a NaN or an overflow, or if interrupted. */
typedef bool banded_sweep(const struct banded_lines *work);
/* Returns true if no cell inside the band can cause a NaN or an overflow. The cells must have the
 * lanes' type. */
typedef bool cell_test(const struct banded_plane *plane);
/* Fills the caller's table with every cell's total. The plane must have passed `cannot_spoil`. */
typedef void front_table(const grid_plane *plane, void *totals);
/* Stores in `totals` the DTW distance from `x` to each series of the group. */
typedef void group_sweep(struct series_group *group, const void *x, size_t rows, void *totals);
typedef struct {
    banded_sweep *advance_banded;
    cell_test *cannot_spoil;
    front_table *fill_front;
    group_sweep *sweep_group;
} real_sweeps;

/* The least grid sizes at which an instruction set beats the next narrower one. Each is a side's
 * length, in bytes. Wide vectors lose on small grids because more of their lanes sit idle: in the
 * padding before a front's line, and at the start and end of a wavefront's slab. */
typedef struct {
    /* for a grid that fits in registers: how many bytes of lanes it fills */
    size_t small_slots;
    size_t wavefront_side; /* a wavefront's shorter side */
    size_t front_line;     /* a front's line */
} least_sizes;

/* An instruction set's sweeps, by plane_kind and then by type of lane. */
enum { LANES_16, LANES_32, LANES_F32, LANES_F64, LANE_TYPES };
typedef struct sweep_set {
    const sweep *by_kind[2][LANE_TYPES];
    small_sweep *small[LANE_TYPES];
    real_sweeps for_reals[2]; /* f32, and then f64 */
    /* The instruction set of half the width, used for grids smaller than `least`, or NULL. */
    const struct sweep_set *narrower;
    least_sizes least;
} sweep_set;

/* Returns the instruction set, `set` or a narrower one, that is fastest for a wavefront this
 * size. */
static inline const sweep_set *set_for_wavefront(const sweep_set *set, size_t shorter_side_bytes) {
    while (set->narrower && shorter_side_bytes < set->least.wavefront_side)
        set = set->narrower;
    return set;
}

/* Solves a plane with the SIMD sweeps of `set`, or with scalar code if `set` is NULL. Returns
 * SPOILED after a NaN or an overflow. */
typedef gridpath_status plane_fn(const sweep_set *set, const grid_plane *plane,
                                 gridpath_answer *answer);
plane_fn EVERY_TYPED(gridpath_sweep);

/* LANE_WIDTHS is the number of lane types that suit this build's type of total, and NARROWEST_LANES
 * is the first of them. Integer totals can use 16-bit and 32-bit lanes. Float and double totals
 * each use only their own type. */
enum {
    NARROWEST_LANES = REAL_BITS == 64 ? LANES_F64
                      : REAL          ? LANES_F32
                                      : LANES_16,
    LANE_WIDTHS = REAL ? 1 : 2,
};

/* Defines an instruction set's sweep_set, such as avx2_sweeps, from the routines in simd/. */
#define DEFINE_SWEEP_SET(isa)                                                                      \
    extern const sweep SWEEPS_OF(, wavefront, isa), SWEEPS_OF(, front, isa);                       \
    extern small_sweep SWEEPS_OF(, small, isa);                                                    \
    extern banded_sweep REAL_SWEEPS_OF(banded, isa);                                               \
    extern cell_test REAL_SWEEPS_OF(cannot_spoil, isa);                                            \
    extern front_table REAL_SWEEPS_OF(front_table, isa);                                           \
    extern group_sweep REAL_SWEEPS_OF(group, isa);                                                 \
    static const sweep_set isa##_sweeps = {ALL_SWEEPS_OF(isa)}
#define ALL_SWEEPS_OF(isa)                                                                         \
    .by_kind = {{SWEEPS_OF(&, wavefront, isa)}, {SWEEPS_OF(&, front, isa)}},                       \
    .small = {SWEEPS_OF(&, small, isa)}, .for_reals = {FOR_REALS(isa##_f32), FOR_REALS(isa##_f64)}
#define FOR_REALS(lanes)                                                                           \
    {                                                                                              \
        gridpath_banded_##lanes, gridpath_cannot_spoil_##lanes, gridpath_front_table_##lanes,      \
            gridpath_group_##lanes                                                                 \
    }
#define REAL_SWEEPS_OF(kind, isa) gridpath_##kind##_##isa##_f32, gridpath_##kind##_##isa##_f64
#define SWEEPS_OF(prefix, kind, isa)                                                               \
    prefix gridpath_##kind##_##isa##_16, prefix gridpath_##kind##_##isa##_32,                      \
        prefix gridpath_##kind##_##isa##_f32, prefix gridpath_##kind##_##isa##_f64

enum {
    MAX_SLAB_HEIGHT = 128,
    TILE_STEPS = 16,        /* cells are transposed in multiples of this many per row */
    FRONT_STRIP = 2048,     /* a front processes a long line in strips of this width */
    FRONT_TILE_BYTES = 128, /* bytes transposed per row, when a front's lines are columns */
};

/* Returns how many bytes of scratch memory a SIMD front needs. The memory has two parts. The first
 * holds the totals of one strip (up to FRONT_STRIP positions of a line). The second holds
 * transposed cells, or a one-sided front's traceback bits. At the start and end of a slab, the
 * totals pass through the second part, to be reordered between left-to-right order and the lanes'
 * order. */
static inline size_t front_scratch_bytes(const grid_plane *plane) {
    size_t strip = round_up(min_size(plane->width, FRONT_STRIP), 128) + 64;
    size_t cell = plane->transposed ? plane->line_pitch : plane->cell_pitch;
    size_t widest_lane = cell > sizeof(int32_t) ? cell : sizeof(int32_t);
    size_t beside = plane->transposed ? FRONT_TILE_BYTES : widest_lane;
    return strip * (widest_lane + beside);
}

#define gridpath_blocked_sweep TYPED(gridpath_blocked_sweep)
#define gridpath_recording_sweep TYPED(gridpath_recording_sweep)
#define gridpath_one_sided_sweep TYPED(gridpath_one_sided_sweep)

/* The scalar sweeps below fail only on a NaN or an overflow, and allow `to` to equal `from`. This
 * first one accepts any number of lines, and can save a two-sided front's totals for traceback. */
extern const sweep gridpath_blocked_sweep;
/* A scalar wavefront that records traceback bits, one line at a time. */
extern const sweep gridpath_recording_sweep;
/* A scalar one-sided front that records traceback bits. */
extern const sweep gridpath_one_sided_sweep;
