/* The driver computes a grid's totals from its first line (row or column) to its last.
 *
 * - A "plane" is the grid, seen as a series of lines (see plane.h).
 * - A "slab" is a group of lines that are computed together.
 * - A "sweep" is a scalar or SIMD routine that computes one slab.
 *
 * For each slab, the driver prefers the sweep with the narrowest SIMD lanes that can hold the
 * totals. */
#pragma once

#include "choices.h"

enum { ROOM_TOTALS = 128 };

typedef struct {
    const sweep *vector[LANE_WIDTHS]; /* the sweep for each lane width, or NULL if unusable */
    /* after a width's sweep fails, the first line at which to try it again */
    size_t resume_at[LANE_WIDTHS];
    uint8_t failures[LANE_WIDTHS];
    bool vectorised;
    void *scratch;
    number *boundaries;
    void *allocation; /* holds `scratch` and `boundaries`; the caller frees it */
    /* NULL, or space for ROOM_TOTALS numbers on the caller's stack. It saves a small plane that
     * uses only scalar sweeps from calling malloc(). */
    number *room;
} driver;
_Static_assert(sizeof(driver) <= 80, "gcc clears more by an instruction that is slow to start");

#define gridpath_driver TYPED(gridpath_driver)
#define gridpath_driver_allocate TYPED(gridpath_driver_allocate)
#define gridpath_drive TYPED(gridpath_drive)

/* Returns a driver with those sweeps of `set` that suit the plane. A NULL `set` means no SIMD. */
driver gridpath_driver(const sweep_set *set, const grid_plane *plane);

/* Allocates `count` lines of totals in self->boundaries. Returns false if out of memory. */
bool gridpath_driver_allocate(driver *self, const grid_plane *plane, size_t count);

/* Computes at most work->count lines, and sets work->count to the number computed. Returns the
 * sweep that was used, or NULL if a total was a NaN or overflowed. */
const sweep *gridpath_drive(driver *self, slab *work);

/* The traceback data that drive_plane() collects, from which a path is later recovered. */
typedef struct {
    uint8_t *next;        /* where the next slab's traceback data goes */
    size_t most_lines;    /* the most lines that one slab may have */
    recorded_slab *parts; /* NULL, or receives each slab in turn */
    size_t count;         /* the number of slabs in `parts` */
    size_t end;           /* receives the position where a best path ends */
} recording;

typedef size_t record_size(const recorded_slab *part, size_t width);

/* Computes a whole plane, and stores its best total in `answer`. `record` is NULL if no path is
 * wanted. If a path is wanted or SIMD is used, the caller must give `self->boundaries` room for two
 * lines of totals. */
ALWAYS_INLINE gridpath_status drive_plane(driver *self, const grid_plane *plane,
                                          gridpath_answer *answer, recording *record,
                                          record_size *size_of) {
    number *current = self->boundaries,
           *spare = current + (self->vectorised || record ? plane->width : 0);
    if (!gridpath_first_boundary(plane, current))
        return SPOILED;
    for (size_t line = 1; line < plane->lines;) {
        size_t count = min_size(plane->lines - line, record ? record->most_lines : SIZE_MAX);
        slab work = {plane,        line, count, current, spare, record ? record->next : NULL,
                     self->scratch};
        const sweep *by = gridpath_drive(self, &work);
        if (!by)
            return SPOILED;
        recorded_slab part = {by, work.record, (uint32_t)line, (uint32_t)work.count};
        if (record)
            record->next += size_of(&part, plane->width);
        if (record && record->parts)
            record->parts[record->count++] = part;
        line += work.count;
        spare = current;
        current = work.to;
    }
    return gridpath_read_answer(plane, current, answer, record ? &record->end : NULL);
}

/* These find a best path, with about two bits of memory for each cell. The path is in the plane's
 * coordinates, with the line in `row` and the position in `col`. Each returns SPOILED after a NaN
 * or an overflow. */
#define gridpath_wavefront_path TYPED(gridpath_wavefront_path)
#define gridpath_front_path TYPED(gridpath_front_path)
#define gridpath_one_sided_path TYPED(gridpath_one_sided_path)

typedef gridpath_status path_fn(driver *self, const grid_plane *plane, gridpath_answer *answer);
path_fn gridpath_wavefront_path, gridpath_front_path, gridpath_one_sided_path;
