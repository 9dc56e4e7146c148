/* Suggests causes and fixes for a reported failure, worded for C, Python or a whole program. */
#include "report.h"

static const char *hint_on_fault(const finding *self) {
    const kernel_entry *entry = self->entry;
    if (self->needs_emptiness)
        return in_its_words(
            entry, "a sequence is empty; if the kernel need not take that, set .min_side = 1",
            "a sequence is empty; if the kernel need not take that, give min_side=1");
    if (self->outcome.among_threads)
        return "it is right alone, and failed while other threads called it; look for static data";
    if (is_sparse(self->input.items[self->outcome.call].layout) && entry->form == GRID_IN_C)
        return "the rows are far apart; work out row * stride in size_t, or declare a .max_side";
    switch (self->outcome.kind) {
    case FAULT_STATEFUL:
        return in_its_words(
            entry,
            "the last call is right alone; look for static data, or memory that is not cleared",
            "the last call is right alone; look for a global, a cache or a mutable default "
            "argument");
    case FAULT_LEAK:
        return "free what each call allocates, on every way out; if the leak is in a library that "
               "you call, such as OpenMP's runtime, give --allow-leaks";
    case FAULT_FLOAT_CONTROLS:
        return "the caller's arithmetic depends on it; save it first, and restore it before "
               "returning";
    case FAULT_OVER_READ:
        return "the input has no padding; load its last values through a buffer or a mask";
    case FAULT_STACK_OVERFLOW:
        return in_its_words(entry, "use a loop and the heap, or declare a .max_side",
                            "use a loop, or give max_side=");
    case FAULT_EXCEPTION:
        return starts_with(self->outcome.detail, "RecursionError") ? "use a loop, or give max_side="
                                                                   : NULL;
    case FAULT_WRONG_STATUS:
        return in_its_words(entry,
                            "where there is no path return GRIDPATH_NO_PATH, and to decline a grid "
                            "GRIDPATH_UNSUPPORTED",
                            "where there is no path raise gridpath.NoPath, and to decline a grid "
                            "return NotImplemented");
    case FAULT_CRASH:
        return self->input.count > 1 && entry->form == GRID_IN_C
                   ? "an earlier call may have overrun a buffer; `gridpath fuzz` names that line"
                   : NULL;
    default:
        return NULL;
    }
}

/* Adds a hint if a wrong floating-point total is close enough to be a rounding error, or is the
 * square root of the right total. */
static void add_total_hint(const finding *self, string_list *hints) {
    const grid *cells = &self->input.items[self->outcome.call].cells;
    if (!is_real(cells->type) || !self->outcome.has_total || self->domain.is_bit_exact)
        return;
    const double right = ask_oracle(self->oracle, &self->domain, cells).total.real;
    const double given = self->outcome.total.real, error = fabs(given - right);
    const double share = error / tolerance_scale(&self->domain, cells, right);
    if (share > 0 && share <= 1e-3 &&
        error <= error_of_careless_rounding(&self->domain, cells, right))
        add_once(hints,
                 "it is off by only %.1g of the total or the largest cell; if your method loses "
                 "that much to rounding, allow for it, as by --tolerance %g",
                 share,
                 fmax(pow(10, ceil(log10(share)) + 1), cells->type == GRIDPATH_F32 ? 1e-4 : 1e-9));
    else if (given > 0 && fabs(given * given - right) <= 1e-5 * right)
        add_once(hints, "it gave the square root of the right total, as many DTW libraries do; %s",
                 in_its_words(self->entry,
                              "square it before you store it, as `finish` does in Python",
                              "give finish=lambda distance: distance**2"));
}

/* Adds a hint that says exactly which cells around the diagonal (the band) a path may use, since
 * libraries define bands in different ways. */
static void add_band_hint(const finding *self, string_list *hints) {
    const grid *cells = &self->input.items[self->outcome.call].cells;
    fault kind = self->outcome.kind;
    if (!cells->band.is_set ||
        (kind != FAULT_WRONG_TOTAL && kind != FAULT_WRONG_PATH && kind != FAULT_WRONG_STATUS))
        return;
    long long excess = (long long)cells->cols - (long long)cells->rows, radius = cells->band.radius;
    add_once(
        hints,
        "a cell is open if %lld <= column - row <= %lld; closed cells are drawn in parentheses",
        (excess < 0 ? excess : 0) - radius, (excess > 0 ? excess : 0) + radius);
    if (excess != 0)
        add_once(hints,
                 "for unequal lengths some libraries use another band, such as max(band, abs(n - "
                 "m)); if yours does so on purpose, test it on equal lengths with %s",
                 in_its_words(self->entry, ".equal_sides = 1", "equal_sides=True"));
}

static void add_knob_hint(const finding *self, string_list *hints) {
    const param_list *params = &self->domain.params;
    const grid *cells = &self->input.items[self->outcome.call].cells;
    for (const param *each = params->items; each < params->items + params->count; each++)
        if (each->role == PARAM_KNOB && param_value(each, &cells->params) != each->usual &&
            self->outcome.has_total)
            add_once(hints,
                     "%s is a knob: the reference has no parameter of that name, so it must not "
                     "change the answer",
                     each->name);
}

static void add_kernel_hints(const finding *self, string_list *hints) {
    const problem_spec *problem = &self->domain.problem;
    if (hint_on_fault(self))
        APPEND(hints, hint_on_fault(self));
    if (self->entry->form == GRID_AS_LISTS && has_growing_rows(problem))
        APPEND(hints, "it got the triangle as a square, filled up with zeros; for ragged rows, "
                      "give form=\"judge\"");
    else if (self->entry->form == GRID_AS_LISTS && problem->cells == CELLS_PACKED)
        APPEND(hints,
               "it got each cell as a number; for the symbols that are drawn, give form=\"judge\"");
    add_total_hint(self, hints);
    add_band_hint(self, hints);
    add_knob_hint(self, hints);
}

static bool has_wall_in(const finding *self, const grid *cells) {
    double wall = 0;
    for (size_t i = 0; domain_wall(&self->domain, &wall) && i < value_count(cells); i++)
        if (cell_at(cells, i) == wall)
            return true;
    return false;
}

static void add_program_hints(const finding *self, string_list *hints) {
    const problem_spec *problem = &self->domain.problem;
    const grid *cells = &self->input.items[self->outcome.call].cells;
    const char *right = self->right_output, *output = self->outcome.output;
    if (self->wants_commas)
        APPEND(hints,
               "it is right when the cells are separated by commas; if the judge uses those, "
               "put \"separator\": \",\" in a problem file");
    if (!self->oracle->name || !*right)
        return;
    if (has_wall_in(self, cells) || problem->cells == CELLS_PACKED)
        APPEND(hints, "if the statement forbids this input, let the reference decline it by "
                      "exiting with status 77");
    size_t first = strcspn(right, " \t\r\n");
    bool starts_alike = strncmp(output, right, first + 1) == 0,
         has_words = right[strspn(right, "0123456789-.e \t\r\n")];
    if (self->outcome.kind == FAULT_WA && !self->has_checker && (starts_alike || has_words))
        APPEND(hints,
               "if several outputs are right, as tied routes are, judge them with --checker");
}

string_list hints_for(const finding *self) {
    string_list hints = {0};
    if (self->outcome.rate.runs && !self->outcome.among_threads)
        APPEND(&hints,
               "look for a race, unset memory or a random choice; a replay repeats until it shows");
    else if (self->entry)
        add_kernel_hints(self, &hints);
    else
        add_program_hints(self, &hints);
    return hints;
}
