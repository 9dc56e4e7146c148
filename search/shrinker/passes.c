/* The shrinker's main loop, which makes a failing input smaller while it still fails.
 *
 * Removing rows and columns is not enough. For example, a large random grid may overflow only while
 * most of it remains, although one short row of high values would overflow too. So the shrinker
 * also tries new grids of smaller shapes, and raises values so that more rows can go.
 *
 * Some inputs have a band, which keeps paths within some radius of the diagonal. */
#include "passes.h"

#include "reshape.h"

#include <stdlib.h>

static void drop_calls(shrinker *self) {
    for (size_t chunk = (self->best->count + 1) / 2; chunk > 0;
         chunk = chunk > 1 ? (chunk + 1) / 2 : 0) {
        for (size_t first = 0;
             first < self->best->count && chunk < self->best->count && has_time(self);) {
            trial candidate = {0};
            for (size_t i = 0; i < self->best->count; i++)
                if (i < first || i >= first + chunk)
                    append_copy(&candidate, &self->best->items[i], grid_at(self, i)->type);
            first += adopt(self, candidate) ? 0 : chunk;
        }
    }
}

/* Tries removing blocks of rows or columns, from long blocks down to single lines. For each length
 * it tries at most `max_runs` evenly spaced positions, to stay quick on large grids. */
static void drop_lines(shrinker *self, size_t which, size_t max_runs) {
    size_t longest = 1;
    for (axis along = 0; along < AXIS_COUNT; along++)
        longest = larger(longest, extent(&self->tested->domain, grid_at(self, which), along));
    for (size_t chunk = (size_t)1 << (63 - __builtin_clzll(longest)); chunk > 0; chunk /= 2) {
        for (axis along = 0; along < AXIS_COUNT; along++) {
            for (size_t run = 0; run < max_runs && has_time(self);) {
                size_t lines = extent(&self->tested->domain, grid_at(self, which), along);
                size_t spread = smaller(max_runs, (lines + chunk - 1) / chunk);
                if (chunk + least_extent(&self->tested->domain, along) > lines || run >= spread)
                    break;
                size_t first = (lines - chunk) * (spread - 1 - run) / larger(spread - 1, 1);
                run += !adopt_grid(self, which,
                                   without_lines(grid_at(self, which), along, first, chunk));
            }
        }
    }
}

static bool adopt_band(shrinker *self, size_t which, grid_band band) {
    const grid *old = grid_at(self, which);
    /* Skip a band that is too narrow to be valid for this grid, since `adopt` would widen it. */
    if (!same_band(domain_fit_band(&self->tested->domain, shape_of(old), band), band))
        return false;
    grid cells = grid_copy(old, old->type);
    cells.band = band;
    return adopt_grid(self, which, cells);
}

/* Tries narrowing the band by one while also removing a row or column. A fault at the band's edge
 * may survive only if both shrink together. */
static bool narrow_band_with_sides(shrinker *self, size_t which) {
    const grid *old = grid_at(self, which);
    for (axis along = 0; along < AXIS_COUNT; along++) {
        size_t lines = extent(&self->tested->domain, old, along);
        for (size_t halves = 0; halves <= 2 && lines > 1 && has_time(self); halves++) {
            grid cells = without_lines(old, along, (lines - 1) * halves / 2, 1);
            cells.band = band_of_radius(old->band.radius - 1);
            if (adopt_grid(self, which, cells))
                return true;
        }
    }
    return false;
}

/* First tries the input with no band. Then tries radii smaller than the current one, starting from
 * 0, and last a smaller radius together with a smaller grid. Returns whether the band changed. */
static bool narrow_band(shrinker *self, size_t which) {
    enum { EVERY_RADIUS_TO = 16 };
    const grid_band old = grid_at(self, which)->band;
    if (!varies_band(&self->tested->domain) || !old.is_set)
        return false;
    if (adopt_band(self, which, NO_BAND))
        return true;
    for (size_t radius = 0; radius < old.radius && has_time(self);
         radius += 1 + radius / EVERY_RADIUS_TO)
        if (adopt_band(self, which, band_of_radius(radius)))
            return true;
    return old.radius > 0 && narrow_band_with_sides(self, which);
}

/* Returns a new grid of shape `size`. `attempt` selects the contents: the first attempts give plain
 * patterns and corners of `old`, which are the most likely to fail, and later ones are random. */
static grid fresh_grid(shrinker *self, const grid *old, shape size, size_t attempt) {
    static const pattern likely[] = {PATTERN_CONSTANT, PATTERN_LOWEST, PATTERN_RANDOM, PATTERN_ROW,
                                     PATTERN_COLUMN};
    const task_domain *domain = &self->tested->domain;
    grid_spec spec = random_spec(&self->random, size, domain->values);
    if ((attempt == 1 || attempt == 2) && cell_count(old) > 0)
        return cropped(old, size, attempt == 2);
    size_t index = attempt - smaller(attempt, 2);
    if (index < COUNT_OF(likely))
        spec = (grid_spec){size, likely[index], domain->values, spec.seed,
                           .dressing = DRESSING_BY_SEED};
    /* The old band may cover all of a smaller grid, so every other attempt picks a random band. */
    spec.band = varies_band(domain) && old->band.is_set && attempt % 2
                    ? random_band(&self->random, size)
                    : old->band;
    spec.frames = old->frames;
    spec.params = old->params;
    grid fresh = domain_grid(domain, &spec);
    aim_at_total(self->tested->oracle, domain, &fresh);
    return fresh;
}

/* Tries the failing input with the grid of call `which` replaced by a new grid of shape `size`.
 * With EVERY_CALL it replaces every call's grid, since some faults need calls of equal shapes. */
#define EVERY_CALL SIZE_MAX
static bool adopt_shape(shrinker *self, size_t which, shape size, size_t attempt) {
    trial candidate = trial_copy(self->best);
    for (size_t i = 0; i < candidate.count; i++) {
        if (which == i || which == EVERY_CALL) {
            grid_free(&candidate.items[i].cells);
            candidate.items[i].cells = fresh_grid(self, grid_at(self, i), size, attempt);
        }
    }
    return adopt(self, candidate);
}

/* Tries newly generated grids of smaller shapes. Each attempt goes through the shapes from the
 * smallest up, and stops when they are no smaller than the best failing grid. */
static void search_afresh(shrinker *self, size_t which) {
    enum { ATTEMPTS = 48, CELLS_PER_SHAPE = 1 << 16 };
    size_t measured = which == EVERY_CALL ? 0 : which;
    shape_list shapes = smaller_shapes(&self->tested->domain, shape_of(grid_at(self, measured)));
    for (size_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        for (size_t i = 0; i < shapes.count && has_time(self); i++) {
            size_t cells = area(shapes.items[i]);
            if (cells >= cell_count(grid_at(self, measured)) ||
                (attempt > 6 && attempt * cells > CELLS_PER_SHAPE))
                break;
            adopt_shape(self, which, shapes.items[i], attempt);
        }
    }
    free(shapes.items);
}

static void make_smaller(shrinker *self, size_t which, bool search) {
    value_range values = self->tested->domain.values;
    begin_pass(self, 0.3);
    drop_lines(self, which, 2);
    if (search) {
        int32_t odd = greatest_odd(values);
        const grid *cells = grid_at(self, which);
        begin_pass(self, 0.3);
        if (odd != values.high &&
            adopt_grid(self, which, with_cells_set(cells, 0, value_count(cells), odd)))
            drop_lines(self, which, 2);
        begin_pass(self, 0.4);
        search_afresh(self, which);
    }
    begin_pass(self, 0.4);
    drop_lines(self, which, 64);
    for (int side = 0; search && side < 1 + (values.low < 0); side++) {
        int32_t extreme = side == 0 ? values.high : values.low;
        begin_pass(self, 0.3);
        set_runs(self, which, extreme, extreme, 32);
        drop_lines(self, which, 16);
    }
}

static void simplify_layout(shrinker *self, size_t which) {
    for (int step = 0; step < 4 && self->tested->kernel; step++) {
        grid_layout old = self->best->items[which].layout, plain = old;
        plain.gap = step == 0 ? 0 : step == 1 ? old.gap > 0 : old.gap;
        plain.offset = step == 2 ? 0 : old.offset;
        plain.guard_before = step == 3 ? false : old.guard_before;
        if (plain.gap == old.gap && plain.offset == old.offset &&
            plain.guard_before == old.guard_before)
            continue;
        trial candidate = trial_copy(self->best);
        candidate.items[which].layout = plain;
        adopt(self, candidate);
    }
}

static bool adopt_batch(shrinker *self, size_t which, batch_layout batch) {
    if (memcmp(&batch, &self->best->items[which].layout.batch, sizeof batch) == 0)
        return true;
    trial candidate = trial_copy(self->best);
    candidate.items[which].layout.batch = batch;
    return adopt(self, candidate);
}

/* Simplifies the batch: the set of grids, including the failing one, that some kernels take in a
 * single call. It tries the failing grid alone, then alone with unused rows or columns as padding,
 * then with one other grid, and last the original batch without padding. */
static void simplify_batch(shrinker *self, size_t which) {
    enum { SEEDS = 8 };
    const batch_layout old = self->best->items[which].layout.batch;
    const batch_layout simple[] = {{0},
                                   {.spare_rows = 1, .seed = old.seed},
                                   {.spare_cols = 1, .seed = old.seed},
                                   {.spare_rows = 1, .spare_cols = 1, .seed = old.seed}};
    for (size_t i = 0; i < COUNT_OF(simple); i++)
        if (adopt_batch(self, which, simple[i]))
            return;
    for (uint32_t i = 0; i < 2 * SEEDS && old.others > 0; i++)
        if (adopt_batch(self, which, (batch_layout){1, i % 2, .seed = i / 2}))
            return;
    adopt_batch(self, which, (batch_layout){old.others, old.place, .seed = old.seed});
}

static bool adopt_param(shrinker *self, size_t which, const param *changed, double value) {
    grid cells = grid_copy(grid_at(self, which), grid_at(self, which)->type);
    set_param(&cells.params, changed->key, value);
    return adopt_grid(self, which, cells);
}

/* Moves each parameter toward its usual value, and rounds a floating-point value to few digits. */
static void simplify_params(shrinker *self, size_t which) {
    enum { MOST_HALVINGS = 32 };
    const param_list *params = &self->tested->domain.params;
    for (const param *each = params->items; each < params->items + params->count; each++) {
        double passes = each->usual, fails = param_value(each, &grid_at(self, which)->params);
        if (fails == passes || adopt_param(self, which, each, passes))
            continue;
        for (int i = 0; i < MOST_HALVINGS; i++) {
            const double middle = passes + trunc((fails - passes) / 2);
            if (middle == passes)
                break;
            *(adopt_param(self, which, each, middle) ? &fails : &passes) = middle;
        }
        for (int scale = 1; !each->is_whole && scale <= 1000; scale *= 10)
            if (adopt_param(self, which, each, round(fails * scale) / scale))
                break;
    }
}

/* Tries removing rows and columns, and moves a parameter by as much as the right total changes.
 * This is done for each parameter that is close to that total, such as a cutoff for giving up
 * early. With a fixed cutoff, a fault at the cutoff would disappear as soon as the total
 * changed. */
static void drop_lines_with_cutoffs(shrinker *self, size_t which) {
    const task_domain *domain = &self->tested->domain;
    for (size_t i = 0; i < domain->params.count; i++) {
        const param *each = &domain->params.items[i];
        const double value = param_value(each, &grid_at(self, which)->params);
        if (each->least == each->greatest)
            continue;
        const expected right =
            ask_without_limit(self->tested->oracle, domain, grid_at(self, which), each);
        self->distance = value - as_real(domain->type, right.total);
        self->follower = each;
        if (is_answered(right) && fabs(self->distance) <= fmax(1, 1e-3 * fabs(value)))
            drop_lines(self, which, 16);
        self->follower = NULL;
    }
}

void shrink_for(shrinker *self, double seconds, bool search) {
    self->deadline = work_seconds_now() + seconds;
    for (bool gained = true; gained;) {
        size_t before = trial_work(self->best);
        begin_pass(self, 0.5);
        drop_calls(self);
        begin_pass(self, 0.2);
        for (size_t which = self->best->count; which-- > 0;)
            simplify_batch(self, which);
        if (search && self->best->count > 1)
            search_afresh(self, EVERY_CALL);
        for (size_t which = self->best->count; which-- > 0;)
            make_smaller(self, which, search);
        gained = trial_work(self->best) < before;
        begin_pass(self, 0.3);
        for (size_t which = self->best->count; which-- > 0;)
            gained |= narrow_band(self, which);
    }
    begin_pass(self, 1);
    for (size_t which = self->best->count; which-- > 0;) {
        simplify_layout(self, which);
        drop_lines_with_cutoffs(self, which);
        simplify_params(self, which);
        simplify_cells(self, which);
    }
    /* With simpler cells, more rows and columns may be removable. */
    for (size_t which = self->best->count; which-- > 0;) {
        do
            drop_lines(self, which, 64);
        while (narrow_band(self, which));
        simplify_params(self, which);
    }
    if (self->outcome->kind == FAULT_WRONG_TOTAL || self->outcome->kind == FAULT_WA)
        remove_ties(self, self->best->count - 1);
}
