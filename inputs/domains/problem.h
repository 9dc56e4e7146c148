/* A problem's rules, its online judge's limits and the layout of its input text, with functions
 * that query and validate them. Built-in problems and problem files fill the same struct.
 * docs/reference/problems.md says what each field means. */
#pragma once

#include "inputs/grids/band.h"
#include "inputs/grids/pair.h"

#include <math.h>

typedef struct {
    size_t least, most;
} count_range;

static inline size_t clamp_count(size_t count, count_range to) {
    return smaller(larger(count, to.least), to.most);
}

typedef enum { SHAPE_RECTANGLE, SHAPE_SQUARE, SHAPE_TRIANGLE } shape_kind;
typedef enum { HEADER_ROWS_COLS, HEADER_COLS_ROWS, HEADER_ROWS, HEADER_NONE } header_kind;
typedef enum { CASES_ONE, CASES_COUNTED, CASES_UNTIL_EOF } cases_kind;
typedef enum { CELLS_IN_ROWS, CELLS_ON_A_LINE, CELLS_PACKED } cells_kind;

/* The full definition of a problem. It is copied byte for byte to the worker processes that call
 * kernels, so any field that they read must be inline, and not behind a pointer. */
typedef struct {
    char name[64];
    bool is_from_file;
    gridpath_problem id; /* the built-in problem with these rules, or GRIDPATH_CUSTOM */
    /* The moves, start, end, wall value and band. If no moves are listed, gridpath's solver cannot
     * be used, and the right answers must come from a reference kernel. A band here applies to
     * every grid. */
    gridpath_rules rules;
    gridpath_goal goal;
    shape_kind geometry;
    /* Whether a path is known to have at most rows + cols + 1 positions, as in sequence alignment,
     * even if `rules` lists no moves. path_room() then gives the kernel a buffer of that size. */
    bool has_short_paths;

    count_range rows, cols, case_count;
    value_range values;

    header_kind header;
    cases_kind cases;
    cells_kind cells;
    bool has_commas; /* cells on a line are separated by commas instead of spaces */
    char symbols[96];
    /* What a program prints for a grid with no path, or "" if such grids never occur. */
    char no_path[64];
    /* The letter that a program prints for each move, or "" if it prints no route. */
    char route[GRIDPATH_MAX_MOVES + 1];
    /* An example input, or NULL. Workers must not follow this pointer. */
    const char *sample;
} problem_spec;

#define JUDGE_VALUES ((value_range){0, 100})

/* The name of each gridpath_goal, followed by NULL. */
extern const char *const goal_names[];

/* Returns the built-in problems' names, in the order of their enum, followed by NULL. */
const char *const *problem_names(void);

/* Returns the problem at this index of problem_names(). */
gridpath_problem problem_at(int index);

/* The number of gridpath_problem values, and the number that the library solves. */
enum { PROBLEM_VALUES = GRIDPATH_CTC + 1, LIBRARY_PROBLEMS = GRIDPATH_DTW + 1 };

/* Returns the built-in reference kernel of a problem that is not defined by moves, such as
 * levenshtein. Returns NULL for any other problem. */
const gridpath_kernel *shipped_reference(gridpath_problem id);

/* Returns a built-in problem. For GRIDPATH_CUSTOM, returns a problem file's defaults, with no
 * moves. */
problem_spec named_problem(gridpath_problem id);

/* Whether `bench` and `compare` time this problem by default. */
bool is_core_problem(gridpath_problem id);

static inline bool has_rules(const problem_spec *self) {
    return self->rules.move_count > 0;
}

/* Whether the problem's second input, y, is a list of labels rather than a series like x. */
static inline bool takes_labels(const problem_spec *self) {
    return self->id == GRIDPATH_CTC;
}

/* Whether the right answers are defined: the problem has moves, or is a built-in one. */
static inline bool is_stated(const problem_spec *self) {
    return has_rules(self) || self->id != GRIDPATH_CUSTOM;
}

/* Sets `self->id` to the built-in problem that has the same rules, ignoring the band, and that
 * allows `self->goal`. If there is none, sets it to GRIDPATH_CUSTOM. */
void identify_problem(problem_spec *self);

/* Returns the goal that a built-in problem requires, or `wanted` if it allows both min and max. */
gridpath_goal goal_of(gridpath_problem id, gridpath_goal wanted);

problem_spec with_band(const problem_spec *self, grid_band band);

/* Resets the problem's text layout to the default. This is for pairs of series, whose file format
 * is the same for every problem. */
void drop_judge_layout(problem_spec *self);

/* Whether two problems have the same answers on the same grids. Bands are not compared, since each
 * grid carries its own band. */
bool same_problem(const problem_spec *a, const problem_spec *b);

/* These functions describe a problem's geometry, such as rectangle or triangle, to all other code.
 * A triangle is stored as the lower left half of a square grid, whose other cells are 0 and
 * unused. */
static inline bool has_equal_sides(const problem_spec *self) {
    return self->geometry != SHAPE_RECTANGLE;
}
static inline bool has_growing_rows(const problem_spec *self) {
    return self->geometry == SHAPE_TRIANGLE;
}
static inline size_t row_length(const problem_spec *self, shape size, size_t row) {
    return has_growing_rows(self) ? row + 1 : size.cols;
}
/* The number of cells in the rows above `row`. */
static inline size_t cells_above(const problem_spec *self, shape size, size_t row) {
    return has_growing_rows(self) ? row * (row + 1) / 2 : row * size.cols;
}
static inline const char *grid_noun(const problem_spec *self) {
    return has_growing_rows(self) ? "triangle" : "grid";
}

static inline bool is_rules_wall(const problem_spec *self, double cell) {
    return self->rules.has_wall && cell == self->rules.wall;
}

/* Returns the infinity that blocks a floating-point cell: -inf when maximising, +inf when
 * minimising. */
static inline double losing_infinity(gridpath_goal goal) {
    return goal == GRIDPATH_MAX ? -INFINITY : INFINITY;
}

/* The moves allowed from the cells of one row. Odd and even rows may have different moves. */
typedef struct {
    const gridpath_move *items;
    size_t count;
} move_span;

move_span moves_from_row(const gridpath_rules *rules, size_t row);

/* Returns the position after a move. A negative row or column wraps to a huge unsigned value, so
 * one upper-bound check catches every move that leaves the grid. */
static inline gridpath_position after_move(gridpath_position from, gridpath_move move) {
    return (gridpath_position){(uint32_t)((int64_t)from.row + move.down),
                               (uint32_t)((int64_t)from.col + move.right)};
}

/* The arguments of a call to the library, the reference or a kernel. `rules` includes the grid's
 * band. */
typedef struct {
    gridpath_task task;
    gridpath_rules rules;
    const param_values *params; /* points to the grid's parameter values */
} ruled_task;

/* Returns the arguments for solving this grid, which may point into `room`. The problem_task macro
 * supplies a `room` on the caller's stack. The macro's result may be copied, but is valid only
 * until the end of the enclosing block. */
ruled_task problem_task_in(task_room *room, const problem_spec *self, gridpath_goal goal,
                           const grid *cells);
#define problem_task(self, goal, cells) problem_task_in(&(task_room){0}, self, goal, cells)

/* Returns the most cells that a path can have. If the moves are unknown, assumes down and right. */
size_t longest_path(const problem_spec *self, shape size);

/* Returns the capacity, in positions, of the path buffer that a kernel is given. */
size_t path_room(const problem_spec *self, shape size);

/* Returns an empty answer with a path buffer of path_room() positions. The caller frees `path`. */
gridpath_answer answer_with_room(const problem_spec *self, shape size);

/* Returns a message that says which of the problem's settings contradict each other, or NULL if
 * none do. Defined in problem_checks.c. */
const char *problem_error(const problem_spec *self);

/* Like problem_error, but checks only that the problem's text format can express every grid within
 * the problem's limits. Call it again after command-line options have changed those limits. */
const char *layout_error(const problem_spec *self);
