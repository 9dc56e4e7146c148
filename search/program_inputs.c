/* Builds the inputs that `stress` sends to a program. */
#include "plans.h"

#include "inputs/formats/cases.h"
#include "inputs/stored/stored.h"

#include <stdlib.h>

/* Limits on one input. A larger input would take longer to write and to check than to solve. */
enum { MOST_CELLS = 1 << 22, MOST_RANDOM_CASES = 200 };

typedef struct {
    const task_domain *domain;
    const oracle *judge;
    rng *random;
    input_fn *receive;
    void *context;
} sender;

/* Sends the grids as one input, repeating them if the problem needs more cases. If the reference
 * skips the input, a replacement is sent. Frees `specs`. */
static bool send_specs(const sender *self, call_plan specs) {
    bool goes_on = true;
    for (size_t attempt = 0, replaced = 1; goes_on && replaced; attempt++) {
        trial input = {0};
        for (size_t i = 0;
             specs.count && i < larger(specs.count, self->domain->problem.case_count.least); i++)
            APPEND(&input,
                   (call){.cells = domain_grid(self->domain, &specs.items[i % specs.count].cells)});
        goes_on = self->receive(self->context, &input, NULL);
        trial_free(&input);
        replaced = 0;
        FOR_EACH (each, &specs)
            replaced += replace_spec(each, self->judge, self->domain, attempt, self->random);
    }
    free(specs.items);
    return goes_on;
}

static bool send_sample(const sender *self) {
    const problem_spec *problem = &self->domain->problem;
    if (!problem->sample)
        return true;
    trial input = {0};
    append_text(&input, format("the \"sample\" of %s", problem->name), problem->sample, problem);
    bool fits = domain_has_trial(self->domain, &input);
    if (!fits && problem->is_from_file)
        note("the \"sample\" is outside the limits on rows, columns or values, and is not sent");
    bool goes_on = !fits || self->receive(self->context, &input, problem->sample);
    trial_free(&input);
    return goes_on;
}

/* Returns how many test cases of `cells` cells each fit in one input. */
static size_t room_for(const sender *self, size_t cells) {
    return smaller(self->domain->problem.case_count.most, larger(MOST_CELLS / cells, 2));
}

static bool send_random(const sender *self, size_t cases) {
    const task_domain *domain = self->domain;
    call_plan specs = {0};
    for (size_t cells = 0; specs.count < cases && cells < MOST_CELLS;) {
        shape size;
        size.rows = random_magnitude(self->random, domain->rows.most);
        size.cols =
            has_equal_sides(&domain->problem)
                ? size.rows = smaller(size.rows, 2048)
                : random_magnitude(self->random,
                                   smaller(domain->cols.most, larger(MOST_CELLS / size.rows, 1)));
        size = domain_fit(domain, size);
        APPEND(&specs, (call_spec){.cells = random_spec(self->random, size, domain->values)});
        cells += area(size);
    }
    return send_specs(self, specs);
}

/* Sends a large case of high cells and then a small case of low cells. This exposes a program that
 * does not reset its state between cases. */
static bool send_stale_pair(const sender *self) {
    const task_domain *domain = self->domain;
    call_plan specs = {0};
    APPEND(&specs, (call_spec){.cells = {domain_fit(domain, (shape){20, 20}), PATTERN_CONSTANT,
                                         domain->values, 0, .dressing = DRESSING_OPEN}});
    APPEND(&specs, (call_spec){.cells = {domain_fit(domain, (shape){1, 2}), PATTERN_LOWEST,
                                         domain->values, 0, .dressing = DRESSING_OPEN}});
    return send_specs(self, specs);
}

/* Sends one input whose cases shrink by a row and a column at a time, and alternate between high
 * and low values. If the program clears only the part of its table that a case covers, high values
 * from the case before remain just past the edge of each low case. */
static bool send_shrinking_cases(const sender *self) {
    enum { MOST_SIDE = 100, MOST_CASES = 20 };
    const task_domain *domain = self->domain;
    shape size = domain_fit(domain, (shape){MOST_SIDE, MOST_SIDE});
    call_plan specs = {0};
    for (; size.rows && size.cols && specs.count < smaller(room_for(self, area(size)), MOST_CASES);
         size.rows--, size.cols--) {
        pattern kind = specs.count % 2 ? PATTERN_LOWEST : PATTERN_CONSTANT;
        APPEND(&specs, (call_spec){.cells = {domain_fit(domain, size), kind, domain->values,
                                             .dressing = DRESSING_OPEN}});
    }
    return send_specs(self, specs);
}

static bool send_largest(const sender *self) {
    const task_domain *domain = self->domain;
    const problem_spec *problem = &domain->problem;
    shape size = domain_fit(
        domain, (shape){smaller(problem->rows.most, 1000), smaller(problem->cols.most, 1000)});
    call_plan specs = {0};
    while (specs.count < room_for(self, area(size)))
        APPEND(&specs,
               (call_spec){.cells = {size, PATTERN_RANDOM, domain->values,
                                     random_bits(self->random), .dressing = DRESSING_USUAL}});
    return send_specs(self, specs);
}

bool send_fixed_inputs(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context) {
    const sender self = {domain, judge, random, receive, context};
    call_plan plan = program_plan(domain, random_bits(random));
    bool goes_on = send_sample(&self);
    for (size_t i = 0; goes_on && i < plan.count; i++) {
        call_plan one = {0};
        APPEND(&one, plan.items[i]);
        goes_on = send_specs(&self, one);
    }
    free(plan.items);
    size_t most_cases = domain->problem.case_count.most;
    return goes_on && (most_cases == 1 ||
                       (send_stale_pair(&self) && send_shrinking_cases(&self) &&
                        send_random(&self, smaller(most_cases, 50)) && send_largest(&self)));
}

bool send_random_input(const task_domain *domain, const oracle *judge, rng *random,
                       input_fn *receive, void *context) {
    size_t cases =
        random_magnitude(random, smaller(domain->problem.case_count.most, MOST_RANDOM_CASES));
    return send_random(&(sender){domain, judge, random, receive, context}, cases);
}
