/* Supplies the expected answers from gridpath's own reference. An oracle is any source of expected
 * answers. This file also does the work common to all oracles: keeping to a time budget, counting
 * replies, and choosing the tolerance for rounding. */
#include "oracle.h"

#include "inputs/formats/drawing.h"
#include "reference.h"

#include <stdlib.h>

/* Returns gridpath's built-in reference kernel for the problem, with its parameters set for this
 * input. */
static const gridpath_kernel *ready_reference(const task_domain *domain, const grid *cells) {
    const gridpath_kernel *entry = shipped_reference(domain->problem.id);
    const param_list own = declared_params(entry);
    const param_values values = complete_params(&own, &cells->params);
    assign_params(entry, &values);
    return entry;
}

static gridpath_status ask_reference(const task_domain *domain, const grid *cells,
                                     gridpath_answer *answer) {
    if (!is_stated(&domain->problem))
        fail("%s has no \"moves\", so it needs --reference for its answers", domain->problem.name);
    ruled_task posed = domain_task(domain, cells);
    gridpath_status status = has_rules(&domain->problem)
                                 ? reference_best(&posed.task, &posed.rules, answer)
                                 : ready_reference(domain, cells)->solve(&posed.task, answer, NULL);
    if (status == GRIDPATH_INVALID && domain->is_bit_exact)
        return status;
    if (status != GRIDPATH_OK && status != GRIDPATH_NO_PATH)
        fail("the reference cannot solve a %zux%zu grid: %s", cells->rows, cells->cols,
             status == GRIDPATH_INVALID ? kind_of(cells)->why_invalid(domain->goal, cells)
                                        : gridpath_status_text(status));
    return status;
}

uint64_t hash_of_path(const gridpath_position *path, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++)
        hash = random_bits(&(rng){hash ^ ((uint64_t)path[i].row << 32 | path[i].col)});
    return hash | 1;
}

/* Returns the hash of the path that the library must give. All its kernels promise the same path,
 * so this asks the first scalar kernel that gives paths. */
static uint64_t library_path_hash(const task_domain *domain, const grid *cells) {
    const gridpath_builtin *scalar = gridpath_builtin_at(0);
    for (size_t i = 1; !scalar->best_path; i++)
        scalar = gridpath_builtin_at(i);
    ruled_task posed = domain_task(domain, cells);
    gridpath_answer best = answer_with_room(&domain->problem, shape_of(cells));
    scalar->solve(&posed.task, &posed.rules, &best);
    uint64_t hash = hash_of_path(best.path, best.length);
    free(best.path);
    return hash;
}

static expected our_answer(oracle *self, const task_domain *domain, const grid *cells) {
    (void)self;
    gridpath_answer best = {0};
    gridpath_status status = ask_reference(domain, cells, &best);
    return (expected){
        .status = status, .total = total_of(cells->type, &best), .worked_in = cells->type};
}

static reference_traits our_entry(const oracle *self, const task_domain *domain) {
    (void)self;
    const gridpath_kernel *entry = shipped_reference(domain->problem.id);
    return entry ? (reference_traits){declared_params(entry), true} : (reference_traits){0};
}

static path_score our_score(oracle *self, const task_domain *domain, const grid *cells,
                            const gridpath_position *path, size_t length) {
    (void)self;
    const ruled_task posed = domain_task(domain, cells);
    return score_with(ready_reference(domain, cells), &posed, path, length);
}

static gridpath_answer our_path(oracle *self, const task_domain *domain, const grid *cells) {
    (void)self;
    gridpath_answer best = answer_with_room(&domain->problem, shape_of(cells));
    if (ask_reference(domain, cells, &best) != GRIDPATH_OK)
        best.length = 0;
    return best;
}

static expected_output our_output(oracle *self, const task_domain *domain, const trial *input,
                                  const char *path) {
    (void)path;
    static char *text;
    static size_t size;
    free(text);
    FILE *out = open_memstream(&text, &size);
    const problem_spec *problem = &domain->problem;
    for (const call *each = input->items; out && each < input->items + input->count; each++) {
        expected right = our_answer(self, domain, &each->cells);
        fprintf(out, "%s\n",
                right.status == GRIDPATH_OK ? total_text(each->cells.type, right.total).text
                                            : problem->no_path);
        if (right.status == GRIDPATH_OK && problem->route[0]) {
            gridpath_answer best = oracle_path(self, domain, &each->cells);
            write_route(out, problem, best.path, best.length);
            free(best.path);
        }
    }
    if (!out || fclose(out) != 0)
        fail("out of memory");
    return (expected_output){.text = text};
}

oracle *our_oracle(void) {
    static oracle ours = {.knows_moves = true,
                          .answer = our_answer,
                          .output = our_output,
                          .entry = our_entry,
                          .score = our_score,
                          .path = our_path};
    return &ours;
}

oracle *silent_oracle(void) {
    static oracle silent = {.entry = our_entry};
    return &silent;
}

bool can_answer(const oracle *self, const task_domain *domain) {
    return !self->knows_moves || shipped_reference(domain->problem.id) ||
           (has_rules(&domain->problem) && has_known_cells(domain));
}

/* Whether each answer is simply the best sum of cells along a path of the problem's moves. */
static bool adds_cells(const oracle *self, const task_domain *domain) {
    return self->knows_moves && has_rules(&domain->problem);
}

/* Returns a view of the input with every parameter set to the value that the tested kernel gets.
 * Otherwise the reference would use its own defaults, which may differ. */
static grid with_all_params(const task_domain *domain, const grid *cells) {
    grid complete = *cells;
    complete.params = complete_params(&domain->params, &cells->params);
    return complete;
}

/* Whether an input that the oracle did not answer is certainly valid for the problem. Only then is
 * it safe to run the code under test on it. */
static bool is_surely_fair(const oracle *self, const task_domain *domain, const grid *cells) {
    const problem_spec *problem = &domain->problem;
    double wall = 0;
    if (self->output && self->declined)
        return false;
    if (domain->takes & GRIDPATH_TAKES_NO_PATH)
        return true;
    return has_rules(problem) ? !lacks_path(domain, cells) : !domain_wall(domain, &wall);
}

static oracle_reply count_reply(oracle *self, oracle_reply reply, const task_domain *domain,
                                const trial *input) {
    if (reply == ORACLE_AT_FAULT)
        fail("%s", self->fault);
    self->last_reply = reply;
    self->answered += reply == ORACLE_ANSWERED || reply == ORACLE_NO_PATH;
    self->skipped += reply == ORACLE_DECLINED || reply == ORACLE_OUT_OF_REACH;
    self->declined += reply == ORACLE_DECLINED;
    if (reply == ORACLE_ANSWERED)
        self->most_cells = larger(self->most_cells, area(largest_shape(input)));
    FOR_EACH (each, input)
        if (reply == ORACLE_OUT_OF_REACH && !is_surely_fair(self, domain, &each->cells))
            return ORACLE_DECLINED;
    return reply;
}

/* Estimates the rounding error of a user's reference. The error can be large when big positive and
 * negative sums cancel inside the reference. To measure those hidden sums, shrink all the input
 * values of one sign by a small fraction, and ask the reference again. The total then moves by
 * about that fraction of the sum of that sign. */
static tolerance measured_tolerance(oracle *self, const task_domain *domain, const grid *cells,
                                    const expected *right) {
    enum { MARGIN = 4 };
    const double total = as_real(cells->type, right->total);
    const unknown_rounding error = rounding_of_unknown(
        domain, cells, total, cells->type == GRIDPATH_F32 ? GRIDPATH_F32 : right->worked_in);
    /* Measuring a tighter tolerance costs two more calls. Skip it if the worst-case tolerance,
     * `error.most`, is already tight enough to catch a kernel that adds a wrong cell. */
    bool is_worth_it =
        is_real(cells->type) && error.most > fmax(MARGIN * error.least, 1e-3 * error.largest_cell);
    double measured = is_worth_it ? error.least : INFINITY;
    for (int sign = -1; sign <= 1 && measured < error.most; sign += 2) {
        grid shrunk = with_values_shrunk(domain, cells, sign, error.gamma);
        const expected moved = memcmp(shrunk.cells, cells->cells, grid_bytes(cells)) == 0
                                   ? *right
                                   : self->answer(self, domain, &shrunk);
        measured += is_answered(moved) && moved.status == GRIDPATH_OK
                        ? MARGIN * fabs(moved.total.real - total)
                        : INFINITY;
        grid_free(&shrunk);
    }
    return (tolerance){fmin(measured, error.most), 2 * error.gamma};
}

static tolerance tolerance_for(oracle *self, const task_domain *domain, const grid *cells,
                               const expected *right) {
    if (is_real(cells->type) && domain->tolerance > 0)
        return (tolerance){domain->tolerance * tolerance_scale(domain, cells, right->total.real),
                           0};
    if (!is_real(cells->type) && !is_real(right->worked_in))
        return (tolerance){0, 0};
    return adds_cells(self, domain) ? tolerance_of_sums(domain, cells, right->total.real)
                                    : measured_tolerance(self, domain, cells, right);
}

expected ask_oracle(oracle *self, const task_domain *domain, const grid *input) {
    if (!self->answer)
        return (expected){.reply = ORACLE_DECLINED};
    oracle *scorer = self->entry(self, domain).scores_paths ? self : NULL;
    if (cell_count(input) > GRIDPATH_MAX_CELLS) /* possible only for a pair of series */
        return (expected){.reply = ORACLE_OUT_OF_REACH, .scorer = scorer};
    const grid complete = with_all_params(domain, input), *cells = &complete;
    expected right = can_afford(&self->effort, shape_of(cells))
                         ? self->answer(self, domain, cells)
                         : (expected){.reply = ORACLE_OUT_OF_REACH};
    right.knows_moves = right.reads_every_cell = adds_cells(self, domain);
    right.scorer = scorer;
    if (right.status == GRIDPATH_NO_PATH && !(domain->takes & GRIDPATH_TAKES_NO_PATH))
        right.reply = ORACLE_NO_PATH;
    right.reply = count_reply(self, right.reply, domain, &(trial){&(call){.cells = *cells}, 1});
    if (!is_answered(right) || right.status != GRIDPATH_OK)
        return right;
    if (domain->is_bit_exact &&
        (is_real(cells->type) || cells->band.is_set || domain->problem.rules.listed_ties))
        right.path_hash = library_path_hash(domain, cells);
    else
        right.allowed = tolerance_for(self, domain, cells, &right);
    return right;
}

bool lacks_path(const task_domain *domain, const grid *cells) {
    const problem_spec problem = with_band(&domain->problem, cells->band);
    if (!has_rules(&problem) || domain->takes & GRIDPATH_TAKES_NO_PATH)
        return false;
    double wall = 0;
    return domain_wall(domain, &wall) ? our_answer(NULL, domain, cells).status == GRIDPATH_NO_PATH
                                      : !has_path(&problem, shape_of(cells));
}

expected_output ask_for_output(oracle *self, const task_domain *domain, const trial *input,
                               const char *path) {
    FOR_EACH (each, input)
        if (lacks_path(domain, &each->cells))
            return (expected_output){.reply = self->last_reply = ORACLE_NO_PATH};
    expected_output right = can_afford(&self->effort, largest_shape(input))
                                ? self->output(self, domain, input, path)
                                : (expected_output){.reply = ORACLE_OUT_OF_REACH};
    right.knows_moves = self->knows_moves;
    right.reply = count_reply(self, right.reply, domain, input);
    return right;
}

size_t quick_side(oracle *self, const task_domain *domain, size_t most) {
    size_t quick = self->effort.seconds == 0 ? most : 1;
    /* One slow call may be bad luck, so it takes two in a row to end the search. */
    for (size_t side = 1, misses = 0; quick < most && misses < 2;
         side = smaller(side + 1 + side / 8, most)) {
        grid_spec spec = {.size = domain_fit(domain, (shape){side, side}),
                          .values = domain->values,
                          .seed = side,
                          .dressing = DRESSING_OPEN};
        grid cells = domain_grid(domain, &spec);
        oracle_reply reply = self->answer(self, domain, &cells).reply;
        grid_free(&cells);
        if (reply == ORACLE_AT_FAULT)
            fail("%s", self->fault);
        bool is_quick = side <= 4 || (reply == ORACLE_ANSWERED && !self->effort.last_was_slow);
        quick = is_quick ? side : quick;
        misses = is_quick ? 0 : misses + 1;
    }
    return quick;
}

expected converted_answer(gridpath_status status, total_value total, gridpath_cell_type from,
                          gridpath_cell_type to) {
    if (status != GRIDPATH_OK)
        return status == GRIDPATH_NO_PATH ? (expected){.status = status}
                                          : (expected){.reply = ORACLE_DECLINED};
    if (is_real(from) && (isnan(total.real) || (fabs(total.real) >= 0x1p63 && !is_real(to))))
        return (expected){.reply = ORACLE_DECLINED};
    return (expected){.total = converted_total(total, from, to),
                      .worked_in = is_real(from) || !is_real(to) ? from : to};
}

total_value converted_total(total_value total, gridpath_cell_type from, gridpath_cell_type to) {
    if (is_real(from) == is_real(to))
        return total;
    return is_real(to) ? (total_value){.real = (double)total.whole}
                       : (total_value){llround(total.real)};
}

bool takes_unchanged(const task_domain *its_domain, const grid *cells) {
    bool takes = domain_has(its_domain, cells);
    for (size_t i = 0; takes && cells->type != its_domain->type && i < value_count(cells); i++) {
        double cell = cell_at(cells, i);
        takes = !is_real(its_domain->type) || rounded_to(its_domain->type, cell) == cell;
    }
    return takes;
}

gridpath_answer oracle_path(oracle *self, const task_domain *domain, const grid *cells) {
    const grid complete = with_all_params(domain, cells);
    return self->path && cell_count(cells) <= GRIDPATH_MAX_CELLS
               ? self->path(self, domain, &complete)
               : (gridpath_answer){0};
}

param_list reference_params(const oracle *self, const task_domain *domain) {
    return self->entry ? self->entry(self, domain).params : (param_list){0};
}

path_score score_path(oracle *self, const task_domain *domain, const grid *cells,
                      const gridpath_position *path, size_t length) {
    const grid complete = with_all_params(domain, cells);
    return self->score(self, domain, &complete, path, length);
}

path_score score_with(const gridpath_kernel *entry, const ruled_task *posed,
                      const gridpath_position *path, size_t length) {
    gridpath_answer scored = {
        .path = (gridpath_position *)path, .capacity = length, .length = length};
    const char *error = entry->score_path(&posed->task, &posed->rules, &scored);
    path_score score = {true, total_of(value_type_of(&posed->task), &scored), ""};
    if (error)
        snprintf(score.why_illegal, sizeof score.why_illegal, "%s",
                 *error ? error : "the path is illegal");
    return score;
}

expected ask_without_limit(oracle *self, const task_domain *domain, const grid *cells,
                           const param *limit) {
    grid unlimited = *cells;
    set_param(&unlimited.params, limit->key, limit->greatest);
    return ask_oracle(self, domain, &unlimited);
}

void aim_at_total(oracle *self, const task_domain *domain, grid *cells) {
    const param_list *params = &domain->params;
    rng random = {cells->rows << 32 ^ cells->cols};
    for (size_t i = 0; i < smaller(value_count(cells), 8); i++)
        random.state =
            random_bits(&random) ^ (uint64_t)(total_value){.real = cell_at(cells, i)}.whole;
    for (size_t i = 0; i < cells->params.count; i++)
        random.state =
            random_bits(&random) ^ (uint64_t)(total_value){.real = cells->params.values[i]}.whole;
    const param *varying[MOST_PARAMS];
    size_t count = 0;
    for (const param *each = params->items; each < params->items + params->count; each++)
        if (each->least < each->greatest)
            varying[count++] = each;
    /* Change about one input in three. Never change one that omits some parameters, since it is
     * meant to test their defaults. */
    if (count == 0 || cells->params.count < params->count || random_below(&random, 3) != 0)
        return;
    const param *aimed = varying[random_below(&random, count)];
    const expected right = ask_without_limit(self, domain, cells, aimed);
    const double total = as_real(cells->type, right.total), error = 4 * right.allowed.total;
    double side = random_between(&random, -1, 1);
    side = side == 0 && (error > 0 || !aimed->is_whole) ? 1 : side;
    const double value = !aimed->is_whole ? total + side * fmax(error, 1e-6 * fmax(fabs(total), 1))
                         : side < 0       ? ceil(total - error) - 1
                                          : floor(total + error) + side;
    if (is_answered(right) && right.status == GRIDPATH_OK && value >= aimed->least &&
        value <= aimed->greatest)
        set_param(&cells->params, aimed->key, value);
}

void *oracle_table(const oracle *self, const task_domain *domain, const grid *cells) {
    /* gridpath's own kernels compute the table of best totals. So return no table when they are the
     * code under test, which `is_bit_exact` indicates. */
    return adds_cells(self, domain) && !domain->is_bit_exact
               ? best_totals(&domain->problem, domain->goal, cells)
               : NULL;
}

const char *unjudged_about_paths(const oracle *self, const task_domain *domain) {
    return self->knows_moves || self->entry(self, domain).scores_paths
               ? NULL
               : "whether its paths keep to the moves, since the reference has no score_path";
}

number_text expected_text(gridpath_cell_type type, expected right) {
    if (right.status == GRIDPATH_INVALID)
        return (number_text){"invalid"};
    return right.status == GRIDPATH_OK ? total_text(type, right.total) : (number_text){"no path"};
}
