#include "checking/check.h"
#include "checking/contract.h"
#include "commands.h"
#include "judging/finding.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

hunt open_hunt(const options *chosen) {
    require_folder(chosen->hunting.out);
    kernel_list kernels = load_kernels(&chosen->kernels, false);
    keep_chosen(&kernels, &chosen->kernels);
    survive_interrupts();
    return begin_hunt(kernels, chosen->hunting);
}

exit_status close_hunt(const options *chosen, hunt *self) {
    string_list skipped = {0};
    bool wants_all = !chosen->given[OPTION_LOAD] && !chosen->given[OPTION_KERNEL];
    for (size_t i = 0; wants_all && gridpath_builtin_at(i); i++)
        if (!has_builtin(&self->kernels, gridpath_builtin_at(i)->name))
            APPEND(&skipped, gridpath_builtin_at(i)->name);
    exit_status status = conclude_hunt(self, !chosen->grids.input, &skipped);
    free(skipped.items);
    return status;
}

static exit_status run(options *chosen) {
    take_problem(chosen, false);
    string_list paths = chosen->grids.input ? replay_paths(chosen->grids.input) : (string_list){0};
    hunt search = open_hunt(chosen);
    for (size_t i = 0; i < paths.count; i++)
        check_file(&search, paths.items[i],
                   chosen->kernels.has_problem ? &chosen->kernels.problem : NULL);
    free(paths.items);
    if (!chosen->grids.input)
        check_planned(&search, PLAN_THOROUGH);

    /* This runs in our own process, so only once the library has proved harmless in a worker. */
    const char *broken =
        chosen->given[OPTION_LOAD] || search.findings ? NULL : broken_library_promise();
    if (broken) {
        printf("%s libgridpath: %s\n\n", coloured(RED, "FAIL"), broken);
        search.findings++;
    }
    return close_hunt(chosen, &search);
}

const command check_command = {
    .name = "check",
    .arguments = "[PROBLEM] [OPTION]...",
    .summary = "hold kernels to the reference on a fixed sweep of grids",
    .example = "--load mine.c",
    .accepts = ACCEPTS(KERNEL_OPTIONS, {.id = OPTION_SEED}, FINDING_OPTIONS, {.id = OPTION_INPUT}),
    .max_arguments = 1,
    .run = run,
};
