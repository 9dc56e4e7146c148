/* Generates two sequences of symbols, x and y. They are first generated as two series of integers.
 * If the kernel declares an alphabet, each integer is then an index into that alphabet. */
#include "sequences.h"

static void copy_frames(grid *to, size_t at, const grid *from, size_t start, size_t count) {
    const size_t bytes = to->cols * size_of_cell(to->type);
    memmove((char *)to->cells + at * bytes, (const char *)from->cells + start * bytes,
            count * bytes);
}

/* Makes y a copy of x with up to three long gaps, so that aligning them must skip a run of symbols
 * in x, in y or in both. Each gap crosses a multiple of a likely SIMD vector width. Both sequences
 * end with the same symbols. */
static void add_gaps(rng *random, const grid *x, grid *y) {
    size_t from = 0, to = 0;
    for (size_t gaps = 1 + random_below(random, 3); gaps > 0; gaps--) {
        const size_t left = smaller(x->rows - from, y->rows - to);
        const size_t length = left < 3 ? 0 : random_magnitude(random, left / 3);
        const size_t lanes = (size_t)8 << random_below(random, 4),
                     reach = random_below(random, left / gaps + 1);
        const size_t edge = (from + reach) / lanes * lanes,
                     start = edge - random_below(random, length + 1);
        const size_t run = smaller(edge >= from + length ? start - from : reach, left - length);
        copy_frames(y, to, x, from, run);
        const size_t sides = random_below(random, 3);
        from += run + (sides != 1 ? length : 0);
        to += run + (sides != 2 ? length : 0);
    }
    const size_t tail = smaller(x->rows - from, y->rows - to);
    copy_frames(y, y->rows - tail, x, x->rows - tail, tail);
}

/* Makes x and y both repeat the first few symbols of x, out of phase, with occasional
 * mismatches. */
static void add_repeats(rng *random, grid *x, grid *y) {
    const size_t unit = random_magnitude(random, smaller(x->rows, 12));
    const size_t phase = random_below(random, unit), rarity = 4 + random_below(random, 60);
    for (size_t i = unit; i < x->rows; i++)
        if (random_below(random, rarity))
            copy_frames(x, i, x, i % unit, 1);
    for (size_t i = 0; i < y->rows; i++)
        if (random_below(random, rarity))
            copy_frames(y, i, x, (i + phase) % unit, 1);
}

/* Returns a copy of the pair truncated to `size`, and frees the original. */
static grid shortened(grid pair, shape size) {
    grid part = grid_like(&pair, size, pair.type);
    for (series_id which = SERIES_X; which <= SERIES_Y; which++) {
        const grid from = series_of(&pair, which);
        grid to = series_of(&part, which);
        copy_frames(&to, 0, &from, 0, to.rows);
    }
    grid_free(&pair);
    return part;
}

grid generate_sequences(const task_domain *domain, const grid_spec *spec) {
    const uint8_t *alphabet = (const uint8_t *)domain->symbols.alphabet;
    const int32_t letters = (int32_t)strlen(domain->symbols.alphabet);
    task_domain numbers = *domain;
    grid_spec start = *spec;
    start.size = without_empty_sides(spec->size);
    start.relation = spec->relation > RELATION_FAR_APART ? RELATION_UNRELATED : spec->relation;
    if (letters) {
        const int32_t one = (int32_t)((uint32_t)spec->values.low % (uint32_t)letters);
        numbers.values = (value_range){0, letters - 1};
        start.values =
            spec->values.low == spec->values.high ? (value_range){one, one} : numbers.values;
    }
    grid pair = generate_series(&numbers, &start);
    grid x = series_of(&pair, SERIES_X), y = series_of(&pair, SERIES_Y);
    rng random = {spec->seed ^ 0x9a95};
    if (spec->relation == RELATION_GAPPED)
        add_gaps(&random, &x, &y);
    if (spec->relation == RELATION_REPEATS)
        add_repeats(&random, &x, &y);
    for (size_t i = 0; letters && i < value_count(&pair); i++)
        set_cell(&pair, i, alphabet[(size_t)cell_at(&pair, i)]);
    mend_sequences(domain, &pair);
    return area(spec->size) ? pair : shortened(pair, spec->size);
}

void vary_sequences(const task_domain *domain, grid_spec *spec, rng *random) {
    const size_t choice = random_below(random, 8);
    shape emptied = {choice == 0 ? spec->size.rows : 0, choice == 1 ? spec->size.cols : 0};
    if (choice >= 2)
        spec->relation = choice < 6 ? RELATION_GAPPED : RELATION_REPEATS;
    else if (domain_has_shape(domain, emptied))
        spec->size = emptied;
}

int32_t nearest_symbol(const symbol_set *symbols, int32_t value) {
    enum { FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };
    if (!symbols->alphabet[0])
        return symbols->form == SYMBOLS_CODE_POINTS && value >= FIRST_SURROGATE &&
                       value <= LAST_SURROGATE
                   ? FIRST_SURROGATE - 1
                   : value;
    int32_t below = 0, least = UINT8_MAX;
    for (const uint8_t *letter = (const uint8_t *)symbols->alphabet; *letter; letter++) {
        below = *letter <= value && *letter > below ? *letter : below;
        least = *letter < least ? *letter : least;
    }
    return below ? below : least;
}

void mend_sequences(const task_domain *domain, grid *pair) {
    mend_series(domain, pair);
    for (size_t i = 0; domain->symbols.form != SYMBOLS_NUMBERS && i < value_count(pair); i++)
        set_cell(pair, i, nearest_symbol(&domain->symbols, (int32_t)cell_at(pair, i)));
}
