/* `gridpath check`: compares kernels' answers with the reference's. */
#include "search/check.h"
#include "commands.h"
#include "harness/subjects/runtimes.h"
#include "harness/verdicts/finding.h"
#include "search/verdict_file.h"
#include "support/files.h"

#include <stdlib.h>

check_run open_check_run(options *chosen, bool brings_rules) {
    require_folder(chosen->out);
    set_runtimes_for_checking();
    const question *asked = resolve_question(chosen, first_argument(chosen),
                                             JUDGES_KERNELS | (brings_rules ? BRINGS_RULES : 0));
    kernel_list kernels = choose_kernels(&chosen->kernels, false, asked);
    FOR_EACH (each, &kernels)
        record_verdict(each->label, UNDECIDED, 0, NULL);
    survive_interrupts();
    check_run search = begin_check_run(asked, kernels, chosen->out);
    search.were_named = chosen->given[OPTION_KERNEL];
    if (!chosen->grids.input)
        replay_saved_findings(&search);
    return search;
}

exit_status close_check_run(const options *chosen, check_run *self) {
    string_list skipped = {0};
    bool wants_all = !chosen->given[OPTION_LOAD] && !chosen->given[OPTION_KERNEL];
    for (size_t i = 0; wants_all && gridpath_builtin_at(i); i++)
        if (!kernels_named(&self->kernels,
                           &(string_list){(const char *[]){gridpath_builtin_at(i)->name}, 1})
                 .count)
            APPEND(&skipped, gridpath_builtin_at(i)->name);
    exit_status status = conclude_check_run(self, !chosen->grids.input, &skipped);
    free(skipped.items);
    finish_verdict_file();
    return status;
}

static exit_status run(options *chosen) {
    begin_verdict_file(chosen->reports.json);
    string_list paths = chosen->grids.input ? replay_paths(chosen->grids.input) : (string_list){0};
    chosen->asked.plan_seconds = chosen->given[OPTION_TIME] ? fmax(chosen->seconds, 1e-9) : 0;
    check_run search = open_check_run(chosen, chosen->grids.input);
    for (size_t i = 0; i < paths.count; i++)
        check_file(&search, paths.items[i], reading_for(&search.kernels, chosen->grids.reading));
    free(paths.items);
    if (!chosen->grids.input)
        check_planned(&search, PLAN_THOROUGH);

    return close_check_run(chosen, &search);
}

const command check_command = {
    .name = "check",
    .arguments = "[PROBLEM] [FILE[:NAME]]... [OPTION]...",
    .summary = "compare a kernel's answers with the right ones on many grids",
    .details = "Each FILE is a kernel file, such as `gridpath new` writes. With none, the built-in "
               "kernels are checked. A grid that fails is shrunk, explained and saved. Such saved "
               "findings are tried first on the next run.",
    .example = "mine.c\nproblem.json mine.py\nmine.c --reference plain.c\nmine.c --input "
               "gridpath-findings",
    .accepts =
        ACCEPTS(KERNEL_OPTIONS, {.id = OPTION_REFERENCE}, {.id = OPTION_TOLERANCE},
                {.id = OPTION_ALLOW_LEAKS}, {.id = OPTION_PARAM},
                {.id = OPTION_MIN,
                 .help = "Test only the kernels that find the least total. With a problem file, "
                         "make that its goal."},
                {.id = OPTION_BAND,
                 .help = "Test only with paths kept within N cells of the diagonal, and only the "
                         "kernels that take a band. Default: such kernels get many bands."},
                {.id = OPTION_SEED},
                {.id = OPTION_TIME,
                 .help = "The time to spend on each kernel. Grids that would not fit in it are "
                         "left out. Default: 15 for Python, and no limit for C."},
                FINDING_OPTIONS, {.id = OPTION_JSON, .help = "Write the verdicts as JSON."},
                {.id = OPTION_INPUT}, READING_OPTIONS, PAIR_OPTIONS, {.id = OPTION_PAIR}),
    .max_arguments = 1,
    .run = run,
};
