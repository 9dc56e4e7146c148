/* `bench` for kernels: checks them, and times the right ones side by side. */
#include "checking/check.h"
#include "request.h"
#include "timers.h"

#include <stdlib.h>

/* The user's kernels decide what is timed. Only if there are none do the library's. */
static workload_list choose_workloads(const timing_request *job, const kernel_list *named) {
    workload_list works = {0};
    bool has_own = false;
    FOR_EACH (each, named)
        has_own |= !each->entry.is_library;
    FOR_EACH (each, named)
        if (!has_own || !each->entry.is_library)
            add_workloads(&works, job->asked, &job->grids, each);
    if (works.count == 0)
        fail(
            "no chosen kernel takes those grids; `gridpath list` shows what each covers, and a "
            "kernel that names no problem or moves of its own needs a problem file or --reference");
    return works;
}

static bool is_baseline(const kernel *candidate, const workload *work) {
    return is_builtin(candidate->file) &&
           strcmp(candidate->label, work->with_path ? BASELINE_PATH_KERNEL : BASELINE_KERNEL) == 0;
}

static kernel_list entrants(const timing_request *job, const kernel_list *all,
                            const workload_list *works, string_list *notes) {
    kernel_list kernels = {0};
    FOR_EACH (each, all) {
        bool is_wanted = is_named(each, &job->kernels.names);
        bool is_used = false;
        FOR_EACH (work, works)
            is_used |= takes_workload(each, work) && (is_wanted || is_baseline(each, work));
        if (is_used)
            APPEND(&kernels, *each);
        else if (is_wanted && !each->entry.is_library)
            add_once(notes, "%s (%s) takes none of these grids, and was not timed", each->label,
                     combination_name(&each->domain));
    }
    keep_until_exit(kernels.items);
    return kernels;
}

/* Checks each kernel on a short plan and on the grids to be timed. Only kernels that pass both get
 * benchmarks. */
static benchmark_list checked_benchmarks(check_run *screen, workload_list *works,
                                         string_list *notes) {
    const kernel *kernels = screen->kernels.items;
    size_t count = screen->kernels.count;
    bool *solved = allocate(works->count * count, sizeof *solved);
    check_planned(screen, PLAN_SCREEN);
    require_quiet_machine(screen);
    for (size_t i = 0; i < works->count * count; i++) {
        workload *work = &works->items[i / count];
        if (has_failed(screen, i % count) || !takes_workload(&kernels[i % count], work))
            continue;
        solved[i] = solves_workload(screen, i % count, work);
        if (!solved[i] && !has_failed(screen, i % count))
            add_once(notes, "%s declined the %zux%zu %s, and was not timed on it",
                     kernels[i % count].label, work->size.rows, work->size.cols,
                     work->domain.problem.name);
    }
    benchmark_list benchmarks = {0};
    for (size_t w = 0; w < works->count; w++) {
        size_t before = benchmarks.count;
        for (size_t k = 0; k < count; k++)
            if (solved[w * count + k] && !has_failed(screen, k))
                APPEND(&benchmarks, new_benchmark(&kernels[k], &works->items[w]));
        if (benchmarks.count > before)
            APPEND(&benchmarks, new_benchmark(NULL, &works->items[w]));
    }
    for (size_t k = 0; k < count; k++)
        if (has_failed(screen, k))
            add_once(notes, "%s (%s) FAILED its check, and was not timed", kernels[k].label,
                     combination_name(&kernels[k].domain));
    free(solved);
    return benchmarks;
}

/* Notes what the table will not show. False if the machine was too busy to time the benchmark. */
static bool note_gaps(const benchmark *timed, const benchmark *floor, string_list *notes) {
    const char *name = timed->times.kernel, *where = grid_name(&timed->times);
    if (timed->failure && timed->failure->declined)
        add_once(notes, "%s declined a grid of %s, and was not timed on it", name, where);
    if (timed->failure && timed->failure->kind != TOO_BUSY)
        return true;
    if (timed->times.samples.count < MIN_SAMPLES) {
        add_once(notes,
                 "%s is left out of %s: the machine is too busy, and too few of its "
                 "batches kept the CPU",
                 name, where);
        return false;
    }
    if (timed != floor)
        note_if_below_floor(timed, &floor->times, notes);
    return true;
}

exit_status race_kernels(const timing_request *job, results *run, string_list *notes) {
    require_host(HOST_TIMER);
    kernel_list loaded = load_kernels(&job->kernels, true, job->asked->oracle);
    kernel_list all = bind_kernels(&loaded, job->asked, &loaded);
    kernel_list named = kernels_named(&all, &job->kernels.names);
    workload_list works = choose_workloads(job, &named);
    check_run screen = begin_check_run(job->asked, entrants(job, &all, &works, notes), job->out);
    benchmark_list benchmarks = checked_benchmarks(&screen, &works, notes);
    file_list files = files_of(&screen.kernels);
    measure_all(&benchmarks, &files, job->asked->kernel_seconds, job->asked->seed);
    run->context = current_context(job->asked->seed, job->command_line, &files);

    bool failed = screen.findings > 0, timed_own = false, was_quiet = true;
    FOR_EACH (each, &benchmarks) {
        const benchmark *floor = each;
        while (floor->tested)
            floor++;
        failed |= has_fault(each);
        note_preparation(each, notes);
        was_quiet &= note_gaps(each, floor, notes);
    }
    FOR_EACH (each, &benchmarks) {
        bool is_timed = each->times.samples.count >= MIN_SAMPLES;
        timed_own |= is_timed && each->tested && !is_builtin(each->tested->file);
        if (is_timed)
            APPEND(&run->all, each->times);
        else
            free(each->times.samples.items);
    }
    free(benchmarks.items);
    free_workloads(&works);
    bool missed_own = job->kernels.files.count && !timed_own;
    if (missed_own && !failed)
        APPEND(notes, "no loaded kernel was timed");
    return failed ? EXIT_FINDING : missed_own || !was_quiet ? EXIT_CANNOT : EXIT_PASSED;
}
