/* `bench` for kernels: checks them, and times the right ones side by side. */
#include "harness/subjects/user_oracles.h"
#include "request.h"
#include "search/check.h"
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

/* The reference's time for one call. It has answered these grids before, so it has no setting up or
 * compiling left to do. Gives 0 if it does not answer again. */
static double time_as_oracle(oracle *judge, const workload *work) {
    size_t calls = work->is_from_file ? work->grids.count : 1;
    double seconds = 0;
    for (size_t i = 0; i < calls; i++) {
        const call input = rotation_call(&work->grids, i);
        renew_budget(&judge->effort);
        if (!is_answered(ask_oracle(judge, &work->domain, &input.cells)))
            return 0;
        seconds += judge->effort.spent;
    }
    return seconds / (double)calls;
}

/* What the kernels of a workload are measured against: the user's reference, or else the read
 * floor. The reference gets the same grids in its own cell type. */
static benchmark yardstick(oracle *judge, const workload *work) {
    kernel *reference = keep_until_exit(allocate(1, sizeof *reference));
    if (!oracle_kernel(judge, &work->domain, reference))
        return new_benchmark(NULL, work);
    reference->label = BASELINE_REFERENCE;
    workload *own = keep_until_exit(allocate(1, sizeof *own));
    *own = *work;
    own->domain.type = reference->domain.type;
    own->with_path &= reference->entry.gives_path;
    own->grids = converted_rotation(&work->grids, &own->domain);
    keep_until_exit(own->grids.block);
    benchmark baseline = new_benchmark(reference, own);
    baseline.is_reference = true;
    baseline.single_seconds = time_as_oracle(judge, work);
    return baseline;
}

static file_list timed_files(const benchmark_list *benchmarks) {
    file_list files = {0};
    FOR_EACH (each, benchmarks) {
        bool is_new = each->tested;
        FOR_EACH (file, &files)
            is_new = is_new && *file != each->tested->file;
        if (is_new)
            APPEND(&files, each->tested->file);
    }
    return files;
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
            APPEND(&benchmarks, yardstick(screen->asked->oracle, &works->items[w]));
    }
    for (size_t k = 0; k < count; k++)
        if (has_failed(screen, k))
            add_once(notes, "%s (%s) FAILED its check, and was not timed", kernels[k].label,
                     combination_name(&kernels[k].domain));
    free(solved);
    return benchmarks;
}

static bool has_time(const benchmark *timed) {
    return timed->times.samples.count >= MIN_SAMPLES ||
           (timed->is_reference && timed->times.samples.count &&
            timed->single_seconds > LONG_BATCH_SECONDS);
}

/* Notes what the table will not show. False if too few of the benchmark's batches kept the CPU. */
static bool note_gaps(const benchmark *timed, string_list *notes) {
    const char *name = timed->times.kernel, *where = grid_name(&timed->times);
    if (timed->failure && timed->failure->declined)
        add_once(notes, "%s declined a grid of %s, and was not timed on it", name, where);
    if (timed->is_reference && has_fault(timed))
        add_once(notes, "%s is left out of %s: %s while it was timed", name, where,
                 fault_name(timed->failure->kind));
    if (timed->failure && timed->failure->kind != TOO_BUSY)
        return true;
    if (timed->times.samples.count >= MIN_SAMPLES)
        return true;
    if (has_time(timed)) {
        add_once(notes, "%s is slow on %s, so its time is from a single call", name, where);
        return true;
    }
    add_once(notes, "%s is left out of %s: %s", name, where,
             slowness(timed) ? format("it is %s", slowness(timed))
                             : "the machine is too busy, and too few of its batches kept the CPU");
    return false;
}

/* Warns of times that are too good to be true. The yardstick follows the kernels of its workload.
 */
static void note_doubts(const benchmark *timed, string_list *notes) {
    note_preparation(timed, notes);
    if (!timed->tested || timed->times.samples.count < MIN_SAMPLES)
        return;
    const benchmark *last = timed;
    while (last->tested && !last->is_reference)
        last++;
    if (!last->tested)
        note_if_below_floor(timed, last->quickest.wall, notes);
    if (timed->on_twins)
        add_once(notes,
                 "%s " REMEMBERS_REMARK ", so on %s it was timed on grids that it had never seen",
                 timed->times.kernel, grid_name(&timed->times));
}

static bool is_users_result(const benchmark *timed) {
    return timed->tested && !timed->is_reference && !is_builtin(timed->tested->file);
}

/* Notes each name after --kernel that gave no time at all, unless it is that of a built-in
 * kernel. Returns whether there was one. */
static bool note_missed_names(const timing_request *job, const benchmark_list *benchmarks,
                              string_list *notes) {
    bool has_missed = false;
    FOR_EACH (name, &job->kernels.names) {
        bool is_timed = builtin_named(*name);
        FOR_EACH (each, benchmarks)
            is_timed |=
                each->tested && has_time(each) && is_named(each->tested, &(string_list){name, 1});
        if (!is_timed)
            add_once(notes, "%s was asked for, and was not timed", *name);
        has_missed |= !is_timed;
    }
    return has_missed;
}

exit_status race_kernels(const timing_request *job, results *run, string_list *notes) {
    require_host(HOST_TIMER);
    kernel_list loaded = load_kernels(&job->kernels, true, job->asked->oracle);
    kernel_list chosen = kernels_named(&loaded, &job->kernels.names);
    require_reference(&chosen, job->asked);
    require_band_taker(&chosen, job->asked);
    kernel_list all = bind_kernels(&loaded, job->asked, &loaded);
    kernel_list named = kernels_named(&all, &job->kernels.names);
    workload_list works = choose_workloads(job, &named);
    check_run screen = begin_check_run(job->asked, entrants(job, &all, &works, notes), job->out);
    benchmark_list benchmarks = checked_benchmarks(&screen, &works, notes);
    file_list files = timed_files(&benchmarks);
    measure_all(&benchmarks, &files, job->asked->kernel_seconds, job->asked->seed);
    run->context = current_context(job->asked->seed, job->command_line, &files);
    free(files.items);

    bool failed = screen.findings > 0, timed_own = false, was_quiet = true;
    FOR_EACH (each, &benchmarks) {
        failed |= has_fault(each) && !each->is_reference;
        note_doubts(each, notes);
        /* Beside a user's kernels, ours are only there for comparison. */
        bool is_required = job->kernels.files.count ? is_users_result(each) : each->tested != NULL;
        was_quiet &= note_gaps(each, notes) || !is_required;
    }
    bool missed_name = !failed && note_missed_names(job, &benchmarks, notes);
    FOR_EACH (each, &benchmarks) {
        bool is_timed = has_time(each);
        timed_own |= is_timed && is_users_result(each);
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
    return failed                                    ? EXIT_FINDING
           : missed_own || missed_name || !was_quiet ? EXIT_CANNOT
                                                     : EXIT_PASSED;
}
