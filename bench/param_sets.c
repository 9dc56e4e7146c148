/* Builds the combinations of parameter values at which kernels are timed, and names each. */
#include "param_sets.h"

size_t count_param_sets(const question *asked) {
    enum { MOST_SETS = 256 };
    size_t count = 1;
    FOR_EACH (choice, &asked->params) {
        count *= choice->values.count;
        if (count > MOST_SETS)
            fail("the values of --param make over %d combinations, which is the limit", MOST_SETS);
    }
    return count;
}

static void add_value(timed_params *self, const char *name, double value, bool is_named) {
    set_param(&self->values, param_key(name), value);
    if (is_named)
        self->name = format("%s/%s=%.15g", self->name, name, value);
}

/* Returns whether the kernels disagree on this parameter's usual value. If so, the value must
 * appear in the benchmark's name, to tell their inputs apart. */
static bool is_disputed(const param *own, const kernel_list *all) {
    FOR_EACH (each, all) {
        const param *theirs = find_param(&each->domain.params, own->name);
        if (theirs && theirs->usual != own->usual)
            return true;
    }
    return false;
}

timed_params param_set(const question *asked, size_t index, const kernel *tested,
                       const kernel_list *all) {
    timed_params self = {.name = ""};
    const param_list *params = &tested->domain.params;
    for (const param *own = params->items; own < params->items + params->count; own++)
        if (own->role != PARAM_KNOB && !choice_of(asked, own->name))
            add_value(&self, own->name, own->usual, is_disputed(own, all));
    size_t stride = count_param_sets(asked);
    FOR_EACH (choice, &asked->params) {
        stride /= choice->values.count;
        add_value(&self, choice->name, choice->values.items[index / stride % choice->values.count],
                  true);
    }
    return self;
}
