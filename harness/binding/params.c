/* Settles the range and default of each kernel parameter, from the kernel's declaration, its
 * reference's, and --param. */
#include "question.h"

#include "support/text.h"

static const char *value_text(const param *self, double value) {
    return format("%s",
                  cell_text(self->is_whole && value == floor(value) && fabs(value) <= INT32_MAX
                                ? GRIDPATH_I32
                                : GRIDPATH_F64,
                            value)
                      .text);
}

static const char *range_text(const param *self) {
    return format("%s..%s", value_text(self, self->least), value_text(self, self->greatest));
}

static void share_with(param *own, const param *theirs, const char *label) {
    param both = *own;
    both.is_whole |= theirs->is_whole;
    both.least = fmax(own->least, theirs->least);
    both.greatest = fmin(own->greatest, theirs->greatest);
    both.usual = isnan(own->usual) ? usual_value(theirs) : own->usual;
    if (both.is_whole) {
        both.least = ceil(both.least);
        both.greatest = floor(both.greatest);
        both.usual = round(both.usual);
    }
    if (both.least > both.greatest)
        fail("%s takes %s from %s, but its reference only from %s", printable(label), own->name,
             range_text(own), range_text(theirs));
    both.usual = fmin(fmax(both.usual, both.least), both.greatest);
    *own = both;
}

static void apply_choice(param *self, const param_choice *choice, const char *label) {
    if (self->role == PARAM_OF_REFERENCE && choice->values.count > 1)
        fail("--param %s has several values, but %s has no such parameter", self->name,
             printable(label));
    FOR_EACH (value, &choice->values)
        if (*value < self->least || *value > self->greatest ||
            (self->is_whole && *value != floor(*value)))
            fail("--param %s=%s: for %s, it must be a %snumber in %s", self->name,
                 value_text(self, *value), printable(label), self->is_whole ? "whole " : "",
                 range_text(self));
    self->usual = choice->values.items[0];
    if (choice->values.count == 1)
        self->least = self->greatest = self->usual;
}

const param_choice *choice_of(const question *asked, const char *name) {
    FOR_EACH (each, &asked->params)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

void settle_params(task_domain *domain, const question *asked, const char *label) {
    const param_list theirs = reference_params(asked->oracle, domain);
    param_list *all = &domain->params;
    for (param *own = all->items; own < all->items + all->count; own++) {
        const param *twin = find_param(&theirs, own->name);
        if (twin)
            share_with(own, twin, label);
        own->role = twin ? PARAM_SHARED : PARAM_KNOB;
    }
    for (const param *each = theirs.items; each < theirs.items + theirs.count; each++) {
        if (!find_param(all, each->name)) {
            all->items[all->count] = *each;
            all->items[all->count++].role = PARAM_OF_REFERENCE;
        }
    }
    for (param *each = all->items; each < all->items + all->count; each++) {
        const param_choice *choice = choice_of(asked, each->name);
        each->usual = usual_value(each);
        if (choice)
            apply_choice(each, choice, label);
        if (each->role == PARAM_OF_REFERENCE)
            each->least = each->greatest = each->usual;
    }
}
