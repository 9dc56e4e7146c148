#include "coverage_text.h"

#include "support/text.h"

void print_pass(const char *name, size_t count, const char *noun) {
    print_wrapped("", format("%s %s: %s %s%s matched the reference.", coloured(GREEN, "PASS"), name,
                             grouped(count), noun, plural(count)));
}

static const char *range_text(count_range range) {
    return range.least < range.most ? format("%zu..%zu", range.least, range.most)
                                    : format("%zu", range.least);
}

static const char *values_text(const coverage *met, const task_domain *domain) {
    if (domain->symbols.alphabet[0])
        return format("alphabet %s", printable(domain->symbols.alphabet));
    return format("%s %d..%d%s",
                  domain->symbols.form == SYMBOLS_NUMBERS ? "values" : "character codes",
                  met->values.low, met->values.high,
                  met->dims.most > 1 || (met->dims.most && is_real(domain->type))
                      ? format(", dims %s", range_text(met->dims))
                      : "");
}

static void print_params(const coverage *met, const param_list *params) {
    const char *text = "";
    for (size_t i = 0; i < params->count; i++) {
        const double least = met->least_params[i], greatest = met->greatest_params[i];
        text = format("%s, %s%s%s", text, params->items[i].name,
                      least == greatest ? format("=%.10g", least)
                                        : format(" %.10g..%.10g", least, greatest),
                      params->items[i].role == PARAM_KNOB ? " (a knob)" : "");
    }
    if (params->count)
        print_wrapped("  ", format("Parameters:%s.", text + 1));
}

static void print_compared(const coverage *met, const task_domain *domain) {
    const char *bands = met->banded
                            ? format(", band%s %s%s", met->radii.least < met->radii.most ? "s" : "",
                                     range_text(met->radii), met->unbanded ? " and none" : "")
                            : "";
    const char *opening = met->square > 1
                              ? format("Largest square %zux%zu, longest", met->square, met->square)
                              : "Longest";
    print_wrapped("  ", format("%s side %s, %s%s.", opening,
                               grouped(larger(met->most.rows, met->most.cols)),
                               values_text(met, domain), bands));
    print_params(met, &domain->params);
}

static void print_gap(const char *gap) {
    if (gap)
        print_wrapped("  ", format("Not checked: %s.", gap));
}

static void print_kernel_gaps(const coverage *met, const task_domain *domain,
                              const kernel_entry *entry, const oracle *judge) {
    if (entry->gives_path)
        print_gap(unjudged_about_paths(judge, domain));
    if (met->lacks_giant)
        print_gap(format("a pair of %s x %s, whose cells an int cannot count, since %s",
                         grouped(GIANT_SIDE), grouped(GIANT_SIDE),
                         met->lacks_giant == LACKS_TIME ? "that would take too long"
                                                        : "its table could take 32 GiB"));
    if (domain->may_leak)
        print_gap(in_its_words(entry, "memory leaks, because of --allow-leaks",
                               "memory leaks, which cannot be proved in Python"));
    if (entry->form == GRID_AS_ARRAY && domain_kind(domain)->stores_cells)
        print_gap("arrays that are not in C order (see takes=[\"strides\"])");
}

void print_coverage(const coverage *met, const task_domain *domain, const kernel_entry *entry,
                    const oracle *judge) {
    print_compared(met, domain);
    if (met->declined && entry)
        printf("  It declined %s more.\n", grouped(met->declined));
    if (met->only_run)
        print_wrapped("  ",
                      format("%s more, up to %zux%zu, had no right answer, and were only run "
                             "to look for crashes.",
                             grouped(met->only_run), met->largest_run.rows, met->largest_run.cols));
    if (area(met->too_slow_from))
        print_wrapped("  ", format("It ran past the time limit on a %zux%zu grid that has no right "
                                   "answer.",
                                   met->too_slow_from.rows, met->too_slow_from.cols));
    if (met->most_cells < smaller(domain->rows.most * domain->cols.most, GRIDPATH_MAX_CELLS))
        print_gap(
            format("grids of over %s cell%s", grouped(met->most_cells), plural(met->most_cells)));
    if (entry)
        print_kernel_gaps(met, domain, entry, judge);
}
