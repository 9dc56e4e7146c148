/* libgridpath: the best path through a grid, exactly. Every call is thread-safe, and none prints
 * or exits. A call that does not return GRIDPATH_OK leaves its outputs as they were. */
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
#define GRIDPATH_MAX_CELLS ((size_t)1 << 30) /* of a stored grid, and of a table */
#define GRIDPATH_MAX_DIMS ((size_t)1 << 16)
#define GRIDPATH_MAX_PAIR_CELLS ((uint64_t)1 << 40) /* those that are open */

typedef enum {
    GRIDPATH_MAZE,       /* corner to corner: right, down or diagonally */
    GRIDPATH_HONEYCOMB,  /* corner to corner: right, or down-right between staggered rows */
    GRIDPATH_GOLDMINE,   /* first column to last: right, and at most one row up or down */
    GRIDPATH_LATTICE,    /* corner to corner: right or down */
    GRIDPATH_SEAM,       /* first row to last: down, and at most one column aside */
    GRIDPATH_ALIGNMENT,  /* corner to corner: down, or diagonally */
    GRIDPATH_CUSTOM = 6, /* has no name: the call brings its gridpath_rules */
    GRIDPATH_DTW,        /* the maze for GRIDPATH_MIN only, where a tie prefers the diagonal */
    /* The rest are only for kernel files. The library does not solve them. */
    GRIDPATH_LEVENSHTEIN,      /* the edit distance of two sequences */
    GRIDPATH_NEEDLEMAN_WUNSCH, /* their best global alignment, with affine gaps */
    GRIDPATH_SMITH_WATERMAN,   /* their best local alignment */
    GRIDPATH_CTC               /* forced alignment of labels to frames of scores */
} gridpath_problem;

typedef enum { GRIDPATH_MAX, GRIDPATH_MIN } gridpath_goal;

/* Real cells (float and double) are added from start to end, in their own type. An infinity of the
 * losing sign is a wall, and a total that overflows to it closes its path. GRIDPATH_INVALID is the
 * answer to a NaN or a winning infinity in a cell that some path could use, walls aside, and to a
 * best total that overflows to the winning infinity. */
typedef enum {
    GRIDPATH_U8,
    GRIDPATH_I32,
    GRIDPATH_F32,
    GRIDPATH_F64,
    GRIDPATH_PAIR /* real cells that are computed: `cells` points to a gridpath_pair, and `stride`
                     is 0 */
} gridpath_cell_type;

/* The distance between two frames. It is computed in the values' type. Each sum starts from +0 and
 * takes the dimensions in order, with no fused multiply-add. */
typedef enum {
    GRIDPATH_SQEUCLIDEAN, /* the sum of the squared differences */
    GRIDPATH_EUCLIDEAN,   /* the root of that */
    GRIDPATH_CITYBLOCK,   /* the sum of the absolute differences */
    /* 1 less the sum of the products, after each frame is divided by its norm. It is never
       negative, 0 for equal frames, and 1 if just one is all zeros. No scale is out of range. */
    GRIDPATH_COSINE
} gridpath_metric;

/* A grid whose cell (r, c) is the distance between frame r of `x` and frame c of `y`. It gives the
 * same bits as the stored grid of those cells. A value that is not finite, in either series, is
 * GRIDPATH_INVALID. */
typedef struct {
    gridpath_cell_type type; /* of the values; the library takes GRIDPATH_F32 and GRIDPATH_F64 */
    gridpath_metric metric;
    const void *x, *y; /* `rows` frames and `cols` frames, with no gaps */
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

/* The top left cell, or any cell of an edge. */
typedef enum { GRIDPATH_START_CORNER, GRIDPATH_START_TOP, GRIDPATH_START_LEFT } gridpath_start;
/* The bottom right cell, or any cell of an edge. */
typedef enum { GRIDPATH_END_CORNER, GRIDPATH_END_BOTTOM, GRIDPATH_END_RIGHT } gridpath_end;

/* A problem as data. So that no path can circle, all moves lead forward by rows (down > 0, or
 * down == 0 and right > 0), or all by columns. A path may run along its start or end edge. */
typedef struct {
    uint32_t move_count;
    gridpath_move moves[GRIDPATH_MAX_MOVES];
    uint32_t odd_move_count; /* 0: odd rows have the same moves as even ones */
    gridpath_move odd_moves[GRIDPATH_MAX_MOVES];
    gridpath_start start;
    gridpath_end end;
    int32_t has_wall, wall; /* if has_wall, no path enters a cell that equals `wall` */
    /* If has_band, the cell (r, c) is open only if
     *     min(0, cols - rows) - band <= c - r <= max(0, cols - rows) + band.
     * A closed cell never counts, whatever it holds. */
    uint32_t has_band, band;
    uint32_t listed_ties; /* ties follow `moves` as listed, even if they are a named problem's */
    uint32_t reserved[5]; /* zeros */
} gridpath_rules;

typedef struct {
    int64_t total;           /* for whole cells */
    double real_total;       /* for real cells */
    gridpath_position *path; /* in: NULL for the total alone, or room for `capacity` positions */
    size_t capacity, length; /* `length` of them are filled, from start to end */
} gridpath_answer;

/* The best total, and a best path if there is room for one: at least gridpath_solve_capacity().
 * GRIDPATH_CUSTOM needs `rules`. For a named problem they are NULL, or that problem's own, to which
 * a band may be added. */
GRIDPATH_API gridpath_status gridpath_solve(const gridpath_task *task, const gridpath_rules *rules,
                                            gridpath_answer *answer);

/* Enough positions for any path. 0 if the call is invalid, or if it names a problem that has no
 * path in this shape. It reads no cell. */
GRIDPATH_API size_t gridpath_solve_capacity(const gridpath_task *task, const gridpath_rules *rules);

/* As gridpath_table(): `totals` are int64_t for whole cells. For real cells they have the cells'
 * type, and the losing infinity marks those that no path reaches. It succeeds even if no path
 * reaches the end, unless a named problem has none in this shape. */
GRIDPATH_API gridpath_status gridpath_solve_table(const gridpath_task *task,
                                                  const gridpath_rules *rules, void *totals);

typedef struct {
    const void *values; /* `frames` frames, with no gaps */
    size_t frames;
} gridpath_series;

/* Many series, whose lengths may differ. The other fields are as in a pair and its rules. */
typedef struct {
    gridpath_cell_type type;
    gridpath_metric metric;
    size_t dims;
    uint32_t has_band, band;
    const gridpath_series *xs;
    size_t x_count;
    const gridpath_series *ys; /* NULL means the xs, and then each pair is solved only once */
    size_t y_count;
} gridpath_batch;

/* Stores the GRIDPATH_DTW total of xs[i] and ys[j] at totals[i * stride + j], in the values' type.
 * A stride of 0 means the number of ys. Each total has the bits that gridpath_solve() gives, or is
 * infinity if overflow leaves no path. Only after GRIDPATH_NO_MEMORY can `totals` be partly filled.
 */
GRIDPATH_API gridpath_status gridpath_dtw_matrix(const gridpath_batch *batch, void *totals,
                                                 size_t stride);

/* NULL if the rules are valid, and otherwise the cause in plain words. */
GRIDPATH_API const char *gridpath_rules_error(const gridpath_rules *rules);

/* Both are NULL unless the problem is a named one. */
GRIDPATH_API const char *gridpath_problem_name(gridpath_problem problem);
GRIDPATH_API const gridpath_rules *gridpath_problem_rules(gridpath_problem problem);

/* The named problem that has these rules, in any order of moves, or else GRIDPATH_CUSTOM. Rules
 * with a band are custom. So are those with listed ties, unless they are exactly GRIDPATH_DTW's. */
GRIDPATH_API gridpath_problem gridpath_problem_of(const gridpath_rules *rules);

/* The four calls that follow are short forms, for the named problems. Those that give int64_t
 * totals are GRIDPATH_INVALID for real cells and for pairs. */

/* The best total, by the fastest kernel for this CPU and shape. */
GRIDPATH_API gridpath_status gridpath_best(const gridpath_task *task, int64_t *total);

/* The best total and one path that collects it, from start to end. `path` has room for `capacity`
 * positions, at least gridpath_path_capacity(task); `*length` of them are filled. */
GRIDPATH_API gridpath_status gridpath_best_path(const gridpath_task *task, int64_t *total,
                                                gridpath_position *path, size_t capacity,
                                                size_t *length);

/* Enough positions for any path of the task, or 0 if it is invalid or has no path. */
GRIDPATH_API size_t gridpath_path_capacity(const gridpath_task *task);

/* Fills rows * cols entries, row-major, with the best total of a path that stops at each cell. */
GRIDPATH_API gridpath_status gridpath_table(const gridpath_task *task, int64_t *totals);
#define GRIDPATH_UNREACHABLE INT64_MIN /* no total comes near it: they stay within 2^59 of 0 */

GRIDPATH_API const char *gridpath_status_text(gridpath_status status);

typedef gridpath_status gridpath_best_fn(const gridpath_task *task, int64_t *total);
typedef gridpath_status gridpath_path_fn(const gridpath_task *task, int64_t *total,
                                         gridpath_position *path, size_t capacity, size_t *length);
typedef gridpath_status gridpath_solve_fn(const gridpath_task *task, const gridpath_rules *rules,
                                          gridpath_answer *answer);

/* A kernel of the library. Each takes every problem, goal and cell type, but real cells only
 * through `solve`. */
typedef struct {
    const char *name;
    const char *method;
    int (*runs_here)(void); /* if not, its calls return GRIDPATH_UNSUPPORTED */
    gridpath_best_fn *best;
    gridpath_path_fn *best_path; /* NULL if it gives totals only */
    gridpath_solve_fn *solve;    /* if best_path is NULL, a path is GRIDPATH_UNSUPPORTED */
} gridpath_builtin;

/* The library's kernels, from index 0; NULL past the last. */
GRIDPATH_API const gridpath_builtin *gridpath_builtin_at(size_t index);

#include "gridpath_kernel.h"

#endif
