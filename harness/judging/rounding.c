#include "rounding.h"

#include "reference.h"

#include <float.h>
#include <limits.h>
#include <math.h>

typedef struct {
    double largest, sum; /* of the magnitudes of the cells that are open, and not walls */
    int lowest_bit;      /* every such cell is a multiple of 2 to this power */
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
    if (!is_pair(cells))
        return stored_magnitudes(domain, cells);
    grid computed = computed_cells(cells);
    magnitudes all = stored_magnitudes(domain, &computed);
    grid_free(&computed);
    return all;
}

/* The best total if every cell moved by this share of its magnitude. */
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

/* An unknown recurrence may round even where every sum is exact, as by a root or a division. It is
 * allowed a few such steps beside the additions of a path. */
enum { OTHER_STEPS = 4 };

static double additions(const task_domain *domain, const grid *cells, bool knows_moves) {
    return (double)(knows_moves ? longest_path(&domain->problem, shape_of(cells))
                                : cells->rows + cells->cols + OTHER_STEPS);
}

/* Both the kernel and the oracle round each cell, so each may be this far from the exact total. No
 * distance is negative, beyond cosine's own error, so a path's magnitudes add up to its total. */
static tolerance pair_tolerance(const task_domain *domain, const grid *pair, double right,
                                gridpath_cell_type type, bool knows_moves) {
    enum { STEPS_BESIDE_A_SUM = 3, ROOT_AND_SQUARE = 3 };
    const double unit = ldexp(1, -precision_bits(type));
    const double length = additions(domain, pair, knows_moves);
    const double cell_steps = (double)pair->frames.dims + STEPS_BESIDE_A_SUM;
    const double gamma = expm1((length + cell_steps + ROOT_AND_SQUARE) * unit);
    /* A cosine is a sum of products that were each divided by two rounded norms. */
    double absolute =
        pair->frames.metric == GRIDPATH_COSINE ? length * expm1(2 * cell_steps * unit) : 0;
    double scale =
        knows_moves ? fabs(right) : fmax(fabs(right), length * magnitudes_of(domain, pair).largest);
    /* A path that the kernel chose by its own cells may be off by twice as much in ours. */
    return (tolerance){isinf(right) ? 0 : 2 * gamma * scale + 4 * absolute, 2 * gamma};
}

tolerance tolerance_for(const task_domain *domain, const grid *cells, double right,
                        gridpath_cell_type type, bool knows_moves) {
    if (domain->tolerance > 0)
        return (tolerance){domain->tolerance * tolerance_scale(domain, cells, right), 0};
    if (is_pair(cells))
        return pair_tolerance(domain, cells, right, type, knows_moves);
    magnitudes all = magnitudes_of(domain, cells);
    double length = additions(domain, cells, knows_moves);
    double largest_sum = fmin(length * all.largest, all.sum);
    int precision = precision_bits(type);
    if (knows_moves && largest_sum <= ldexp(1, all.lowest_bit + precision))
        return (tolerance){0, 0};

    /* The second term covers our own rounding, in the sums of best_if_moved. */
    double gamma = expm1(length * (ldexp(1, -precision) + 2 * ldexp(1, -DBL_MANT_DIG)));
    if (!knows_moves)
        return (tolerance){isinf(right) ? 0 : 2 * gamma * fmax(largest_sum, fabs(right)),
                           2 * gamma};
    return (tolerance){fmax(fabs(best_if_moved(domain, cells, gamma) - right),
                            fabs(best_if_moved(domain, cells, -gamma) - right)),
                       2 * gamma};
}
