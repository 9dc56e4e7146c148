/* Decides which inputs to test a kernel on, or why to skip it. This is called binding.
 * An entry is the kernel's declaration of what it solves.
 * The question is what the command's options ask for.
 * A domain is the resulting set of inputs. */
#include "question.h"

/* Returns the problem that an entry claims to solve. If the entry declares its own moves, they are
 * treated as if they came from a problem file. */
static problem_spec claimed_problem(const kernel_entry *entry) {
    problem_spec problem = named_problem(entry->problem);
    if (entry->rules.move_count) {
        problem.is_from_file = true;
        problem.rules = entry->rules;
        problem.goal = entry->goal;
        identify_problem(&problem);
        problem.values = entry->states_values ? entry->values : JUDGE_VALUES;
    }
    return problem;
}

/* Sets the domain's lower limits, from the entry's min_side and from what its kind of input allows.
 * They are the fewest rows, the fewest columns, and the fewest values in one element of a series
 * (`dims`). */
static void apply_form(task_domain *domain, const kernel_entry *entry) {
    const input_kind *kind = domain_kind(domain);
    domain->problem.has_short_paths |= kind->allows_empty_sides;
    domain->dims.least = larger(domain->dims.least, kind->least_dims);
    count_range *sides[] = {&domain->rows, &domain->cols};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const bool may_be_empty = kind->allows_empty_sides && sides[i]->least == 1;
        sides[i]->least =
            smaller(larger(may_be_empty ? 0 : sides[i]->least, entry->min_side), sides[i]->most);
    }
}

static task_domain claimed_domain(const kernel_entry *entry) {
    problem_spec problem = claimed_problem(entry);
    task_domain domain = widest_domain(&problem, entry->goal, entry->type);
    domain.values = entry->values;
    /* gridpath's own kernels, of any revision, are always tested on grids with no path and must
     * match the reference bit for bit, even if their entries do not declare that. They are not
     * tested from several threads here, since a separate, much quicker test does that. */
    domain.takes = entry->is_library
                       ? (entry->takes | GRIDPATH_TAKES_NO_PATH) & ~(unsigned)GRIDPATH_TAKES_THREADS
                       : entry->takes;
    domain.is_bit_exact = entry->is_library;
    domain.equal_sides = entry->equal_sides;
    domain.symbols = entry->symbols;
    domain.params = entry->params;
    domain.is_batched = entry->is_batched;
    if (entry->max_dims) {
        domain.dims = (count_range){1, entry->max_dims};
        domain.metric = entry->metric;
        domain.varies_metric = entry->is_library;
    }
    if (entry->max_side)
        limit_sides(&domain, entry->max_side);
    return domain;
}

/* Returns the range `sides`, with its maximum replaced by the entry's max_side if that is set. A
 * range that allows only one length is returned unchanged. */
static count_range sides_for(const kernel_entry *entry, count_range sides) {
    if (entry->max_side && sides.least < sides.most)
        sides.most = smaller(entry->max_side, GRIDPATH_MAX_SIDE);
    return sides;
}

/* If a user's kernel declares no range of values, gives it the problem file's range. Kernels of
 * floating-point series or of text keep their own. */
static void take_values(binding *self, const kernel_entry *entry, const problem_spec *problem) {
    task_domain *domain = &self->domain;
    if (entry->is_library || (entry->max_dims && is_real(entry->type)) ||
        entry->symbols.form != SYMBOLS_NUMBERS)
        return;
    if (!entry->states_values)
        domain->values = clamp_range(problem->values, whole_range(entry->type));
    double wall = 0;
    self->loses_values = (!entry->states_values && !domain_has_values(domain, problem->values)) ||
                         (problem->rules.has_wall && !domain_wall(domain, &wall));
}

/* Binds a user's GRIDPATH_CUSTOM entry to this problem file. The entry gets the file's goal, and
 * the file's limits where it states none of its own. */
static void adopt_problem(binding *self, const kernel_entry *entry, const problem_spec *problem) {
    task_domain *domain = &self->domain;
    domain->problem = *problem;
    domain->goal = problem->goal;
    domain->rows = sides_for(entry, problem->rows);
    domain->cols = sides_for(entry, problem->cols);
    if (entry->max_side)
        limit_sides(domain, entry->max_side);
    take_values(self, entry, problem);
}

static refusal bind_to_file(binding *self, const kernel_entry *entry, const problem_spec *problem) {
    if (!is_stated(&self->domain.problem) && !entry->is_library) {
        adopt_problem(self, entry, problem);
        return BOUND;
    }
    bool solves_it = entry->rules.move_count ? same_problem(&self->domain.problem, problem)
                                             : entry->problem == problem->id && has_rules(problem);
    if (!solves_it)
        return OTHER_PROBLEM;
    if (entry->goal != problem->goal)
        return OTHER_GOAL;
    self->domain.problem = *problem;
    take_values(self, entry, problem);
    return BOUND;
}

/* Sets the domain's band, the diagonal strip that a path must stay in, to the one requested. An
 * entry without GRIDPATH_TAKES_BAND is accepted only if that same band is already in the entry's
 * rules, or in the problem file that it solves. */
static refusal bind_band(binding *self, const kernel_entry *entry, const question *asked) {
    grid_band own = band_in(&entry->rules);
    grid_band wanted = asked->band.is_set   ? asked->band
                       : asked->has_problem ? band_in(&asked->problem.rules)
                                            : own;
    bool adopts_it = entry->problem == GRIDPATH_CUSTOM && !entry->rules.move_count &&
                     asked->problem.is_from_file && !asked->band.is_set;
    if (!(entry->takes & GRIDPATH_TAKES_BAND) && !adopts_it && !same_band(own, wanted))
        return wanted.is_set ? TAKES_NO_BAND : OTHER_PROBLEM;
    set_band(&self->domain.problem.rules, wanted);
    return BOUND;
}

/* Narrows the domain to the distance metric and the values per frame (--dims) that the command asks
 * for, if any. Returns BOUND, or why the kernel does not fit. */
static refusal bind_frames(task_domain *domain, const question *asked) {
    const pair_choice *wanted = &asked->pairs;
    if (!takes_pairs(domain))
        return wanted->is_set ? OTHER_FRAMES : BOUND;
    if (has_growing_rows(&domain->problem))
        return OTHER_PROBLEM;
    frame_form frames = {larger(wanted->frames.dims, 1),
                         wanted->has_metric ? wanted->frames.metric : domain->metric,
                         least_frames(domain).has_labels};
    if (!domain_has_frames(domain, frames))
        return OTHER_FRAMES;
    drop_judge_layout(&domain->problem);
    domain->metric = frames.metric;
    domain->varies_metric &= !wanted->has_metric;
    if (wanted->frames.dims)
        domain->dims = (count_range){frames.dims, frames.dims};
    bool needs_reference =
        asked->oracle && !has_known_cells(domain) && !can_answer(asked->oracle, domain);
    return needs_reference ? NEEDS_REFERENCE : BOUND;
}

binding bind_entry(const kernel_entry *entry, const question *asked) {
    binding self = {.domain = claimed_domain(entry)};
    self.domain.tolerance = asked->tolerance;
    self.domain.timed_items = !entry->is_batched   ? 0
                              : asked->batch_items ? asked->batch_items
                                                   : DEFAULT_BATCH_ITEMS;
    /* Python and its libraries fill their own caches, so growing memory does not prove a leak
     * there. */
    self.domain.may_leak = asked->allows_leaks || entry->form != GRID_IN_C;
    if (asked->has_problem && asked->problem.is_from_file)
        self.refusal = bind_to_file(&self, entry, &asked->problem);
    else if (!is_stated(&self.domain.problem) && !entry->is_library &&
             can_answer(asked->oracle, &self.domain))
        self.refusal = BOUND; /* the user's reference says what it should compute */
    else if (asked->has_problem && !same_problem(&self.domain.problem, &asked->problem))
        self.refusal = OTHER_PROBLEM;
    else if (!is_stated(&self.domain.problem) && !asked->rules_come_later)
        self.refusal = NEEDS_RULES;
    if (self.refusal == BOUND && asked->goal == GRIDPATH_MIN && self.domain.goal != GRIDPATH_MIN)
        self.refusal = OTHER_GOAL;
    if (self.refusal == BOUND)
        self.refusal = bind_frames(&self.domain, asked);
    if (self.refusal == BOUND)
        self.refusal = bind_band(&self, entry, asked);
    apply_form(&self.domain, entry);
    /* Some Python kernels get their grid in an online judge's format. If that format has one
     * character per cell, test only the values that have a character. */
    const problem_spec *bound = &self.domain.problem;
    if (entry->form == GRID_AS_JUDGE_LISTS && bound->cells == CELLS_PACKED)
        self.domain.values =
            clamp_range(self.domain.values, (value_range){0, (int32_t)strlen(bound->symbols) - 1});
    return self;
}

/* Scores how well one entry of a reference file fits the `tested` inputs. Higher is better, and 0
 * means no fit. `is_alone` says that the file has no other entry. Such an entry may name any
 * problem or metric, but must still take the tested kind of input: grids, or pairs of series. */
static int fitness(const kernel_entry *entry, bool is_alone, const task_domain *tested) {
    bool is_custom = entry->problem == GRIDPATH_CUSTOM, has_goal = entry->goal == tested->goal;
    if (!is_alone && !is_custom && !(entry->problem == tested->problem.id && has_goal))
        return 0;
    bool has_metric = entry->metric == tested->metric;
    if ((entry->max_dims > 0) != takes_pairs(tested) ||
        !(has_metric || is_alone || entry->is_library))
        return 0;
    return 1 + 4 * !is_custom + 2 * has_goal + (entry->type == tested->type);
}

binding bind_reference(const kernel_entry *entries, size_t count, const task_domain *tested,
                       size_t *chosen) {
    int best = 0, ties = 0;
    for (size_t i = 0; i < count; i++) {
        int each = fitness(&entries[i], count == 1, tested);
        ties = each > best ? 0 : ties + (each == best);
        *chosen = each > best ? i : *chosen;
        best = each > best ? each : best;
    }
    if (best == 0 || ties || !entries[*chosen].gives_total)
        return (binding){.refusal = best == 0 ? OTHER_PROBLEM
                                    : ties    ? SEVERAL_FIT
                                              : GIVES_NO_TOTAL};

    bool needs_band =
        tested->takes & GRIDPATH_TAKES_BAND ||
        (tested->problem.rules.has_band && entries[*chosen].problem != GRIDPATH_CUSTOM);
    if (needs_band && !(entries[*chosen].takes & GRIDPATH_TAKES_BAND))
        return (binding){.refusal = TAKES_NO_BAND};

    /* The reference should answer every input that it can. So drop the problem that its entry
     * names, and bind it to a copy of the tested problem with wider limits. */
    kernel_entry entry = entries[*chosen];
    entry.problem = GRIDPATH_CUSTOM;
    entry.rules = (gridpath_rules){0};
    entry.takes |= tested->takes;
    entry.metric = tested->metric;
    entry.is_library = false;
    question asked = {.has_problem = true, .problem = tested->problem};
    asked.problem.is_from_file = true;
    asked.problem.goal = tested->goal;
    asked.problem.rows = asked.problem.cols = (count_range){1, GRIDPATH_MAX_SIDE};
    asked.problem.values = tested->problem.is_from_file
                               ? range_union(entry.values, tested->problem.values)
                               : entry.values;
    return bind_entry(&entry, &asked);
}

bool is_spare(const kernel_entry *entry, const question *asked, gridpath_cell_type type) {
    if (!entry->is_library)
        return false;
    if (entry->type != type || (entry->max_dims > 0) != asked->pairs.is_set)
        return true;
    if (asked->pairs.is_set && !asked->has_problem)
        return entry->problem != GRIDPATH_DTW;
    return entry->goal != asked->goal || !(asked->has_problem || is_core_problem(entry->problem));
}

question question_about(const question *asked, const problem_spec *problem) {
    question other = *asked;
    other.has_problem = true;
    other.problem = *problem;
    return other;
}
