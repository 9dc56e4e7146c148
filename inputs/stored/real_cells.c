/* Turns a pattern of integers into floating-point cells. Each integer is multiplied by a "unit",
 * which is a power of two. A real_plan holds the unit and the pattern for one grid. */
#include "real_cells.h"

#include <float.h>
#include <math.h>

static real_kind choose_kind(const task_domain *domain, const grid_spec *spec, rng *random) {
    static const real_kind kinds[] = {
        REALS_WHOLE,     REALS_WHOLE,     REALS_WHOLE,     REALS_FRACTIONS,
        REALS_FRACTIONS, REALS_FRACTIONS, REALS_FINEST,    REALS_FINEST,
        REALS_FINEST,    REALS_NEAR_TIES, REALS_NEAR_TIES, REALS_TINY,
        REALS_UNIFORM,   REALS_UNIFORM,   REALS_TENTHS,    REALS_MIXED};
    if (spec->dressing == DRESSING_USUAL)
        return spec->pattern == PATTERN_RANDOM ? REALS_UNIFORM : REALS_WHOLE;
    if (domain->is_bit_exact && random_below(random, 8) == 0)
        return REALS_EXTREME;
    return RANDOM_ITEM(random, kinds);
}

/* Sets the plan's unit to 2^exponent, and chooses the range of the pattern's integers. Each integer
 * must lie in -most..most, and must lie within `plan->values` once multiplied by the unit. Returns
 * false, changing nothing, if that leaves too few integers. */
static bool take_units(real_plan *plan, int exponent, double most) {
    double low = fmax(ceil(ldexp(plan->values.low, -exponent)), -most);
    double high = fmin(floor(ldexp(plan->values.high, -exponent)), most);
    if (low > high || (low == high && plan->values.low < plan->values.high))
        return false;
    plan->exponent = exponent;
    plan->units.values = (value_range){(int32_t)low, (int32_t)high};
    return true;
}

real_plan plan_reals(const task_domain *domain, const grid_spec *spec) {
    rng random = {spec->seed ^ 0x5eed};
    real_plan plan = {choose_kind(domain, spec, &random), spec->values, *spec, 0};
    if (spec->dressing == DRESSING_USUAL && plan.kind == REALS_WHOLE)
        return plan;
    /* `most` is the largest cell, in units, for which the sum along the longest path is still
     * exact. */
    double most = floor(ldexp(1, precision_bits(domain->type)) /
                        (double)longest_path(&domain->problem, spec->size));
    most = plan.kind >= REALS_UNIFORM ? INT32_MAX : fmin(fmax(most, 1), INT32_MAX);
    int finest = 0;
    frexp(fmax(fmax(fabs((double)spec->values.low), fabs((double)spec->values.high)), 1) / most,
          &finest);
    int wanted = plan.kind == REALS_WHOLE       ? 0
                 : plan.kind == REALS_FRACTIONS ? -random_between(&random, 1, 4)
                 : plan.kind == REALS_TINY      ? -random_between(&random, 30, 70)
                                                : finest;
    if (!take_units(&plan, wanted, plan.kind == REALS_TINY ? fmin(most, 100) : most))
        take_units(&plan, finest, most);
    value_range *units = &plan.units.values;
    if (plan.kind == REALS_NEAR_TIES)
        units->low = clamp_value((int64_t)units->high - 3, *units);
    return plan;
}

static double extreme_cell(gridpath_cell_type type, double cell, uint64_t choice, rng *random) {
    bool is_single = precision_bits(type) == FLT_MANT_DIG;
    const double odd[] = {NAN, INFINITY, -INFINITY, -0.0};
    switch (choice % 4) {
    case 0:
        return ldexp(cell, (is_single ? FLT_MIN_EXP : DBL_MIN_EXP) - 36);
    case 1:
        return ldexp(cell, (is_single ? FLT_MAX_EXP : DBL_MAX_EXP) - 33);
    case 2:
        return random_below(random, 2) ? -0.0 : 0.0;
    default:
        return random_below(random, 1 + (choice >> 2) % 3000) == 0 ? RANDOM_ITEM(random, odd)
                                                                   : cell;
    }
}

grid real_grid(const task_domain *domain, const real_plan *plan, const grid *units) {
    grid cells = grid_like(units, shape_of(units), domain->type);
    rng random = {plan->units.seed};
    const uint64_t choice = random_bits(&random);
    const double unit = ldexp(1, plan->exponent), low = plan->values.low, high = plan->values.high;
    for (size_t i = 0; i < cell_count(&cells); i++) {
        double cell = cell_at(units, i) * unit;
        if (plan->kind == REALS_UNIFORM) /* so that a double's last bits are random too */
            cell += unit * random_fraction(&random);
        else if (plan->kind == REALS_TENTHS)
            cell = round(cell * 10) / 10;
        else if (plan->kind == REALS_MIXED)
            cell /= (double)((uint64_t)1 << random_below(&random, 40));
        cell = cell < low ? low : cell > high ? high : cell + 0.0;
        set_cell(&cells, i,
                 plan->kind == REALS_EXTREME ? extreme_cell(domain->type, cell, choice, &random)
                                             : cell);
    }
    return cells;
}
