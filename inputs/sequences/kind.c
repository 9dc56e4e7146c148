/* The input_kind operations for two sequences of symbols, such as two strings. */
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

/* Returns the suffix of a benchmark's name. Text and built-in problems have none. Other sequences
 * of integers use the suffix of numeric series, so that their names match those in saved
 * results. */
static const char *benchmark_suffix(const task_domain *domain) {
    return shipped_reference(domain->problem.id) || domain->symbols.form != SYMBOLS_NUMBERS
               ? ""
               : series_kind.benchmark_suffix(domain);
}

/* If a text kernel has no alphabet, benchmark it on 'a' to 'z', provided that it accepts them. */
static void make_typical(task_domain *domain, shape *size) {
    (void)size;
    const value_range letters = {'a', 'z'};
    if (domain->symbols.form == SYMBOLS_NUMBERS || domain->symbols.alphabet[0] ||
        !domain_has_values(domain, letters))
        return;
    domain->values = letters;
    for (int letter = letters.low; letter <= letters.high; letter++)
        domain->symbols.alphabet[letter - letters.low] = (char)letter;
}

static char operation_before(const grid *pair, const gridpath_position *point) {
    const gridpath_position from = point[-1];
    if (from.row == point->row || from.col == point->col)
        return from.row == point->row ? 'D' : 'I';
    return cell_at(pair, from.row) == cell_at(pair, pair->rows + from.col) ? '=' : 'X';
}

/* Writes the alignment as a CIGAR string. As in SAM, an empty alignment is "*". */
static void write_cigar(FILE *out, const grid *pair, const gridpath_answer *best) {
    for (size_t step = 1, run = 1; step < best->length; step++, run++) {
        const char operation = operation_before(pair, &best->path[step]);
        if (step + 1 < best->length && operation_before(pair, &best->path[step + 1]) == operation)
            continue;
        fprintf(out, "%zu%c", run, operation);
        run = 0;
    }
    if (best->length < 2)
        fputs("*\n", out);
    else
        fprintf(out, " from (%u,%u)\n", best->path->row, best->path->col);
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
    .write_path = write_cigar,
    .heading = heading,
    .domain_suffix = domain_suffix,
    .benchmark_suffix = benchmark_suffix,
    .make_typical = make_typical,
    .make_near_copy = make_near_copy,
    .shared_start = shared_start,
};
