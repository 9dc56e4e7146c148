/* `gridpath list`: prints a table of the built-in kernels and those in the user's files. */
#include "commands.h"

#include <stdlib.h>

const char *covered_tasks(const kernel_entry *entry) {
    const task_domain claimed = bind_entry(entry, &(question){.oracle = our_oracle()}).domain,
                      *domain = &claimed;
    const char *text = combination_name(domain);
    value_range whole = whole_range(domain->type);
    if (domain->symbols.alphabet[0])
        text = format("%s, alphabet %s", text, domain->symbols.alphabet);
    else if (!domain_has_values(domain, whole))
        text = format("%s, cells %d..%d", text, domain->values.low, domain->values.high);
    if (entry->max_side)
        text = format("%s, sides to %zu", text, longest_side(domain));
    if (entry->equal_sides)
        text = format("%s, equal sides", text);
    if (domain->dims.most > 1)
        text = format("%s, dims to %zu", text, domain->dims.most);
    if (domain->takes & GRIDPATH_TAKES_WALLS)
        text = format("%s, walls", text);
    if (domain->takes & GRIDPATH_TAKES_NO_PATH)
        text = format("%s, no path", text);
    if (domain->takes & GRIDPATH_TAKES_THREADS)
        text = format("%s, threads", text);
    if (domain->problem.rules.has_band)
        text = format("%s, band %u", text, domain->problem.rules.band);
    else if (varies_band(domain))
        text = format("%s, bands", text);
    for (const param *each = entry->params.items; each < entry->params.items + entry->params.count;
         each++)
        text = format("%s, %s %.15g..%.15g", text, each->name, each->least, each->greatest);
    if (entry->is_batched)
        text = format("%s, batches", text);
    return entry->prepares ? format("%s; it prepares", text) : text;
}

static exit_status run(options *chosen) {
    const kernel_choice wanted = chosen->kernels;
    table kernels = {.alignment = "lllll"};
    TABLE_ROW(&kernels, "kernel", "covers", "paths", "runs here", "what it is");
    string_list loaded_names = {0};
    FOR_EACH (name, &wanted.names)
        if (!builtin_named(*name))
            APPEND(&loaded_names, *name);
    for (size_t i = 0; gridpath_builtin_at(i); i++) {
        const gridpath_builtin *each = gridpath_builtin_at(i);
        if (wanted.names.count == 0 || list_has(&wanted.names, each->name))
            TABLE_ROW(&kernels, each->name, "every problem, goal and type",
                      each->best_path ? "yes" : "no", each->runs_here() ? "yes" : "no",
                      each->method);
    }
    /* Load only the names that are not built in, so that a built-in kernel can be listed even if
     * this CPU cannot run it. */
    kernel_list all = load_kernels(&(kernel_choice){.files = wanted.files, .names = loaded_names},
                                   true, our_oracle());
    FOR_EACH (each, &all)
        if (!is_builtin(each->file) && is_named(each, &wanted.names))
            TABLE_ROW(&kernels, each->label, covered_tasks(&each->entry),
                      !each->entry.gives_total ? "only"
                      : each->entry.gives_path ? "yes"
                                               : "no",
                      "loads", each->file->name);
    table_print(stdout, &kernels);
    table_free(&kernels);
    free(loaded_names.items);
    return EXIT_PASSED;
}

const command list_command = {
    .name = "list",
    .arguments = "[FILE]... [OPTION]...",
    .summary = "list the kernels, what they solve, and whether this CPU runs them",
    .example = "mine.c\n--kernel avx2",
    .accepts = ACCEPTS(KERNEL_OPTIONS),
    .run = run,
};
