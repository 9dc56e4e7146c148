/* `gridpath compare`: says whether a new version of a kernel is faster or slower than the old. */
#include "bench/gate/gate.h"
#include "commands.h"
#include "harness/subjects/user_oracles.h"
#include "support/files.h"

static bool is_saved_result(const char *name) {
    return is_json_name(name) ||
           (file_exists(name) && !is_kernel_file_name(name) && strcmp(name, BUILTIN_FILE) != 0);
}

static void refuse_options_for_kernels(const options *chosen) {
    static const option_id needs_kernels[] = {
        OPTION_INSTRUCTIONS, OPTION_SIZE,  OPTION_PATTERN,   OPTION_VALUES, OPTION_MIN,
        OPTION_PATH,         OPTION_INPUT, OPTION_REFERENCE, OPTION_TYPE,   OPTION_TOLERANCE,
        OPTION_ALLOW_LEAKS,  OPTION_BAND,  OPTION_METRIC,    OPTION_DIMS,   OPTION_PAIR,
        OPTION_DIVERGENCE,   OPTION_PARAM, OPTION_BATCH};
    for (size_t i = 0; i < COUNT_OF(needs_kernels); i++)
        if (chosen->given[needs_kernels[i]])
            fail("--%s needs kernel files, not saved results", option_texts[needs_kernels[i]].name);
}

static exit_status run(options *chosen) {
    const string_list *sides = &chosen->arguments;
    if (sides->count != (chosen->base ? 1U : 2U))
        fail("usage: gridpath compare OLD NEW, or gridpath compare --base REF FILE");
    FOR_EACH (each, sides)
        if (strstr(*each, ".json:") && !file_exists(*each))
            fail("%s: saved results take no :NAME; choose from them with --kernel", *each);
    if (chosen->build && !chosen->base)
        fail("--build goes with --base, and builds both revisions");
    bool saved = !chosen->build && is_saved_result(sides->items[0]);
    if ((!chosen->build && saved != is_saved_result(sides->items[sides->count - 1])) ||
        (saved && chosen->base))
        fail("a saved result can be compared only with another saved result");
    if (saved)
        refuse_options_for_kernels(chosen);
    chosen->asked.pairs.is_set |= chosen->given[OPTION_DIVERGENCE];
    const question *asked =
        resolve_question(chosen, NULL, saved ? 0 : JUDGES_KERNELS | TIMES_KERNELS);
    timing_request job = timing_request_of(chosen);
    require_reports(&chosen->reports);

    static comparison result; /* static, so that its memory stays reachable until exit */
    result = (comparison){.old_name = sides->items[0],
                          .new_name = sides->items[sides->count - 1],
                          .threshold = chosen->threshold_percent / 100,
                          .is_saved = saved,
                          .in_instructions = chosen->given[OPTION_INSTRUCTIONS],
                          .context = current_context(asked->seed, chosen->command_line)};
    if (saved)
        compare_saved_results(&job, &result);
    else
        compare_kernel_files(&job, &result);

    conclude_oracle(asked->oracle);
    exit_status status = decide_gate(&result, job.allows_missing);
    report_comparison(&result, status, &chosen->reports);
    return status;
}

const command compare_command = {
    .name = "compare",
    .arguments = "(OLD NEW | --base REF FILE) [OPTION]...",
    .summary = "say whether a new version of a kernel is faster or slower",
    .details =
        "OLD and NEW are kernel files, `builtin` for gridpath's own kernels, or results that "
        "--json saved. The exit status is 3 if NEW is slower, so that CI can fail on it.",
    .example = "mine.c avx.c\nbuiltin:best mine.c\n--base main mine.c",
    .accepts = ACCEPTS(
        {.id = OPTION_BASE}, {.id = OPTION_BUILD}, {.id = OPTION_KERNEL}, {.id = OPTION_PROBLEM},
        {.id = OPTION_REFERENCE}, {.id = OPTION_TOLERANCE}, {.id = OPTION_ALLOW_LEAKS},
        GRID_OPTIONS,
        {.id = OPTION_INPUT, .argument = "FILE", .help = "Time the grids in this file."},
        READING_OPTIONS, PAIR_OPTIONS, {.id = OPTION_PAIR}, {.id = OPTION_DIVERGENCE},
        TIMED_PARAM_OPTIONS, {.id = OPTION_MIN}, {.id = OPTION_PATH}, {.id = OPTION_THRESHOLD},
        {.id = OPTION_TIME,
         .help = "The longest to keep measuring while a verdict is unsure. Default: 7 to 60, by "
                 "the number of kernels."},
        {.id = OPTION_INSTRUCTIONS}, {.id = OPTION_ALLOW_MISSING}, REPORT_OPTIONS, FINDING_OPTIONS),
    .max_arguments = 2,
    .run = run,
};
