/* The main loop of the general kernel, which solves a problem with any moves. It computes the best
 * total to each cell, one line (row or column) at a time. It keeps only as many lines of totals as
 * the longest move spans. Each line is computed by a few short loops that compilers vectorise, and
 * by one serial loop if there are moves within a line.
 *
 * - A cell's "sources" are its predecessors.
 * - A cell's "gain" is its value, negated when minimising, so that totals are always maximised.
 * - A "wall" is a cell that no path may enter.
 * - CLOSED is a large negative number: the gain of a wall, and the total of a position off the
 *   grid.
 *
 * The including file defines the type `total`, CLOSED, and the function's name ROLL. For
 * floating-point cells it also defines REAL_CELLS as their type.
 *
 * No loop tests for CLOSED, so gains are added to it as to any other total. The gains of a path add
 * up to less than half of CLOSED's magnitude. So totals that no path reaches stay below CLOSED / 2,
 * and all others stay above. If the grid has walls, each new total is raised to at least CLOSED, so
 * that adding a second wall cannot overflow.
 *
 * For floating-point cells CLOSED is minus infinity. Adding it to a total that has overflowed gives
 * a NaN, and raising the NaN to at least CLOSED gives CLOSED again. */
#pragma once

#include "basics/inlining.h"
#include "roll.h"

#include <stdlib.h>

enum {
    MARGIN = GRIDPATH_MAX_REACH, /* entries of padding, set to CLOSED, at each end of a line */
    SOURCES_PER_LOOP = 5,
};

typedef struct {
    const recurrence *problem;
    total *gains;                          /* the current line's cells, as values to maximise */
    total *totals[GRIDPATH_MAX_REACH + 1]; /* [0] is the current line, [1] the one before, ... */
    size_t line;
    size_t first;   /* the current line's first position inside the band */
    size_t reached; /* no path reaches this position of the line, or any later one */
} roller;

/* The positions first, first + step, ... of the current line. The same moves lead to all of them,
 * so they share one list of predecessor offsets, `sources`. */
typedef struct {
    const source_list *sources;
    size_t first, step;
} position_set;

/* Returns the greater value, or `b` if either is a NaN. */
ALWAYS_INLINE total greater(total a, total b) {
    return a > b ? a : b;
}

/* Returns the totals of the predecessors at the offset `from`. The array is indexed by position on
 * the current line. */
ALWAYS_INLINE const total *source_totals(const roller *self, source from) {
    INVARIANT(from.onward <= self->problem->most_onward && abs(from.along) <= MARGIN);
    return self->totals[from.onward] - from.along;
}

/* What read_cell() needs to recognise walls, and to negate cells when minimising. */
typedef struct {
    const void *cells;
    bool has_wall;
    total wall, flip; /* `flip` is -1 for the goal min, and otherwise 0 */
} cell_reader;

ALWAYS_INLINE cell_reader reader_of(const recurrence *problem) {
    total wall = (total)problem->wall;
    /* A wall value that `total` cannot hold exactly equals no cell, so such a wall is ignored. */
    return (cell_reader){problem->task.cells, problem->has_wall && (int64_t)wall == problem->wall,
                         wall, problem->task.goal == GRIDPATH_MIN ? -1 : 0};
}

#ifdef REAL_CELLS
enum { REAL = true };
#define FOR_CELL_TYPE(type, CASE) CASE(REAL_CELLS)

/* Returns whether the cell is a wall. Stores its value in `gain`, negated when minimising. */
ALWAYS_INLINE bool read_cell(gridpath_cell_type type, cell_reader from, size_t index, total *gain) {
    (void)type;
    total value = ((const total *)from.cells)[index];
    *gain = value * (2 * from.flip + 1);
    /* NOLINTNEXTLINE(misc-redundant-expression): it is true of NaNs and infinities */
    return (value - value != 0) | (from.has_wall & (value == from.wall));
}
#else
enum { REAL = false };
#define FOR_CELL_TYPE(type, CASE) ((type) == GRIDPATH_U8 ? CASE(GRIDPATH_U8) : CASE(GRIDPATH_I32))

ALWAYS_INLINE bool read_cell(gridpath_cell_type type, cell_reader from, size_t index, total *gain) {
    total value = (total)whole_value(type, from.cells, index);
    /* This negates the value if `flip` is -1, without a branch. */
    *gain = (value ^ from.flip) - from.flip;
    return from.has_wall & (value == from.wall);
}
#endif

ALWAYS_INLINE void load_gains_as(gridpath_cell_type type, bool has_wall, size_t step,
                                 const roller *self) {
    cell_reader reader = reader_of(self->problem);
    size_t origin = self->line * self->problem->line_step, end = self->reached;
    total *restrict gains = self->gains, gain = 0;
    reader.has_wall = REAL ? has_wall && reader.has_wall : has_wall;
    for (size_t at = self->first; at < end; at++)
        gains[at] = read_cell(type, reader, origin + at * step, &gain) ? CLOSED : gain;
}

ALWAYS_INLINE void load_gains_of(gridpath_cell_type type, const roller *self) {
    size_t step = self->problem->at_step;
    if (self->problem->has_wall)
        step == 1 ? load_gains_as(type, true, 1, self) : load_gains_as(type, true, step, self);
    else
        step == 1 ? load_gains_as(type, false, 1, self) : load_gains_as(type, false, step, self);
}

static void load_gains(const roller *self) {
#define LOAD_CASE(type) load_gains_of(type, self)
    FOR_CELL_TYPE(self->problem->task.type, LOAD_CASE);
}

/* The lower limit that a loop applies to each new total: none, CLOSED, or the total that an earlier
 * loop over other sources has stored. */
typedef enum { NO_FLOOR, FLOOR_CLOSED, FLOOR_OLD_TOTAL } floor_kind;

ALWAYS_INLINE void enter_loop(size_t count, floor_kind floor, const roller *self,
                              const total *const *from, size_t first, size_t step) {
    const total *gains = self->gains, *sources[SOURCES_PER_LOOP];
    total *restrict totals = self->totals[0];
    for (size_t i = 0; i < count; i++)
        sources[i] = from[i];
    for (size_t at = first, end = self->reached; at < end; at += step) {
        total best = sources[0][at];
        for (size_t i = 1; i < count; i++)
            best = greater(best, sources[i][at]);
        best += gains[at];
        totals[at] =
            floor == NO_FLOOR ? best : greater(best, floor == FLOOR_CLOSED ? CLOSED : totals[at]);
    }
}

/* Calls enter_loop(), which sets each total to the best of `count` predecessors plus the cell's
 * gain. This function and enter_from() pass arguments on as constants, so that the compiler
 * generates a specialised loop for each case. */
ALWAYS_INLINE void enter_counted(size_t count, floor_kind floor, const roller *self,
                                 const total *const *from, position_set part) {
    if (part.step > 1)
        enter_loop(count, floor, self, from, part.first, part.step);
    else if (floor == NO_FLOOR)
        enter_loop(count, NO_FLOOR, self, from, part.first, 1);
    else if (floor == FLOOR_CLOSED)
        enter_loop(count, FLOOR_CLOSED, self, from, part.first, 1);
    else
        enter_loop(count, FLOOR_OLD_TOTAL, self, from, part.first, 1);
}

static void enter_from(size_t count, floor_kind floor, const roller *self, const total *const *from,
                       position_set part) {
    count == 1   ? enter_counted(1, floor, self, from, part)
    : count == 2 ? enter_counted(2, floor, self, from, part)
    : count == 3 ? enter_counted(3, floor, self, from, part)
    : count == 4 ? enter_counted(4, floor, self, from, part)
                 : enter_counted(SOURCES_PER_LOOP, floor, self, from, part);
}

static size_t list_earlier_sources(const roller *self, const source_list *sources,
                                   const total **from) {
    size_t count = 0;
    for (size_t i = 0; i < sources->count; i++)
        if (sources->items[i].onward > 0)
            from[count++] = source_totals(self, sources->items[i]);
    return count;
}

static void enter_from_earlier_lines(const roller *self, position_set part) {
    const total *from[2 * GRIDPATH_MAX_MOVES];
    size_t count = list_earlier_sources(self, part.sources, from);
    for (size_t at = part.first; count == 0 && at < self->reached; at += part.step)
        self->totals[0][at] = CLOSED;
    floor_kind floor = REAL || self->problem->has_wall ? FLOOR_CLOSED : NO_FLOOR;
    for (size_t done = 0; done < count; done += SOURCES_PER_LOOP, floor = FLOOR_OLD_TOTAL)
        enter_from(min_size(count - done, SOURCES_PER_LOOP), floor, self, from + done, part);
}

/* Returns a mask in which bit k - 1 is set if some move goes k positions along the same line. */
static unsigned hops_of(const source_list *sources) {
    unsigned hops = 0;
    for (size_t i = 0; i < sources->count; i++)
        if (sources->items[i].onward == 0)
            hops |= 1U << (sources->items[i].along - 1);
    return hops;
}

/* Applies the moves that stay within a line. `even_hops` and `odd_hops` are masks from hops_of(),
 * for even and odd positions. Each total depends on the one before it, which is kept in a
 * register. */
ALWAYS_INLINE void hop_loop(const roller *self, unsigned even_hops, unsigned odd_hops) {
    total *totals = self->totals[0], previous = CLOSED;
    const total *gains = self->gains;
    for (size_t at = self->first, end = self->reached; at < end; at++) {
        unsigned hops = at % 2 ? odd_hops : even_hops;
        total best = totals[at];
        for (unsigned far = hops & ~1U; far; far &= far - 1)
            best = greater((totals + at)[-1 - __builtin_ctz(far)] + gains[at], best);
        totals[at] = previous = hops & 1 ? greater(previous + gains[at], best) : best;
    }
}

static void move_within_line(const roller *self) {
    unsigned even_hops = hops_of(sources_of(self->problem, (line_position){self->line, 0}));
    unsigned odd_hops = hops_of(sources_of(self->problem, (line_position){self->line, 1}));
    if (even_hops == 1 && odd_hops == 1)
        hop_loop(self, 1, 1);
    else if (even_hops || odd_hops)
        hop_loop(self, even_hops, odd_hops);
}

/* Computes a whole line in one loop, for rules such as "right or down, with walls". A cell's
 * predecessors must be the cell before it, and one or two cells on earlier lines. The loop has to
 * wait for the previous total anyway, and the CPU does the other work during that wait. */
ALWAYS_INLINE void chain_loop(gridpath_cell_type type, size_t count, const roller *self,
                              const total *const *from) {
    const recurrence *problem = self->problem;
    cell_reader reader = reader_of(problem);
    const total *first = from[0], *last = from[count - 1];
    total *totals = self->totals[0],
          previous = self->first < start_count(problem, self->line) ? 0 : CLOSED;
    size_t step = problem->at_step, index = self->line * problem->line_step + self->first * step;
    for (size_t at = self->first, end = self->reached; at < end; at++, index += step) {
        total gain = 0, earlier = greater(first[at], last[at]);
        bool is_wall = read_cell(type, reader, index, &gain);
        if (count > 1 && !REAL)
            KEEP_APART(earlier);
        totals[at] = previous = is_wall ? CLOSED : greater(previous, earlier) + gain;
    }
}

/* Computes the line with chain_loop() and returns true, or returns false if the moves do not suit
 * that loop. */
static bool compute_as_chain(const roller *self, const source_list *sources) {
    const total *from[2 * GRIDPATH_MAX_MOVES];
    size_t count = list_earlier_sources(self, sources, from);
    if (hops_of(sources) != 1 || count < 1 || count > 2 ||
        start_count(self->problem, self->line) > 1)
        return false;
#define CHAIN_CASE(type)                                                                           \
    (count == 1 ? chain_loop(type, 1, self, from) : chain_loop(type, 2, self, from))
    FOR_CELL_TYPE(self->problem->task.type, CHAIN_CASE);
    return true;
}

/* One round of finding each cell's best predecessor. Sets `choices[at]` to `choice` wherever the
 * predecessor with that index beats all earlier ones. `is_second` marks the first round, which
 * compares with predecessor 0 alone. With `keeps_best`, the best total so far is saved for the next
 * round. It overwrites self->gains, which is no longer needed. */
ALWAYS_INLINE void choose_loop(bool is_second, bool keeps_best, const roller *self,
                               position_set part, size_t choice, uint8_t *restrict choices) {
    total *best = self->gains;
    const total *leader = is_second ? source_totals(self, part.sources->items[0]) : best;
    const total *rival = source_totals(self, part.sources->items[choice]);
    for (size_t at = part.first, end = self->reached; at < end; at += part.step) {
        total leading = leader[at], offered = rival[at];
        uint8_t wins = offered > leading ? UINT8_MAX : 0;
        choices[at] = (uint8_t)(((uint8_t)choice & wins) | (is_second ? 0 : choices[at] & ~wins));
        if (keeps_best)
            best[at] = greater(offered, leading);
    }
}

/* Records for each cell which predecessor has the best total (the first, on a tie), or STARTS_HERE
 * if starting there is as good. Predecessors are compared before the cell's value is added, since
 * rounding could make unequal totals equal. */
static void record_choices(const roller *self, position_set part, uint8_t *choices) {
    size_t count = part.sources->count,
           starts = min_size(start_count(self->problem, self->line), self->reached);
    position_set all = {part.sources, self->first, 1};
    /* Predecessor 0 is compared with predecessor 1, or with itself if there is no other. */
    size_t second = count > 1;
    if (count > 0 && part.step > 1)
        choose_loop(true, true, self, part, second, choices);
    else if (count > 2 || (count > 0 && starts))
        choose_loop(true, true, self, all, second, choices);
    else if (count > 0)
        choose_loop(true, false, self, all, second, choices);
    for (size_t i = 2; i < count; i++)
        part.step > 1 ? choose_loop(false, true, self, part, i, choices)
                      : choose_loop(false, true, self, all, i, choices);
    for (size_t at = part.first; at < starts; at += part.step)
        if (count == 0 || self->gains[at] <= 0)
            choices[at] = STARTS_HERE;
}

static void compute_line(const roller *self, uint8_t *choices) {
    const recurrence *problem = self->problem;
    total *totals = self->totals[0];
    size_t starts = min_size(start_count(problem, self->line), self->reached);
    /* When lines are columns, even and odd rows alternate along a line, and may have different
     * moves. */
    size_t step = problem->transposed && problem->rows_differ ? 2 : 1;
    position_set parts[2];
    for (size_t i = 0, at = self->first; i < step; i++, at++)
        parts[i] = (position_set){sources_of(problem, (line_position){self->line, at}), at, step};

    if (step > 1 || !problem->moves_within_lines || !compute_as_chain(self, parts[0].sources)) {
        load_gains(self);
        for (size_t i = 0; i < step; i++)
            enter_from_earlier_lines(self, parts[i]);
        for (size_t at = self->first; at < starts; at++)
            totals[at] = greater(totals[at], self->gains[at]);
        if (problem->moves_within_lines)
            move_within_line(self);
    }

    for (size_t i = 0; choices && i < step; i++)
        record_choices(self, parts[i], choices);
}

/* Prepares to compute `line`, reusing the oldest line's array of totals. Positions from `reached`
 * on already hold CLOSED, because `reached` never shrinks. Paths may be limited to a diagonal band,
 * which moves along with each line. Positions that it has left behind must be reset to CLOSED. */
static void begin_line(roller *self, size_t line) {
    const recurrence *problem = self->problem;
    total *oldest = self->totals[problem->most_onward];
    for (int back = GRIDPATH_MAX_REACH; back > 0; back--)
        self->totals[back] = self->totals[back - 1];
    self->totals[0] = oldest;
    self->line = line;
    self->reached = problem->moves_within_lines || problem->start == ONE_LINE
                        ? problem->width
                        : min_size(problem->width, 1 + line * (size_t)problem->most_along);
    self->reached = min_size(self->reached, open_end(problem->band, line, problem->width));
    self->first = first_open(problem->band, line);
    for (size_t at = self->first - min_size(self->first, (size_t)problem->most_onward + 1);
         at < self->first; at++)
        oldest[at] = CLOSED;
}

gridpath_status ROLL(const recurrence *problem, uint8_t *choices, gridpath_answer *answer,
                     line_position *end) {
    size_t width = problem->width, pitch = round_up(width, MARGIN) + MARGIN;
    size_t kept_lines = (size_t)problem->most_onward + 1, entries = MARGIN + kept_lines * pitch;
    total *memory = malloc((entries + width) * sizeof *memory);
    if (!memory)
        return GRIDPATH_NO_MEMORY;
    for (size_t i = 0; i < entries; i++)
        memory[i] = CLOSED;
    roller self = {.problem = problem, .gains = memory + entries};
    for (size_t back = 0; back < kept_lines; back++)
        self.totals[back] = memory + MARGIN + back * pitch;

    total greatest = CLOSED / 2;
    for (size_t line = 0; line < problem->lines; line++) {
        if (is_interrupted(line, 1, problem->line_work)) {
            free(memory);
            return INTERRUPTED;
        }
        begin_line(&self, line);
        fetch_line(problem, line);
        compute_line(&self, choices ? choices + choices_origin(problem, line) : NULL);
        for (size_t at = width - end_count(problem, line); at < width; at++)
            if (self.totals[0][at] > greatest) {
                greatest = self.totals[0][at];
                *end = (line_position){line, at};
            }
    }
    free(memory);
    if (greatest == CLOSED / 2)
        return GRIDPATH_NO_PATH;
    if (isinf((double)greatest))
        return GRIDPATH_INVALID;
    total best = problem->task.goal == GRIDPATH_MIN ? -greatest : greatest;
    if (REAL)
        answer->real_total = (double)best + 0.0; /* adding zero turns -0 into +0 */
    else
        answer->total = (int64_t)best;
    return GRIDPATH_OK;
}
