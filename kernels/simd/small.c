/* The SIMD kernel for small grids, where a whole line of totals fits in a few registers. It skips
 * the allocation and the other setup of wavefront.c and front.c, which would cost more than the
 * cells do.
 *
 * Each total in the registers has a slot. Slots are in blocks of one or two stripes (vectors). Lane
 * l of stripe k of block b is in vector b * stripes + k, and holds the slot
 *
 *     (b * LANES + l) * stripes + k
 *
 * A step gives each slot the best of its own total and its neighbours', plus one cell:
 *
 *     plane                 a slot is           its cell in step s     its neighbours
 *     front by rows         a column            on row s               both
 *     front by columns      a row               in column s            both
 *     wavefront             a row, n            at position s - n      the row above
 *
 * Row 0 is in the last slot, so the row above is the next slot. */
#include "headroom.h"

enum {
    /* 16-bit lanes read 8-bit cells, and wider lanes read cells of their own size. */
    CELLS = CELL_VARIANTS & WIDE_CELLS,
    PACKED = sizeof(lane) == 2 ? 2 : 1,
    CELL_BYTES = sizeof(lane) / PACKED,

    MAX_VECTORS = VECTOR_BYTES == 64 ? 2 : 4,
    MAX_STEPS = 64 * PACKED,
    LOAD_STEPS = 16 / CELL_BYTES, /* the steps that one 16-byte load supplies */
    MAX_COPIED_BYTES = 512,
};

/* An integer lane holds start_offset() + total. In a wavefront, row n starts only in step n, so its
 * lane is initialised to unstarted() instead. Until step n, that lane adds up whatever cells lie
 * before the row in memory. The two initial values are chosen so that, within MAX_STEPS steps, no
 * lane wraps and an unstarted row never beats a started one. */
_Static_assert(64 * 2 * UINT8_MAX < INT16_MAX && 64 * WIDE_CELL_LIMIT <= 1 << 29, "headroom");

ALWAYS_INLINE lane start_offset(unsigned variant) {
    return PACKED == 2 && variant & NEGATED ? INT16_MAX : 0;
}

ALWAYS_INLINE lane unstarted(unsigned variant) {
    return (lane)(start_offset(variant) + BY_LANE(INT16_MIN, -3 * (1 << 29), LANE_MIN, LANE_MIN));
}

/* Returns the cell value that is worst for the total, among those that these lanes accept. */
ALWAYS_INLINE lane worst_cell(unsigned variant) {
    if (variant & NEGATED)
        return BY_LANE(UINT8_MAX, WIDE_CELL_LIMIT - 1, to_lane(INFINITY, 0), to_lane(HUGE_VAL, 0));
    return BY_LANE(0, -WIDE_CELL_LIMIT, LANE_MIN, LANE_MIN);
}

typedef struct {
    vec total[MAX_VECTORS];
    /* For a wavefront, the best of the left and diagonal totals of each slot's next cell. */
    vec side[MAX_VECTORS];
    vec magnitudes; /* records any 32-bit cell that is too large: see note_magnitude() */
} slots;

/* How the slots are laid out. After inlining, every field is a constant. */
typedef struct {
    unsigned variant;
    plane_kind kind;
    size_t vectors, stripes;
} layout;

/* earlier() and later() return the totals of the slots just before and just after those of vector
 * v. */
ALWAYS_INLINE vec earlier(layout form, const vec *total, size_t v) {
    if (v % form.stripes > 0)
        return total[v - 1];
    return vec_slide_up(v ? total[v - 1] : vec_splat(LANE_MIN), total[v + form.stripes - 1]);
}

ALWAYS_INLINE vec later(layout form, const vec *total, size_t v) {
    if ((v + 1) % form.stripes > 0)
        return total[v + 1];
    return vec_slide_down(total[v + 1 - form.stripes],
                          v + 1 < form.vectors ? total[v + 1] : vec_splat(LANE_MIN));
}

/* Advances every slot by one cell. A slot's own total is the last operand of each maximum, so that
 * a NaN in it persists. */
ALWAYS_INLINE void step_slots(layout form, slots *now, const vec *cells) {
    /* The loop runs to MAX_VECTORS on purpose, although it copies only the vectors in use. With a
     * plain assignment or a shorter loop, clang would not keep `old` in registers. */
    slots old;
    UNROLLED
    for (size_t v = 0; v < MAX_VECTORS; v++)
        if (v < form.vectors) {
            old.total[v] = now->total[v];
            old.side[v] = now->side[v];
        }
    UNROLLED
    for (size_t v = 0; v < form.vectors; v++) {
        vec next = later(form, old.total, v), best = vec_max(next, old.side[v]);
        if (form.kind == FRONT) { /* take the max with the shuffled neighbour last */
            vec previous = earlier(form, old.total, v);
            best = v % 2 ? vec_max(next, vec_max(previous, old.total[v])) : vec_max(previous, best);
        }
        now->total[v] = form.variant & NEGATED ? vec_sub(best, cells[v]) : vec_add(best, cells[v]);
        now->side[v] = form.variant & DIAGONAL ? vec_max(next, now->total[v]) : now->total[v];
        now->magnitudes = note_magnitude(CELLS, now->magnitudes, cells[v]);
    }
}

ALWAYS_INLINE vec unpack(vec packed, size_t which) {
    return PACKED == 2 ? collect(0, vec_splat(0), packed, which) : packed;
}

/* Returns the bytes from the start of the plane's first cell to the end of its last. */
static size_t plane_bytes(const grid_plane *plane) {
    return (size_t)(plane_line(plane, plane->lines - 1) - plane->cells) +
           (plane->width - 1) * plane->cell_pitch + CELL_BYTES;
}

/* Computes a front row by row. Lanes past the end of a row get worst_cell(), so that no path gains
 * by going there. */
ALWAYS_INLINE void cross_rows(layout form, const grid_plane *plane, slots *now) {
    /* The last rows are read from a copy, since their loads would leave the grid. */
    size_t loaded = form.vectors * LANES * CELL_BYTES, bytes = plane_bytes(plane);
    uint8_t ending[2 * MAX_VECTORS * LANES * CELL_BYTES];
    INVARIANT(bytes >= loaded);
    memcpy(ending, plane->cells + bytes - loaded, loaded);
    memset(ending + loaded, 0, loaded);

    for (size_t at = 0, pitch = plane->line_pitch; at < bytes; at += pitch) {
        const uint8_t *row =
            at + loaded <= bytes ? plane->cells + at : ending + (at + loaded - bytes);
        vec cells[MAX_VECTORS];
        UNROLLED
        for (size_t v = 0; v < form.vectors; v++) {
            size_t block = v / PACKED, stripe = v % PACKED;
            vec slot = (vec_lane_numbers() + (lane)(block * LANES)) * PACKED + (lane)stripe;
            cells[v] = unpack(vec_load(row + block * VECTOR_BYTES), stripe);
            if (v + 2 >= form.vectors)
                cells[v] = vec_select(slot < (lane)plane->width, cells[v],
                                      vec_splat(worst_cell(form.variant)));
        }
        step_slots(form, now, cells);
    }
}

/* The slots, steps and vectors that a plane needs. `by_rows` marks a front whose lines are rows. */
typedef struct {
    size_t slots, steps, vectors;
    bool by_rows;
} extent;

static extent extent_of(const grid_plane *plane) {
    size_t count = plane->kind == WAVEFRONT ? plane->lines : plane->width;
    return (extent){count, plane->lines + (plane->kind == WAVEFRONT ? plane->width - 1 : 0),
                    round_up(count, 2 * LANES) / LANES, plane->kind == FRONT && !plane->transposed};
}

/* Returns how many steps the first load from a row supplies. The first load takes the remainder, so
 * that every later load supplies LOAD_STEPS and the last load does not run past the grid. */
ALWAYS_INLINE size_t leading_steps(size_t steps) {
    return (steps - 1) % LOAD_STEPS + 1;
}

typedef vec tile_row[MAX_VECTORS]; /* the cells of PACKED steps */

/* Fills `tile` with the cells of all steps, transposed into blocks of two stripes (vectors). If
 * there are more slots than rows, the spare slots repeat the last two rows in turn. That is
 * harmless. In a wavefront no row of the grid reads those slots. In a front, any path through them
 * has the same total as a path through the two rows that they repeat. */
NEVER_INLINE void load_steps(const grid_plane *plane, const extent *size, tile_row *tile) {
    const uint8_t *cells = plane->cells;
    uint8_t copy[MAX_COPIED_BYTES + 16];
    if (size->steps < LOAD_STEPS) { /* even one load would leave the grid */
        size_t bytes = plane_bytes(plane);
        cells = memcpy(copy, cells, unbounded(bytes));
        memset(copy + bytes, 0, 16);
    }
    size_t last = size->slots - 1, steps = size->steps;
    size_t pitch = plane->kind == WAVEFRONT ? plane->line_pitch - CELL_BYTES : plane->cell_pitch;
    NOT_UNROLLED
    for (size_t v = 0; v < size->vectors; v++) {
        size_t row = min_size((size->vectors - 1 - v) / 2 * 2 * LANES + 1 - v % 2, last);
        const uint8_t *start = cells + row * pitch + row / 2 * plane->stagger;
        lane_rows rows = {start, (ptrdiff_t)(2 * pitch + plane->stagger), (last - row) / 2};
        INVARIANT(cells == copy || rows_are_inside(plane, rows, steps * CELL_BYTES));
        vec *out = &tile[0][v];
        NOT_UNROLLED
        for (size_t done = leading_steps(steps); done <= steps; done += LOAD_STEPS) {
            transpose_span(rows, true, 1, out, MAX_VECTORS);
            rows.highest = start + done * CELL_BYTES;
            out += CHUNK_LANES * MAX_VECTORS;
        }
    }
}

/* Takes `steps` steps, at most PACKED, through the cells packed in one row of the tile. */
ALWAYS_INLINE void cross_tile_row(layout form, const vec *packed, size_t steps, slots *now) {
    UNROLLED
    for (size_t which = 0; which < steps; which++) {
        vec cells[MAX_VECTORS];
        UNROLLED
        for (size_t v = 0; v < form.vectors; v++)
            cells[v] = unpack(packed[v], which);
        step_slots(form, now, cells);
    }
}

ALWAYS_INLINE void cross_tile(layout form, tile_row *tile, size_t steps, slots *now) {
    size_t leading = leading_steps(steps);
    NOT_UNROLLED
    for (size_t row = 0; row < leading / PACKED; row++)
        cross_tile_row(form, tile[row], PACKED, now);
    if (leading % PACKED)
        cross_tile_row(form, tile[leading / PACKED], 1, now);
    NOT_UNROLLED
    for (size_t row = 0; row < (steps - leading) / PACKED; row++)
        cross_tile_row(form, tile[CHUNK_LANES + row], PACKED, now);
}

/* Returns whether the result can be trusted: 32-bit cells were within WIDE_CELL_LIMIT, and no float
 * total is a NaN or +inf. Even a cell that no path uses can fail this test, but the driver then
 * solves the plane correctly. */
ALWAYS_INLINE bool is_exact(size_t vectors, const slots *now) {
    if (!REAL)
        return PACKED == 2 || cells_kept_limit(now->magnitudes);
    vec sound = vec_splat(-1);
    UNROLLED
    for (size_t v = 0; v < vectors; v++)
        sound &= vec_exceeds(vec_splat(worst_cell(NEGATED)), now->total[v]);
    return vec_greatest(sound) < 0;
}

ALWAYS_INLINE number best_of_front(size_t vectors, const slots *now) {
    vec best = now->total[0];
    UNROLLED
    for (size_t v = 1; v < vectors; v++)
        best = vec_max(best, now->total[v]);
    number greatest = REAL ? NO_TOTAL : (number)vec_greatest(best);
    for (size_t l = 0; REAL && l < LANES; l++)
        greatest = larger(greatest, from_lane(best[l], 0));
    return greatest;
}

ALWAYS_INLINE bool cross(unsigned variant, size_t vectors, const grid_plane *plane,
                         const extent *size, tile_row *tile, number *best) {
    bool wavefront = variant & DIAGONAL || plane->kind == WAVEFRONT;
    slots now = {.magnitudes = vec_splat(0)};
    UNROLLED
    for (size_t v = 0; v < vectors; v++)
        now.total[v] = now.side[v] =
            wavefront ? vec_splat(unstarted(variant)) : vec_splat(start_offset(variant));
    if (wavefront) {
        now.side[vectors - 1] = vec_slide_down(now.side[0], vec_splat(start_offset(variant)));
        cross_tile((layout){variant, WAVEFRONT, vectors, 2}, tile, size->steps, &now);
        size_t last_row = vectors * LANES - size->slots; /* the last row's slot, in block 0 */
        lane totals[LANES];
        vec_store(totals, last_row % 2 ? now.total[1] : now.total[0]);
        *best = from_lane(totals[last_row / 2], 0);
    } else {
        if (size->by_rows)
            cross_rows((layout){variant, FRONT, vectors, PACKED}, plane, &now);
        else
            cross_tile((layout){variant, FRONT, vectors, 2}, tile, size->steps, &now);
        *best = best_of_front(vectors, &now);
    }
    *best -= (number)start_offset(variant);
    return is_exact(vectors, &now);
}

static bool suits(const grid_plane *plane, extent size) {
    if (size.vectors > MAX_VECTORS || size.steps > MAX_STEPS ||
        (plane->kind == FRONT && is_one_sided(plane->variant)))
        return false;
    /* Leave tiny grids to scalar code. One step on one vector takes as long as 2 cells in scalar
     * code, and the setup as long as 32 cells. */
    if (plane->lines * plane->width < 2 * size.vectors * size.steps + 32)
        return false;
    return size.by_rows ? plane_bytes(plane) >= size.vectors * LANES * CELL_BYTES
                        : size.steps >= LOAD_STEPS || plane_bytes(plane) <= MAX_COPIED_BYTES;
}

small_sweep SWEEP_NAME(small);
bool SWEEP_NAME(small)(const grid_plane *plane, void *best) {
    INVARIANT(cell_size(plane->variant) == CELL_BYTES);
    extent size = extent_of(plane);
    if (!suits(plane, size))
        return false;
    tile_row tile[MAX_STEPS / PACKED];
    if (!size.by_rows)
        load_steps(plane, &size, tile);
    if (size.vectors == 2)
        return SPECIALISE(cross, NEGATED | DIAGONAL, plane->variant, 2, plane, &size, tile, best);
    return SPECIALISE(cross, NEGATED | DIAGONAL, plane->variant, MAX_VECTORS, plane, &size, tile,
                      best);
}
