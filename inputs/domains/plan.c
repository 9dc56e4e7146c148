/* Builds plans (lists of test inputs): the parts that every kind of input shares. */
#include "kind.h"

#include <stdlib.h>

void add_spec(planner *self, grid_spec spec) {
    spec.size = domain_fit(self->domain, spec.size);
    spec.frames = domain_fit_frames(self->domain, spec.size, spec.frames, spec.seed);
    if (spec.params.count == 0)
        spec.params = random_params(&self->domain->params, &self->random);
    grid_layout layout = layout_from_bits((uint32_t)random_bits(&self->random), self->domain);
    /* Sometimes put the input near the end of a large batch, since a GPU kernel may go wrong only
     * past its first 32 or 64 items. Only small inputs get this, to keep it cheap. */
    if (self->domain->is_batched && area(spec.size) <= 64 && random_below(&self->random, 32) == 0) {
        layout.batch.others = (uint32_t)random_between(&self->random, 16, MOST_BATCH_OTHERS);
        layout.batch.place = layout.batch.others - (uint32_t)random_below(&self->random, 3);
    }
    APPEND(&self->calls, (call_spec){spec, layout});
}

void add_specs(planner *self, spec_list specs) {
    FOR_EACH (each, &specs)
        add_spec(self, *each);
    free(specs.items);
}

grid_spec any_spec(const task_domain *domain, rng *random, shape size) {
    grid_spec spec = random_spec(random, size, domain->values);
    if (varies_band(domain))
        spec.band = random_band(random, size);
    return spec;
}

call_plan kernel_plan(const task_domain *domain, uint64_t seed, plan_depth depth) {
    planner self = {domain, {seed}, {0}};
    domain_kind(domain)->plan(&self, depth);
    return self.calls;
}

call_plan random_plan(const task_domain *domain, uint64_t seed, size_t count) {
    enum { MOST_CELLS = 1 << 21 };
    planner self = {domain, {seed}, {0}};
    while (self.calls.count < count) {
        /* Keep most grids small, so that many can be tried quickly. */
        size_t cells =
            random_magnitude(&self.random, random_below(&self.random, 16) ? 2048 : MOST_CELLS);
        size_t rows = random_magnitude(&self.random, cells);
        shape size = {rows, cells / rows};
        size = random_below(&self.random, 2) ? size : turned(size);
        grid_spec spec = any_spec(domain, &self.random, size);
        if (domain_kind(domain)->vary && random_below(&self.random, 2))
            domain_kind(domain)->vary(domain, &spec, &self.random);
        add_spec(&self, spec);
    }
    return self.calls;
}

bool giant_spec(const task_domain *domain, uint64_t seed, grid_spec *spec) {
    *spec = (grid_spec){{GIANT_SIDE, GIANT_SIDE}, PATTERN_RANDOM,
                        domain->values,           seed,
                        DRESSING_USUAL,           .frames = least_frames(domain)};
    /* The input must have a path. With custom moves or a band, checking that would need a table of
     * GIANT_SIDE by GIANT_SIDE totals, so return false for such problems. */
    const problem_spec *problem = &domain->problem;
    bool is_crossed =
        !has_rules(problem) || (problem->id != GRIDPATH_CUSTOM && !problem->rules.has_band &&
                                has_path(problem, (shape){1001, 1001}));
    return domain_has_shape(domain, spec->size) && is_crossed;
}
