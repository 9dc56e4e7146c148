/* `gridpath call`: runs one kernel in a single process, for a debugger or a profiler. */
#include "commands.h"
#include "harness/hosts/foreground.h"
#include "harness/subjects/runtimes.h"
#include "inputs/formats/cases.h"
#include "search/check.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>

static void require_one_name(const kernel_list *kernels) {
    string_list names = {0};
    FOR_EACH (each, kernels)
        add_once(&names, "%s", printable(each->label));
    APPEND(&names, NULL);
    if (names.count > 2)
        fail("there are several kernels; choose one of %s with --kernel",
             joined(names.items, ", "));
    free(names.items);
}

/* Generates a grid for each --size and --pattern, as `bench` does. Returns no grids if the kernel
 * does not accept the chosen cell type, values or sizes. */
static trial generated_grids(const options *chosen, const kernel *tested) {
    const grid_choice *choice = &chosen->grids;
    const question *asked = &chosen->asked;
    const task_domain domain = generated_domain(tested, choice);
    trial input = {0};
    if ((asked->has_type && asked->type != domain.type) ||
        !domain_has_values(&tested->domain, domain.values) ||
        is_spare(&tested->entry, asked, asked->has_type ? asked->type : usual_type(&domain)))
        return input;
    FOR_EACH (size, &choice->sizes)
        if (!domain_has_shape(&domain, *size))
            return input;
    for (size_t s = 0; s < larger(choice->sizes.count, 1); s++) {
        shape size = choice->sizes.count ? choice->sizes.items[s] : usual_size(&domain, 1000);
        for (size_t p = 0; p < larger(choice->patterns.count, 1); p++) {
            grid_spec spec = generated_spec(&domain, choice, size, p, asked->seed);
            APPEND(&input, (call){.cells = domain_grid(&domain, &spec)});
        }
    }
    return input;
}

static bool takes_cases(const question *asked, const kernel *tested, const trial *cases) {
    gridpath_cell_type widest = GRIDPATH_U8;
    FOR_EACH (each, cases) {
        domain_complete(&tested->domain, &each->cells);
        widest = each->cells.type > widest ? each->cells.type : widest;
    }
    return domain_has_trial(&tested->domain, cases) && !is_spare(&tested->entry, asked, widest) &&
           (!asked->has_type || asked->type == tested->domain.type);
}

/* Returns the calls to make. A kernel may be declared several times, each time for a different set
 * of inputs; the first declaration that accepts the input is used. */
static lone_calls choose_calls(const options *chosen, const kernel_list *entries) {
    const char *path = chosen->grids.input;
    finding saved = {0};
    bool is_finding = path && load_finding(&saved, path);
    trial input = saved.input;
    /* A finding is a failing input that `check` saved. Run it with the numba and OpenMP settings
     * that `check` uses. */
    if (is_finding)
        set_runtimes_for_checking();
    if (path && !is_finding)
        append_cases(&input, path, &entries->items->domain.problem,
                     reading_for(entries, chosen->grids.reading));
    FOR_EACH (each, entries) {
        const kernel_entry *entry = &each->entry;
        if (chosen->grids.with_path && !entry->gives_path)
            continue;
        input = path ? input : generated_grids(chosen, each);
        if (is_finding && takes_finding(each, &chosen->asked, &saved))
            return (lone_calls){each, input, entry->gives_total, entry->gives_path,
                                .sanitized = saved.sanitized};
        bool with_path = chosen->grids.with_path || !entry->gives_total;
        if (!is_finding && (path ? takes_cases(&chosen->asked, each, &input) : input.count > 0))
            return (lone_calls){each, input, !with_path, with_path, .sanitized = false};
    }
    fail("%s does not take %s%s: it covers %s%s", printable(entries->items->label),
         path ? printable(path) : "those grids",
         chosen->grids.with_path ? " with --path" : band_option(&chosen->asked),
         covered_tasks(&entries->items->entry),
         entries->count > 1 ? ", and what else `gridpath list` shows" : "");
}

static exit_status run(options *chosen) {
    const char *path = chosen->grids.input;
    if (!chosen->given[OPTION_LOAD] && !chosen->given[OPTION_KERNEL])
        fail("name a kernel file, or a built-in kernel with --kernel");
    if (path && (is_folder(path) || is_json_name(path)))
        fail("%s: --input takes one finding's .in file, or a file of grids", printable(path));
    require_one_source_of_grids(chosen);
    const question *asked = resolve_question(chosen, first_argument(chosen),
                                             JUDGES_NOTHING | (path ? BRINGS_RULES : 0));
    kernel_list entries = choose_kernels(&chosen->kernels, false, asked);
    require_one_name(&entries);

    lone_calls calls = choose_calls(chosen, &entries);
    calls.seconds = chosen->given[OPTION_TIME] ? chosen->seconds : 0;
    if (entries.count > 1)
        note("calling the entry for %s", combination_name(&calls.tested->domain));
    int status =
        call_in_foreground(&calls, chosen->program_words ? chosen->program_words : ARGV(NULL));
    trial_free(&calls.input);
    exit(status);
}

const command call_command = {
    .name = "call",
    .arguments = "[PROBLEM] FILE[:NAME] [OPTION]... [-- TOOL [ARG]...]",
    .summary = "run one kernel by itself, under gdb, valgrind or perf",
    .details = "The kernel runs in a single process, and its answer is not checked.",
    .example =
        "mine.c --input gridpath-findings/NAME.in -- gdb --args\nmine.c --time 3 -- perf record",
    .accepts = ACCEPTS(
        KERNEL_OPTIONS,
        {.id = OPTION_INPUT,
         .argument = "FILE",
         .help = "Call the kernel on a saved finding, or on a file of grids."},
        READING_OPTIONS, GRID_OPTIONS, PAIR_OPTIONS, {.id = OPTION_PAIR}, {.id = OPTION_MIN},
        {.id = OPTION_PARAM},
        {.id = OPTION_PATH, .help = "Ask the kernel for a path as well as the total."},
        {.id = OPTION_TIME,
         .help = "Repeat the last call for this long, as a profiler needs. Default: call once."}),
    .max_arguments = 1,
    .runs_program = true,
    .run = run,
};
