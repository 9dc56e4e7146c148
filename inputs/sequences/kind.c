#include "sequences.h"

static gridpath_cell_type usual_sequence_type(const task_domain *domain) {
    return domain->type;
}

static bool has_only_symbols(const task_domain *domain, const grid *pair) {
    for (size_t i = 0; domain->symbols.form != SYMBOLS_NUMBERS && i < value_count(pair); i++)
        if (nearest_symbol(&domain->symbols, (int32_t)cell_at(pair, i)) != cell_at(pair, i))
            return false;
    return series_kind.admits(domain, pair);
}

static const char *why_invalid(gridpath_goal goal, const grid *pair) {
    (void)goal, (void)pair;
    return "the sequences are invalid";
}

static const char *heading(const task_domain *domain, const grid *pair) {
    return series_kind.heading(domain, pair);
}

static const char *domain_suffix(const task_domain *domain) {
    (void)domain;
    return " sequences";
}

/* Saved results of sequences under a user's reference have the suffix of series. */
static const char *benchmark_suffix(const task_domain *domain) {
    return shipped_reference(domain->problem.id) ? "" : series_kind.benchmark_suffix(domain);
}

const input_kind sequences_kind = {
    .allows_empty_sides = true,
    .usual_type = usual_sequence_type,
    .generate = generate_sequences,
    .plan = plan_sequences,
    .vary = vary_sequences,
    .admits = has_only_symbols,
    .mend = mend_sequences,
    .rounding = rounding_of_distances,
    .why_invalid = why_invalid,
    .write = write_pair,
    .draw = draw_sequences,
    .heading = heading,
    .domain_suffix = domain_suffix,
    .benchmark_suffix = benchmark_suffix,
    .make_near_copy = make_near_copy,
    .shared_start = shared_start,
};
