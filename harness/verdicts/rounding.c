/* Computes bounds on floating-point rounding error, as derived in docs/internals/rounding.md. */
#include "rounding.h"

#include "reference.h"

#include <float.h>
#include <limits.h>
#include <math.h>

typedef struct {
    /* The maximum and the sum of |cell|, over the cells that are inside the band and are not
     * walls. */
    double largest, sum;
    int lowest_bit; /* each of those cells is a multiple of 2 to this power */
} magnitudes;

static int lowest_bit_of(double cell) {
    uint64_t bits = 0;
    memcpy(&bits, &cell, sizeof bits);
    const int fraction_bits = DBL_MANT_DIG - 1,
              exponent = (int)(bits >> fraction_bits & 0x7ff) - 1023;
    return exponent - fraction_bits + __builtin_ctzll(bits | (uint64_t)1 << fraction_bits);
}

static bool is_wall(const task_domain *domain, double cell) {
    return !isfinite(cell) || is_rules_wall(&domain->problem, cell);
}

static magnitudes stored_magnitudes(const task_domain *domain, const grid *cells) {
    magnitudes all = {0, 0, INT_MAX / 2};
    for (size_t i = 0; i < cell_count(cells); i++) {
        double cell = cell_at(cells, i);
        if (cell == 0 || is_wall(domain, cell) || is_closed(cells, i))
            continue;
        int bit = lowest_bit_of(cell);
        all = (magnitudes){fabs(cell) > all.largest ? fabs(cell) : all.largest,
                           all.sum + fabs(cell), bit < all.lowest_bit ? bit : all.lowest_bit};
    }
    return all;
}

static magnitudes magnitudes_of(const task_domain *domain, const grid *cells) {
    const grid values = stored_values(cells);
    if (kind_of(cells)->adds_values)
        return stored_magnitudes(domain, &values);
    grid computed = computed_cells(cells);
    magnitudes all = stored_magnitudes(domain, &computed);
    grid_free(&computed);
    return all;
}

/* Returns the best total after adding share * |cell| to every cell. */
static double best_if_moved(const task_domain *domain, const grid *cells, double share) {
    grid moved = grid_like(cells, shape_of(cells), GRIDPATH_F64);
    const double wall = losing_infinity(domain->goal);
    for (size_t i = 0; i < cell_count(cells); i++) {
        double cell = cell_at(cells, i);
        set_cell(&moved, i, is_wall(domain, cell) ? wall : cell + share * fabs(cell));
    }
    ruled_task posed = domain_task(domain, &moved);
    gridpath_rules rules = without_wall(&posed.rules);
    gridpath_answer best = {0};
    bool is_bounded = reference_best(&posed.task, &rules, &best) == GRIDPATH_OK;
    grid_free(&moved);
    return is_bounded ? best.real_total : INFINITY;
}

double tolerance_scale(const task_domain *domain, const grid *cells, double right) {
    return fmax(isinf(right) ? 0 : fabs(right), magnitudes_of(domain, cells).largest);
}

/* Bounds the relative error after this many roundings in `type`. The DBL_MANT_DIG term covers the
 * rounding in the reference, which adds in double. */
static double gamma_of(double roundings, gridpath_cell_type type) {
    return expm1(roundings * (ldexp(1, -precision_bits(type)) + 2 * ldexp(1, -DBL_MANT_DIG)));
}

/* Bounds the part of a path's rounding error that does not depend on the size of its cells. The
 * bound is doubled, because the kernel and the reference round the cells differently: the kernel's
 * cells choose the path, and the reference's cells score it. */
static double absolute_error(cell_rounding each, double length, gridpath_cell_type type) {
    return 4 * length * gamma_of(each.absolute_roundings, type);
}

tolerance tolerance_of_sums(const task_domain *domain, const grid *cells, double right) {
    const double length = (double)longest_path(&domain->problem, shape_of(cells));
    const cell_rounding more = kind_of(cells)->rounding(cells);
    const double gamma = gamma_of(length + more.roundings, cells->type);
    /* Here the cells are distances computed from two series. They are never negative, so the sum of
     * their magnitudes is the total itself. The factor 2 is because both the kernel and the
     * reference round. */
    if (!kind_of(cells)->stores_cells)
        return (tolerance){
            isinf(right) ? 0 : 2 * gamma * fabs(right) + absolute_error(more, length, cells->type),
            2 * gamma};
    const magnitudes all = magnitudes_of(domain, cells);
    if (fmin(length * all.largest, all.sum) <=
        ldexp(1, all.lowest_bit + precision_bits(cells->type)))
        return (tolerance){0, 0};
    return (tolerance){fmax(fabs(best_if_moved(domain, cells, gamma) - right),
                            fabs(best_if_moved(domain, cells, -gamma) - right)),
                       2 * gamma};
}

unknown_rounding rounding_of_unknown(const task_domain *domain, const grid *cells, double right,
                                     gridpath_cell_type type) {
    /* Allow a few extra roundings, since the recurrence may also divide or take a root. */
    enum { OTHER_STEPS = 4 };
    const double length = (double)(cells->rows + cells->cols + OTHER_STEPS);
    const cell_rounding more = kind_of(cells)->rounding(cells);
    const double absolute = absolute_error(more, length, type);
    const double gamma = gamma_of(length + more.roundings, type);
    const magnitudes all = magnitudes_of(domain, cells);
    const double largest_sum = fmax(fmin(length * all.largest, all.sum), fabs(right));
    if (isinf(right) || (!is_real(cells->type) && largest_sum < ldexp(1, precision_bits(type))))
        return (unknown_rounding){0};
    return (unknown_rounding){.gamma = gamma,
                              .least = 2 * gamma * fmax(fabs(right), all.largest) + absolute,
                              .most = 2 * gamma * largest_sum + absolute,
                              .largest_cell = all.largest};
}

grid with_values_shrunk(const task_domain *domain, const grid *cells, int sign, double share) {
    grid shrunk = grid_copy(cells, cells->type);
    for (size_t i = 0; i < value_count(cells); i++) {
        double value = cell_at(cells, i);
        if (value * sign > 0 && (!kind_of(cells)->stores_cells || !is_wall(domain, value)))
            set_cell(&shrunk, i,
                     fmin(fmax(value * (1 - share), domain->values.low), domain->values.high));
    }
    return shrunk;
}

double error_of_careless_rounding(const task_domain *domain, const grid *cells, double right) {
    const value_range values = counted_values(domain, cells);
    const double largest = fmax(fabs((double)values.low), fabs((double)values.high));
    const double length = (double)(cells->rows + cells->cols), dims = (double)cells->frames.dims;
    return rounding_of_unknown(domain, cells, right, GRIDPATH_F32).most +
           length * gamma_of(dims + 3, GRIDPATH_F32) * 4 * dims * largest * largest;
}
