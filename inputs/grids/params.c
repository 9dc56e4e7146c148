#include "params.h"

#include "support/basics.h"

#include <math.h>
#include <stdio.h>

uint32_t param_key(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++)
        hash = random_bits(&(rng){hash ^ (unsigned char)*name});
    return (uint32_t)hash;
}

param_list declared_params(const gridpath_kernel *entry) {
    param_list list = {0};
    for (; list.count < GRIDPATH_MAX_PARAMS && entry->params[list.count].variable; list.count++) {
        const gridpath_param *from = &entry->params[list.count];
        param *to = &list.items[list.count];
        *to = (param){"",          param_key(from->name), from->is_whole, PARAM_SHARED,
                      from->least, from->greatest,        from->usual};
        snprintf(to->name, sizeof to->name, "%s", from->name);
    }
    return list;
}

const param *find_param(const param_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return &list->items[i];
    return NULL;
}

double usual_value(const param *self) {
    return isnan(self->usual) ? self->least : self->usual;
}

double param_value(const param *self, const param_values *given) {
    for (size_t i = 0; i < given->count; i++)
        if (given->keys[i] == self->key)
            return given->values[i];
    return usual_value(self);
}

void set_param(param_values *self, uint32_t key, double value) {
    size_t at = 0;
    while (at < self->count && self->keys[at] != key)
        at++;
    if (at == MOST_PARAMS)
        fail("an input can have at most %d parameters", MOST_PARAMS);
    self->keys[at] = key;
    self->values[at] = value;
    self->count += at == self->count;
}

param_values complete_params(const param_list *list, const param_values *given) {
    param_values all = {0};
    for (size_t i = 0; i < list->count; i++)
        set_param(&all, list->items[i].key, param_value(&list->items[i], given));
    return all;
}

bool has_param_values(const param_list *list, const param_values *given) {
    for (const param *each = list->items; each < list->items + list->count; each++) {
        const double value = param_value(each, given);
        if (value < each->least || value > each->greatest ||
            (each->is_whole && value != floor(value)))
            return false;
    }
    return true;
}

bool same_params(const param_list *a, const param_list *b) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++) {
        const param *one = &a->items[i], *other = &b->items[i];
        if (one->key != other->key || one->is_whole != other->is_whole ||
            one->least != other->least || one->greatest != other->greatest ||
            usual_value(one) != usual_value(other))
            return false;
    }
    return a->count == b->count;
}

static double random_value(const param *self, rng *random) {
    /* Add 1 for an integer parameter, so that flooring picks each value in its range equally
     * often. */
    const double span = self->greatest - self->least + self->is_whole;
    const double nearest_zero = fmin(fmax(0, self->least), self->greatest);
    const double direction = self->greatest > nearest_zero ? 1 : -1;
    const size_t choice = random_below(random, 9);
    const double fraction = random_fraction(random);
    const double value =
        choice == 0   ? self->least
        : choice == 1 ? self->greatest
        : choice == 2 ? usual_value(self)
        : choice == 3 ? self->least + span * fraction
        : choice == 4 ? nearest_zero + direction * expm1(log1p(span) * fraction)
                      : nearest_zero + direction * fmin(span, ldexp(1, (int)choice - 4)) * fraction;
    return fmin(fmax(self->is_whole ? floor(value) : value, self->least), self->greatest);
}

param_values random_params(const param_list *list, rng *random) {
    param_values drawn = {0};
    /* Sometimes use every default at once, since many kernels have a fast path for exactly that
     * case. */
    const bool are_usual = list->count == 0 || random_below(random, 6) == 0;
    for (const param *each = list->items; each < list->items + list->count; each++)
        set_param(&drawn, each->key, are_usual ? usual_value(each) : random_value(each, random));
    return drawn;
}
