/* libgridpath: the best path through a grid, exactly. Every call is thread-safe, and none prints
 * or exits. A call that does not return GRIDPATH_OK leaves its outputs as they were, except that
 * gridpath_dtw_matrix() may have filled some totals when it returns GRIDPATH_NO_MEMORY. */
#ifndef GRIDPATH_H
#define GRIDPATH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GRIDPATH_API extern "C" __attribute__((visibility("default")))
#else
#define GRIDPATH_API __attribute__((visibility("default")))
#endif

#define GRIDPATH_VERSION "0.3.0"
#define GRIDPATH_MAX_SIDE ((size_t)1 << 24)
#define GRIDPATH_MAX_CELLS ((size_t)1 << 30) /* the limit for a grid or table in memory */
#define GRIDPATH_MAX_DIMS ((size_t)1 << 16)
#define GRIDPATH_MAX_PAIR_CELLS ((uint64_t)1 << 40) /* for two series: cells in the band */

typedef enum {
    GRIDPATH_MAZE,       /* corner to corner: right, down or diagonally */
    GRIDPATH_HONEYCOMB,  /* corner to corner: right, or down-right between staggered rows */
    GRIDPATH_GOLDMINE,   /* first column to last: right, and at most one row up or down */
    GRIDPATH_LATTICE,    /* corner to corner: right or down */
    GRIDPATH_SEAM,       /* first row to last: down, and at most one column aside */
    GRIDPATH_ALIGNMENT,  /* corner to corner: down, or diagonally */
    GRIDPATH_CUSTOM = 6, /* a problem that the caller defines with a gridpath_rules */
    GRIDPATH_DTW,        /* the maze's moves, for GRIDPATH_MIN only; ties prefer the diagonal */
    /* The rest can be named in a user's kernel file, for testing. The library does not solve
     * them. */
    GRIDPATH_LEVENSHTEIN,      /* the edit distance of two sequences */
    GRIDPATH_NEEDLEMAN_WUNSCH, /* the best global alignment, with affine gaps */
    GRIDPATH_SMITH_WATERMAN,   /* the best local alignment, with affine gaps */
    GRIDPATH_CTC               /* forced alignment of labels to frames of scores */
} gridpath_problem;

typedef enum { GRIDPATH_MAX, GRIDPATH_MIN } gridpath_goal;

/* Float and double cells are added in path order, in their own type. A "losing" infinity (-inf when
 * maximising, +inf when minimising) is a wall, and a path whose total overflows to it is blocked. A
 * call returns GRIDPATH_INVALID if some path, ignoring walls, could use a NaN or the opposite,
 * "winning" infinity, or if the best total overflows to the winning infinity. */
typedef enum {
    GRIDPATH_U8,
    GRIDPATH_I32,
    GRIDPATH_F32,
    GRIDPATH_F64,
    /* The cells are distances between two series: `cells` points to a gridpath_pair, and `stride`
     * must be 0. */
    GRIDPATH_PAIR
} gridpath_cell_type;

/* The distance between two frames. A frame is the `dims` values of a series at one time step. The
 * distance is computed in the values' type. Each sum starts from +0 and takes the dimensions in
 * order, with no fused multiply-add. */
typedef enum {
    GRIDPATH_SQEUCLIDEAN, /* the sum of the squared differences */
    GRIDPATH_EUCLIDEAN,   /* the square root of GRIDPATH_SQEUCLIDEAN */
    GRIDPATH_CITYBLOCK,   /* the sum of the absolute differences */
    /* 1 minus the dot product of the normalised frames. It is never negative, 0 for equal frames,
     * and 1 if exactly one frame is all zeros. Finite values of any magnitude are allowed. */
    GRIDPATH_COSINE
} gridpath_metric;

/* Two series that define a grid: cell (r, c) is the distance between frame r of `x` and frame c of
 * `y`. Results are bit-identical to those for a stored grid of these distances. A NaN or an
 * infinity in either series gives GRIDPATH_INVALID. */
typedef struct {
    gridpath_cell_type type; /* the values' type: the library needs GRIDPATH_F32 or GRIDPATH_F64 */
    gridpath_metric metric;
    const void *x, *y; /* contiguous arrays of `rows` frames and of `cols` frames */
    size_t dims;       /* values in a frame */
} gridpath_pair;

typedef enum {
    GRIDPATH_OK,
    GRIDPATH_NO_PATH,
    GRIDPATH_INVALID,
    GRIDPATH_NO_MEMORY,
    GRIDPATH_UNSUPPORTED
} gridpath_status;

typedef struct {
    gridpath_problem problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    const void *cells; /* row-major; bytes between rows may be read, but are ignored */
    size_t rows, cols;
    size_t stride; /* cells from one row to the next; 0 means cols */
} gridpath_task;

typedef struct {
    uint32_t row, col;
} gridpath_position;

#define GRIDPATH_MAX_MOVES 32
#define GRIDPATH_MAX_REACH 8 /* how far a move may go in either direction */

typedef struct {
    int8_t down, right;
} gridpath_move;

/* Where a path may start: the top left cell, or any cell of the top row or the left column. */
typedef enum { GRIDPATH_START_CORNER, GRIDPATH_START_TOP, GRIDPATH_START_LEFT } gridpath_start;
/* Where a path may end: the bottom right cell, or any cell of the bottom row or the right
 * column. */
typedef enum { GRIDPATH_END_CORNER, GRIDPATH_END_BOTTOM, GRIDPATH_END_RIGHT } gridpath_end;

/* Defines a problem. To rule out cycles, either all moves lead forward by rows (down > 0, or down
 * == 0 and right > 0), or all lead forward by columns. A path may run along its start or end
 * edge. */
typedef struct {
    uint32_t move_count;
    gridpath_move moves[GRIDPATH_MAX_MOVES];
    uint32_t odd_move_count; /* 0: odd rows have the same moves as even ones */
    gridpath_move odd_moves[GRIDPATH_MAX_MOVES];
    gridpath_start start;
    gridpath_end end;
    int32_t has_wall, wall; /* if has_wall, no path enters a cell that equals `wall` */
    /* If has_band, a path may use the cell (r, c) only if
     *     min(0, cols - rows) - band <= c - r <= max(0, cols - rows) + band.
     * Any other cell is ignored, whatever it holds. */
    uint32_t has_band, band;
    /* If set, ties between equally good paths are broken in the order of `moves`. Otherwise, rules
     * that match a named problem's break ties in that problem's order. */
    uint32_t listed_ties;
    uint32_t reserved[5]; /* zeros */
} gridpath_rules;

typedef struct {
    int64_t total;           /* the result for integer cells */
    double real_total;       /* the result for floating-point cells */
    gridpath_position *path; /* in: NULL for the total alone, or room for `capacity` positions */
    size_t capacity, length; /* in: the size of `path`; out: the positions used, start first */
} gridpath_answer;

/* Finds the best total, and also a best path if answer->path is not NULL. The path's capacity must
 * be at least gridpath_solve_capacity(). GRIDPATH_CUSTOM needs `rules`. For a named problem, pass
 * NULL, or that problem's own rules with an optional band. */
GRIDPATH_API gridpath_status gridpath_solve(const gridpath_task *task, const gridpath_rules *rules,
                                            gridpath_answer *answer);

/* Returns a capacity that is enough for any path, without reading the cells. Returns 0 if the
 * arguments are invalid, or if a named problem has no path in a grid of this shape. */
GRIDPATH_API size_t gridpath_solve_capacity(const gridpath_task *task, const gridpath_rules *rules);

/* Like gridpath_table(), but for any rules and cell type. For integer cells, `totals` are int64_t.
 * Otherwise they have the cells' type, and an unreachable cell gets -inf when maximising or +inf
 * when minimising. The call succeeds even if no path reaches the end, unless a named problem has no
 * path in a grid of this shape. */
GRIDPATH_API gridpath_status gridpath_solve_table(const gridpath_task *task,
                                                  const gridpath_rules *rules, void *totals);

typedef struct {
    const void *values; /* a contiguous array of `frames` frames */
    size_t frames;
} gridpath_series;

/* The input of gridpath_dtw_matrix(): two lists of series, whose lengths may differ. The first five
 * fields are as in gridpath_pair and gridpath_rules. */
typedef struct {
    gridpath_cell_type type;
    gridpath_metric metric;
    size_t dims;
    uint32_t has_band, band;
    const gridpath_series *xs;
    size_t x_count;
    const gridpath_series *ys; /* NULL compares the xs with each other, solving each pair once */
    size_t y_count;
} gridpath_batch;

/* Stores the GRIDPATH_DTW total of xs[i] and ys[j] at totals[i * stride + j], in the values' type.
 * A stride of 0 means the number of ys. Each total is bit-identical to gridpath_solve()'s, or is
 * infinity if overflow leaves no path. Only after GRIDPATH_NO_MEMORY can `totals` be partly
 * filled. */
GRIDPATH_API gridpath_status gridpath_dtw_matrix(const gridpath_batch *batch, void *totals,
                                                 size_t stride);

/* Returns NULL if the rules are valid, and otherwise a message that says what is wrong. */
GRIDPATH_API const char *gridpath_rules_error(const gridpath_rules *rules);

/* Both return NULL unless `problem` is a named problem that the library solves. */
GRIDPATH_API const char *gridpath_problem_name(gridpath_problem problem);
GRIDPATH_API const gridpath_rules *gridpath_problem_rules(gridpath_problem problem);

/* Returns the named problem that has these rules, with the moves in any order, or else
 * GRIDPATH_CUSTOM. Rules with a band are custom. So are rules with `listed_ties`, unless they are
 * exactly GRIDPATH_DTW's. */
GRIDPATH_API gridpath_problem gridpath_problem_of(const gridpath_rules *rules);

/* The next four functions are shortcuts for the named problems. The three that compute int64_t
 * totals return GRIDPATH_INVALID for floating-point cells and for GRIDPATH_PAIR. */

/* Finds the best total, using the fastest kernel for this CPU and grid shape. */
GRIDPATH_API gridpath_status gridpath_best(const gridpath_task *task, int64_t *total);

/* Finds the best total and a path that has it, from start to end. `path` has room for `capacity`
 * positions, at least gridpath_path_capacity(task); `*length` of them are filled. */
GRIDPATH_API gridpath_status gridpath_best_path(const gridpath_task *task, int64_t *total,
                                                gridpath_position *path, size_t capacity,
                                                size_t *length);

/* Returns a capacity that is enough for any path, or 0 if the task is invalid or has no path. */
GRIDPATH_API size_t gridpath_path_capacity(const gridpath_task *task);

/* Fills rows * cols entries, row-major, with the best total of a path that stops at each cell. */
GRIDPATH_API gridpath_status gridpath_table(const gridpath_task *task, int64_t *totals);
#define GRIDPATH_UNREACHABLE INT64_MIN /* a path's total is always within 2^59 of 0 */

GRIDPATH_API const char *gridpath_status_text(gridpath_status status);

typedef gridpath_status gridpath_best_fn(const gridpath_task *task, int64_t *total);
typedef gridpath_status gridpath_path_fn(const gridpath_task *task, int64_t *total,
                                         gridpath_position *path, size_t capacity, size_t *length);
typedef gridpath_status gridpath_solve_fn(const gridpath_task *task, const gridpath_rules *rules,
                                          gridpath_answer *answer);

/* One of the library's own kernels. Each supports every problem, goal and cell type, but
 * floating-point cells only through `solve`. */
typedef struct {
    const char *name;
    const char *method;
    int (*runs_here)(void); /* if it returns 0, the calls below return GRIDPATH_UNSUPPORTED */
    gridpath_best_fn *best;
    gridpath_path_fn *best_path; /* NULL if it gives totals only */
    gridpath_solve_fn *solve;    /* returns GRIDPATH_UNSUPPORTED for a path if best_path is NULL */
} gridpath_builtin;

/* Returns the library's kernel at `index`, counting from 0, or NULL past the last one. */
GRIDPATH_API const gridpath_builtin *gridpath_builtin_at(size_t index);

#include "gridpath_kernel.h"

#endif
