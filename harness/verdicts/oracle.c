#include "oracle.h"

#include "inputs/formats/drawing.h"
#include "reference.h"

#include <stdlib.h>

static gridpath_status ask_reference(const task_domain *domain, const grid *cells,
                                     gridpath_answer *answer) {
    if (!has_rules(&domain->problem))
        fail("%s has no \"moves\", so it needs --reference for its answers", domain->problem.name);
    ruled_task posed = domain_task(domain, cells);
    gridpath_status status = reference_best(&posed.task, &posed.rules, answer);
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

/* All the library's kernels promise the same path, so we take the expected path from its first
 * scalar kernel that gives one. */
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
    return (expected){.status = status, .total = total_of(cells->type, &best)};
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
    static oracle ours = {.knows_moves = true, .answer = our_answer, .output = our_output};
    return &ours;
}

oracle *silent_oracle(void) {
    static oracle silent;
    return &silent;
}

bool can_answer(const oracle *self, const task_domain *domain) {
    return !self->knows_moves || (has_rules(&domain->problem) && has_known_cells(domain));
}

/* An oracle that has given no answer has also not said whether the input is a fair one. So the
 * input counts as out of its reach only if nothing else could be wrong with it. */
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

/* Large sums that cancel leave a small total with a large error. We cannot see the sums of the
 * user's reference, but we can measure them: if the values of one sign shrink by a share, the total
 * moves by that share of the sums which they take part in. */
static tolerance measured_tolerance(oracle *self, const task_domain *domain, const grid *cells,
                                    const expected *right) {
    enum { MARGIN = 4 };
    const double total = as_real(cells->type, right->total);
    const unknown_rounding error = rounding_of_unknown(
        domain, cells, total, cells->type == GRIDPATH_F32 ? GRIDPATH_F32 : right->worked_in);
    /* Measuring takes two more calls. It is not worth them if the worst case can hide no cell. */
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
    return self->knows_moves ? tolerance_of_sums(domain, cells, right->total.real)
                             : measured_tolerance(self, domain, cells, right);
}

expected ask_oracle(oracle *self, const task_domain *domain, const grid *cells) {
    if (!self->answer)
        return (expected){.reply = ORACLE_DECLINED};
    if (cell_count(cells) > GRIDPATH_MAX_CELLS) /* only a pair can be so large */
        return (expected){.reply = ORACLE_OUT_OF_REACH};
    expected right = can_afford(&self->effort, shape_of(cells))
                         ? self->answer(self, domain, cells)
                         : (expected){.reply = ORACLE_OUT_OF_REACH};
    right.knows_moves = right.reads_every_cell = self->knows_moves;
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
    if (is_real(to) && !is_real(from))
        total.real = (double)total.whole;
    else if (is_real(from) && !is_real(to))
        total.whole = llround(total.real);
    return (expected){.total = total, .worked_in = is_real(from) || !is_real(to) ? from : to};
}

bool takes_unchanged(const task_domain *its_domain, const grid *cells) {
    bool takes = domain_has(its_domain, cells);
    for (size_t i = 0; takes && cells->type != its_domain->type && i < value_count(cells); i++) {
        double cell = cell_at(cells, i);
        takes = !is_real(its_domain->type) || rounded_to(its_domain->type, cell) == cell;
    }
    return takes;
}

gridpath_answer oracle_path(const oracle *self, const task_domain *domain, const grid *cells) {
    if (!self->knows_moves || cell_count(cells) > GRIDPATH_MAX_CELLS)
        return (gridpath_answer){0};
    gridpath_answer best = answer_with_room(&domain->problem, shape_of(cells));
    if (ask_reference(domain, cells, &best) != GRIDPATH_OK)
        best.length = 0;
    return best;
}

void *oracle_table(const oracle *self, const task_domain *domain, const grid *cells) {
    /* The table is the library's, so it says nothing against one of the library's own kernels. */
    return self->knows_moves && !domain->is_bit_exact
               ? best_totals(&domain->problem, domain->goal, cells)
               : NULL;
}

const char *unjudged_about_paths(const oracle *self) {
    return self->knows_moves
               ? NULL
               : "whether its paths keep to the moves, which the reference does not say";
}

number_text expected_text(gridpath_cell_type type, expected right) {
    if (right.status == GRIDPATH_INVALID)
        return (number_text){"invalid"};
    return right.status == GRIDPATH_OK ? total_text(type, right.total) : (number_text){"no path"};
}
