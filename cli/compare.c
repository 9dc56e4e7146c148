#include "bench/reports/summary.h"
#include "commands.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t by_verdict[CHANGE_SLOWER + 1];
    size_t compared, gone, too_busy;
    size_t without_baseline, unexplained; /* not compared, for a documented reason or for another */
    size_t slower_than_wrong;             /* slower, but than an OLD that is wrong */
} totals;

static totals add_up(const comparison *self) {
    totals sum = {0};
    FOR_EACH (pair, &self->pairs) {
        sum.gone += pair->gone;
        sum.too_busy += pair->too_busy;
        sum.without_baseline += pair->has_no_baseline;
        sum.unexplained += pair->remark && !pair->gone && !pair->has_no_baseline;
        sum.compared += !pair->remark;
        sum.by_verdict[pair->verdict] += !pair->remark;
        sum.slower_than_wrong += !pair->remark && pair->old_fault && pair->verdict == CHANGE_SLOWER;
    }
    return sum;
}

static exit_status gate(const totals *sum, size_t findings, bool allows_missing) {
    if (findings)
        return EXIT_FINDING;
    if (sum->by_verdict[CHANGE_SLOWER] > sum->slower_than_wrong || (sum->gone && !allows_missing))
        return EXIT_SLOWER;
    bool is_excused = (sum->without_baseline || sum->gone) && !sum->unexplained;
    return !sum->too_busy && (sum->compared || is_excused) ? EXIT_HELD : EXIT_CANNOT;
}

static bool is_saved_result(const char *name) {
    return ends_with(name, ".json") ||
           (file_exists(name) && !is_kernel_file_name(name) && strcmp(name, BUILTIN_SOURCE) != 0);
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
    require_one_source_of_grids(chosen);
    require_reports(&chosen->reports);

    comparison result = {.old_name = sides->items[0],
                         .new_name = sides->items[sides->count - 1],
                         .threshold = chosen->threshold_percent / 100,
                         .in_instructions = chosen->given[OPTION_INSTRUCTIONS]};
    run_context context;
    size_t findings = 0;
    if (saved)
        compare_saved_results(chosen, &result, &context);
    else
        findings = compare_kernel_files(chosen, &result, &context);

    totals sum = add_up(&result);
    const size_t *count = sum.by_verdict;
    if (count[CHANGE_UNSURE])
        APPEND(
            &result.notes,
            format("warning: %zu unsure, which does not fail the gate; %s", count[CHANGE_UNSURE],
                   saved ? "saved results are weak evidence, so compare the kernel files themselves"
                         : "try a longer --time, or --instructions"));
    if (sum.gone && !chosen->given[OPTION_ALLOW_MISSING])
        APPEND(&result.notes, "if a kernel was meant to go, pass --allow-missing; to pair two "
                              "names, write FILE:NAME");
    exit_status status = gate(&sum, findings, chosen->given[OPTION_ALLOW_MISSING]);
    if (sum.slower_than_wrong)
        APPEND(&result.notes, "being slower than an OLD that is wrong does not fail the gate: it "
                              "is what the fix cost");
    if (sum.too_busy)
        APPEND(&result.notes, "too few batches kept the CPU; try a quieter machine, a smaller "
                              "--size, or --instructions");
    else if (status == EXIT_CANNOT && !saved)
        APPEND(&result.notes,
               "if a kernel declines these grids, choose others with --size or --values");
    const char *conclusion =
        format("%s: %zu faster, %zu same, %zu slower, %zu unsure%s%s, at a threshold of %g%%",
               status == EXIT_HELD ? (sum.compared ? "passed" : "passed, but NO SPEED WAS COMPARED")
               : status == EXIT_CANNOT ? (sum.compared ? "NOT ALL COMPARED" : "NOTHING COMPARED")
                                       : "FAILED",
               count[CHANGE_FASTER], count[CHANGE_SAME], count[CHANGE_SLOWER], count[CHANGE_UNSURE],
               sum.gone ? format(", %zu gone", sum.gone) : "",
               findings ? format(", %zu wrong", findings) : "", chosen->threshold_percent);
    report_comparison(&result, conclusion, &context, &chosen->reports);
    free_comparison(&result);
    return status;
}

const command compare_command = {
    .name = "compare",
    .arguments = "(OLD NEW | --base REF FILE) [OPTION]...",
    .summary = "gate on speed: two kernel files, `builtin`, or two saved results",
    .example = "builtin:avx2 mine.c",
    .accepts = ACCEPTS(
        {.id = OPTION_BASE}, {.id = OPTION_BUILD}, {.id = OPTION_KERNEL}, {.id = OPTION_PROBLEM},
        GRID_OPTIONS, {OPTION_INPUT, "time the grids in this file"}, {.id = OPTION_MIN},
        {.id = OPTION_PATH}, {.id = OPTION_THRESHOLD},
        {OPTION_TIME, "the longest to sample while unsure (7 to 60, by the count of kernels)"},
        {.id = OPTION_INSTRUCTIONS}, {.id = OPTION_ALLOW_MISSING}, REPORT_OPTIONS, FINDING_OPTIONS),
    .max_arguments = 2,
    .run = run,
};
