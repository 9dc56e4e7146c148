/* Simplifies the cell values of a failing input, keeping each change only if it still fails. */
#include "passes.h"

#include "reshape.h"

#include <float.h>
#include <stdlib.h>

static bool run_holds_only(const grid *cells, size_t first, size_t count, int32_t value,
                           int32_t other) {
    for (size_t i = first; i < first + count; i++)
        if (cell_at(cells, i) != value && cell_at(cells, i) != other)
            return false;
    return true;
}

void set_runs(shrinker *self, size_t which, int32_t value, int32_t settled, size_t max_runs) {
    size_t cells = value_count(grid_at(self, which));
    for (size_t run = cells; run > 0 && cells / run <= max_runs; run = (run + 1) / 2) {
        for (size_t first = 0; first < cells && has_time(self); first += run) {
            size_t count = smaller(run, cells - first);
            if (!run_holds_only(grid_at(self, which), first, count, value, settled))
                adopt_grid(self, which, with_cells_set(grid_at(self, which), first, count, value));
        }
        if (run == 1)
            break;
    }
}

/* Returns a cell as a whole number, clamped to the values that the tested code accepts. The value
 * that marks a wall (a blocked cell) may lie outside them. */
static int64_t whole_cell(const shrinker *self, size_t which, size_t index) {
    double cell = cell_at(grid_at(self, which), index);
    return clamp_value(range_around(cell, cell).low, self->tested->domain.values);
}

static bool adopt_cell(shrinker *self, size_t which, size_t index, double value) {
    const grid *cells = grid_at(self, which);
    value_range allowed = self->tested->domain.values;
    return value >= allowed.low && value <= allowed.high &&
           adopt_grid(self, which, with_cells_set(cells, index, 1, value));
}

/* Replaces each floating-point cell with the simplest value on which the kernel still fails: a
 * small whole number, a plain fraction such as 0.5, or the cell rounded to a few digits. */
static void round_cells(shrinker *self, size_t which) {
    static const double fractions[] = {0.5, 0.25, 0.1, 0.01, 0.001};
    gridpath_cell_type type = grid_at(self, which)->type;
    for (size_t i = 0; i < value_count(grid_at(self, which)); i++) {
        double cell = cell_at(grid_at(self, which), i), whole = round(cell) + 0.0;
        bool is_round = !isfinite(cell) || (fabs(whole) < 1000 &&
                                            (cell == whole || adopt_cell(self, which, i, whole)));
        for (size_t k = 0; !is_round && k < COUNT_OF(fractions); k++) {
            double plain = rounded_to(type, copysign(fractions[k], cell));
            is_round = cell == plain || adopt_cell(self, which, i, plain);
        }
        for (int digits = 0; !is_round && digits < DBL_DIG && has_time(self); digits++) {
            char text[32];
            snprintf(text, sizeof text, "%.*e", digits, cell);
            double shorter = rounded_to(type, strtod(text, NULL));
            is_round = shorter == cell || adopt_cell(self, which, i, shorter);
        }
    }
}

/* Tries scaling tiny or huge cells to single digits. Scaling by a power of two does not change how
 * sums round, so the failure usually survives. */
static void rescale_cells(shrinker *self, size_t which) {
    const grid *cells = grid_at(self, which);
    double largest = 0;
    for (size_t i = 0; i < value_count(cells); i++)
        largest = isfinite(cell_at(cells, i)) ? fmax(largest, fabs(cell_at(cells, i))) : largest;
    int exponent = 0;
    frexp(largest, &exponent);
    grid scaled = grid_copy(cells, cells->type);
    for (size_t i = 0; i < value_count(cells); i++)
        set_cell(&scaled, i, ldexp(cell_at(cells, i), 3 - exponent));
    if ((largest < 1 || largest > 100) && largest > 0 && domain_has(&self->tested->domain, &scaled))
        adopt_grid(self, which, scaled);
    else
        grid_free(&scaled);
}

void simplify_cells(shrinker *self, size_t which) {
    enum { MAX_RUNS = 1024, MAX_BISECTED_CELLS = 64 };
    value_range values = self->tested->domain.values;
    const bool is_text = self->tested->domain.symbols.form != SYMBOLS_NUMBERS;
    int32_t zero =
        clamp_value(is_text && !self->tested->domain.symbols.alphabet[0] ? 'a' : 0, values);
    double wall = 0;
    /* If the simplest value marks a wall (a blocked cell), aim for the next value up. */
    if (domain_wall(&self->tested->domain, &wall) && wall == zero)
        zero = clamp_value(zero + 1LL, values);
    set_runs(self, which, zero, zero, MAX_RUNS);
    size_t cells = value_count(grid_at(self, which));
    if (cells > MAX_BISECTED_CELLS)
        return;
    set_runs(self, which, clamp_value(is_text ? zero + 1LL : 1, values), zero, MAX_RUNS);
    if (is_real(self->tested->domain.type)) {
        rescale_cells(self, which);
        round_cells(self, which);
    }
    for (size_t i = 0; i < cells; i++) {
        for (int64_t passes = zero; has_time(self);) {
            int64_t middle = passes + (whole_cell(self, which, i) - passes) / 2;
            if (middle == passes)
                break;
            if (!adopt_grid(self, which,
                            with_cells_set(grid_at(self, which), i, 1, (int32_t)middle)))
                passes = middle;
        }
    }
    if (is_real(self->tested->domain.type))
        round_cells(self, which);
}

static bool has_cell(const grid *cells, int32_t value) {
    for (size_t i = 0; i < value_count(cells); i++)
        if (cell_at(cells, i) == value)
            return true;
    return false;
}

void remove_ties(shrinker *self, size_t which) {
    enum { MOST_CELLS = 24, ATTEMPTS = 64 };
    const grid *cells = grid_at(self, which);
    value_range allowed = self->tested->domain.values,
                present = counted_values(&self->tested->domain, cells);
    size_t count = value_count(cells);
    if (count > MOST_CELLS || parts_of(cells).count > 1 || smaller(cells->rows, cells->cols) == 1 ||
        present.low == present.high || self->tested->domain.problem.rules.has_wall)
        return;
    bool is_distinct = false;
    for (size_t attempt = 0; attempt < ATTEMPTS && !is_distinct; attempt++) {
        int64_t scale = (int64_t)(count << attempt / 4 % 3);
        size_t ranks[MOST_CELLS];
        random_order(&self->random, ranks, count);
        /* `ranks` is added to the cells to break ties. In two attempts of every four, make it
         * descending or ascending, like the usual tie-breaking rules, instead of random. */
        for (size_t i = 0; attempt % 4 < 2 && i < count; i++)
            ranks[i] = attempt % 2 ? i : count - 1 - i;
        grid spread = with_ties_broken(cells, attempt < ATTEMPTS / 2 ? scale : 0, ranks, allowed);
        is_distinct = spread.cells && adopt_grid(self, which, spread);
    }
    /* Lower each cell to the smallest unused value on which the failure remains. */
    int32_t zero = clamp_value(0, allowed);
    for (bool gained = is_distinct; gained && has_time(self);) {
        gained = false;
        for (size_t i = 0; i < count; i++)
            for (int32_t value = zero, tried = 0;
                 value < cell_at(grid_at(self, which), i) && tried < 8; value++)
                if (!has_cell(grid_at(self, which), value)) {
                    tried++;
                    gained |=
                        adopt_grid(self, which, with_cells_set(grid_at(self, which), i, 1, value));
                }
    }
}
