/* What the tests of the sweeps and of their driver share: the instruction sets, and grids. */
#pragma once

#include "drivers/sweep.h"
#include "fences.h"
#include "real_cells.h"
#include "support/random.h"

#include <stdlib.h>

#define VISIT_SET(isa, runs) VISIT_NAMED_SET(isa, runs)
#define VISIT_NAMED_SET(isa, runs)                                                                 \
    DEFINE_SWEEP_SET(isa);                                                                         \
    set_name = #isa;                                                                               \
    if (runs)                                                                                      \
    visit(&isa##_sweeps)

static const char *set_name = "scalar"; /* of the set that is being visited, for messages */

static inline void for_each_set(void (*visit)(const sweep_set *set)) {
#ifdef ONLY_SET /* scripts/mutants compiles just one */
    VISIT_SET(ONLY_SET, true);
#else
    VISIT_SET(emulated, true); /* the AVX-512 code over plain C, for any CPU */
#if defined __x86_64__
    VISIT_SET(sse41, __builtin_cpu_supports("sse4.1"));
    VISIT_SET(avx2, __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"));
    VISIT_SET(avx512, __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"));
#elif defined __aarch64__
    VISIT_SET(neon, true);
#endif
#endif
    set_name = "scalar";
}

/* SWEEP_ROUNDS=N makes the random tests N times as long, on other cases. */
static inline size_t rounds(void) {
    const char *text = getenv("SWEEP_ROUNDS");
    return text ? strtoul(text, NULL, 10) : 1;
}

static inline bool one_in(rng *random, size_t count) {
    return random_below(random, count) == 0;
}

/* One of 0..count - 1, and often at or near an end. */
static inline size_t random_index(rng *random, size_t count) {
    size_t index =
        one_in(random, 2) ? random_below(random, count) : random_magnitude(random, count) - 1;
    return one_in(random, 2) ? index : count - 1 - index;
}

/* Each problem, with each goal and each type of cell. A single column would always be a front. */
enum { TASK_KINDS = 5 * 2 * 2 };

static inline gridpath_task task_of_kind(size_t kind) {
    return (gridpath_task){.problem = (gridpath_problem)(kind % 5),
                           .goal = (gridpath_goal)(kind / 5 % 2),
                           .type = (gridpath_cell_type)(kind / 10 % 2),
                           .rows = 1,
                           .cols = 2};
}

/* Real cells also have a sweep for the alignment. */
enum { REAL_TASK_KINDS = 6 * 2 * 2 };

static inline gridpath_task real_task_of_kind(size_t kind) {
    return (gridpath_task){.problem = (gridpath_problem)(kind % 6),
                           .goal = (gridpath_goal)(kind / 6 % 2),
                           .type = kind / 12 % 2 ? GRIDPATH_F64 : GRIDPATH_F32,
                           .rows = 1,
                           .cols = 2};
}

/* Gives a task the fenced grid whose plane has this size. Its bytes, which stay so between the
 * rows, make cells of one extreme value, or NaNs. It lasts until the next call. */
static inline grid_plane lay_out(rng *random, gridpath_task *task, size_t lines, size_t width) {
    static fence memory;
    static const uint8_t fillers[] = {0x7f, 0x80, 0xff};
    size_t size = type_size(task->type);
    task->rows = task->problem == GRIDPATH_GOLDMINE ? width : lines;
    task->cols = task->problem == GRIDPATH_GOLDMINE ? lines : width;
    task->cols += task->problem == GRIDPATH_HONEYCOMB ? (lines - 1) / 2 : 0;
    task->stride = task->cols + (one_in(random, 2) ? 0 : random_magnitude(random, 40));
    size_t bytes = ((task->rows - 1) * task->stride + task->cols) * size;
    void *cells = fenced(&memory, bytes, size, one_in(random, 2));
    task->cells =
        memset(cells, is_real_type(task->type) ? 0xff : RANDOM_ITEM(random, fillers), bytes);
    return gridpath_plane_of(task);
}

static inline uint8_t *cell_at(const grid_plane *plane, size_t line, size_t at) {
    return (uint8_t *)plane_line(plane, line) + at * plane->cell_pitch;
}

static inline void set_cell(const grid_plane *plane, size_t line, size_t at, int32_t value) {
    if (plane->variant & WIDE_CELLS)
        memcpy(cell_at(plane, line, at), &value, sizeof value);
    else
        *cell_at(plane, line, at) = (uint8_t)value;
}

/* Cells of one style, and perhaps some walls. */
static inline void paint_reals(rng *random, const gridpath_task *task, const grid_plane *plane,
                               size_t first, size_t count, size_t style) {
    bool walled = one_in(random, 2);
    for (size_t line = first; line < first + count; line++)
        for (size_t at = 0; at < plane->width; at++)
            set_entry(task->type, cell_at(plane, line, at), 0,
                      walled && one_in(random, 20) ? losing_infinity(task)
                                                   : random_cell(random, task->type, style));
}

/* Vector sweeps take the 32-bit cells in [-CELL_LIMIT, CELL_LIMIT). */
enum { CELL_LIMIT = 1 << 23 };

/* `ink` on `paper`: a stroke of some breadth, which moves by `slope` with each line. */
typedef struct {
    int32_t paper, ink;
    int64_t start, breadth, slope;
    enum { CLEAN, SPECKLED, BLENDED } noise; /* the paper has specks of ink, or any value between */
} picture;

static inline void paint(rng *random, const grid_plane *shared, size_t first, size_t count,
                         picture look) {
    const grid_plane plane = *shared;
    int32_t low = (int32_t)min64(look.paper, look.ink), high = (int32_t)max64(look.paper, look.ink);
    for (size_t line = first; line < first + count; line++, look.start += look.slope) {
        for (size_t at = 0; at < plane.width; at++)
            set_cell(&plane, line, at,
                     look.noise == CLEAN      ? look.paper
                     : look.noise == SPECKLED ? (one_in(random, 8) ? look.ink : look.paper)
                                              : random_between(random, low, high));
        int64_t end = min64(look.start + look.breadth, (int64_t)plane.width);
        for (int64_t at = max64(look.start, 0); at < end; at++)
            set_cell(&plane, line, (size_t)at, look.ink);
    }
}

/* Its cells are mostly the extremes that vector sweeps take, or so close that paths tie. */
static inline picture random_picture(rng *random, const grid_plane *plane) {
    static const int32_t bytes[][2] = {{0, 255}, {0, 255}, {0, 255}, {0, 1}, {254, 255}};
    static const int32_t words[][2] = {{-CELL_LIMIT, CELL_LIMIT - 1},
                                       {-CELL_LIMIT, CELL_LIMIT - 1},
                                       {0, CELL_LIMIT - 1},
                                       {-CELL_LIMIT, 0},
                                       {-1, 1},
                                       {-1000, 100}};
    const int32_t *values =
        plane->variant & WIDE_CELLS ? RANDOM_ITEM(random, words) : RANDOM_ITEM(random, bytes);
    size_t paper = random_below(random, 2);
    picture look = {.paper = values[paper], .ink = values[1 - paper]};
    look.start = (int64_t)random_index(random, plane->width);
    look.breadth = one_in(random, 2) ? random_between(random, 0, 3) : (int64_t)plane->width;
    look.slope = random_between(random, -1, 1);
    look.noise = one_in(random, 2) ? CLEAN : one_in(random, 2) ? SPECKLED : BLENDED;
    return look;
}

static inline int32_t random_outlier(rng *random) {
    static const int32_t values[] = {CELL_LIMIT, -CELL_LIMIT - 1, INT32_MAX, INT32_MIN, 1 << 30};
    return RANDOM_ITEM(random, values);
}
