/* A sweep computes the totals of several consecutive lines of a plane. This is the contract between
 * the sweeps and the driver that calls them. */
#pragma once

#include "plane_mapping/plane.h"

/* A slab is the lines [first, first + count) of a plane. Line 0 is never part of one, because its
 * totals are the first boundary. So every line of a slab has a line before it, and a vector load
 * may start a little before its line without leaving the grid. */
typedef struct {
    const grid_plane *plane;
    size_t first, count;
    const void *from; /* the boundary of line first - 1, as numbers */
    void *to;         /* receives that of the slab's last line; see `advance` */
    uint8_t *record;  /* NULL, or receives the record of choices.h or snapshots.h */
    void *scratch;    /* front only: front_scratch_bytes(), aligned to 64 */
} slab;

static inline bool is_sound_slab(const slab *work) {
    return work->first >= 1 && work->count >= 1 && work->first + work->count <= work->plane->lines;
}

typedef struct {
    /* Fills `to` with the exact totals of the slab's last line, or returns false. It fails if the
     * totals might not fit its lanes, or if a wavefront's real totals are spoiled. A front does not
     * fail on spoiled totals, and passes them on in `to`. `from` is never changed, so the driver
     * can retry the slab with wider lanes. In the last slab of a wavefront, only the last entry of
     * `to` has to be right. */
    bool (*advance)(const slab *work);
    size_t height;               /* lines per slab, at most */
    size_t min_lines, min_width; /* anything smaller is unsafe, or slower than scalar code */
    size_t lanes, lane_bytes;    /* `lanes` is 0 for scalar code, whose snapshots have no strips */
    /* Optional, for fronts. Fills in path[top] to path[bottom - 1], given the path's cell
     * path[bottom], which is called the tip. `above_tip` points to the entry for the tip's position
     * in this sweep's snapshot of line `top`. */
    void (*retrace)(const grid_plane *plane, const void *above_tip, size_t top, size_t bottom,
                    gridpath_position *path);
} sweep;

/* Solves a whole plane at once, and stores its greatest total in `best` as a `number`. Returns
 * false if the plane is too large or too thin, or if its cells do not suit the lanes. 16-bit lanes
 * take 8-bit cells, and the other lanes take cells of their own type. */
typedef bool small_sweep(const grid_plane *plane, void *best);

/* The sweeps that only real lanes have. banded.h and matrix.h declare the structs. */
struct series_group;
struct banded_lines;
struct banded_plane;
/* Returns false if a total is spoiled. */
typedef bool banded_sweep(const struct banded_lines *work);
/* Looks at every open cell, which must be of the lanes' type. */
typedef bool cell_test(const struct banded_plane *plane);
/* Fills the caller's table. No total may be able to spoil. */
typedef void front_table(const grid_plane *plane, void *totals);
/* Stores the total of `x` against each series of the group. */
typedef void group_sweep(struct series_group *group, const void *x, size_t rows, void *totals);
typedef struct {
    banded_sweep *advance_banded;
    cell_test *cannot_spoil;
    front_table *fill_front;
    group_sweep *sweep_group;
} real_sweeps;

/* The least plane on which an instruction set is faster than the next narrower one. Lanes are idle
 * in the padding before a front's line, and while a wavefront's slab enters and leaves the plane,
 * and wider vectors have more idle lanes. All sizes are in bytes of cells. */
typedef struct {
    size_t small_slots; /* across the plane, for the small sweep; here a cell counts as its lane */
    size_t wavefront_side; /* the shorter one */
    size_t front_line;
} least_sizes;

/* An instruction set's sweeps, by plane_kind and then by type of lane. */
enum { LANES_16, LANES_32, LANES_F32, LANES_F64, LANE_TYPES };
typedef struct sweep_set {
    const sweep *by_kind[2][LANE_TYPES];
    small_sweep *small[LANE_TYPES];
    real_sweeps for_reals[2]; /* f32, and then f64 */
    /* NULL, or a set of half the width, which takes the planes that are below `least`. */
    const struct sweep_set *narrower;
    least_sizes least;
} sweep_set;

/* The widest of this set and the narrower ones that is fastest on a wavefront. */
static inline const sweep_set *set_for_wavefront(const sweep_set *set, size_t shorter_side_bytes) {
    while (set->narrower && shorter_side_bytes < set->least.wavefront_side)
        set = set->narrower;
    return set;
}

/* Solves a plane by the sweeps of a set, or by scalar ones if `set` is NULL. May return SPOILED. */
typedef gridpath_status plane_fn(const sweep_set *set, const grid_plane *plane,
                                 gridpath_answer *answer);
plane_fn EVERY_TYPED(gridpath_sweep);

/* The type of total that is being compiled can use LANE_WIDTHS consecutive types of lane, starting
 * at NARROWEST_LANES. */
enum {
    NARROWEST_LANES = REAL_BITS == 64 ? LANES_F64
                      : REAL          ? LANES_F32
                                      : LANES_16,
    LANE_WIDTHS = REAL ? 1 : 2,
};

/* Defines a set, such as avx2_sweeps, from what the files of simd/ define. */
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
    TILE_STEPS = 16,        /* a tile takes a multiple of this many cells from each row */
    FRONT_STRIP = 2048,     /* cells of a line that a front holds in lanes at once */
    FRONT_TILE_BYTES = 128, /* of each row, for a front that runs along columns */
};

/* The scratch memory that a front needs. The first part holds the totals of one strip. The second
 * holds a tile of transposed cells, or a one-sided front's choices. At the start and end of a slab,
 * the second part is also used to put the strip's totals in the order of the line. */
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

/* The scalar sweeps fail only if a total is spoiled, and allow `to` to be the same array as `from`.
 * This one takes any number of lines, and can record a two-sided front's snapshots. */
extern const sweep gridpath_blocked_sweep;
/* Records a wavefront's choices, one line at a time. */
extern const sweep gridpath_recording_sweep;
/* Records a one-sided front's choices. */
extern const sweep gridpath_one_sided_sweep;
