/* `bench` for kernels: checks their answers, and then times the correct kernels side by side. */
#include "harness/subjects/user_oracles.h"
#include "request.h"

#include <stdlib.h>

/* Returns whether this is the built-in kernel that serves as the baseline on some workload. */
static bool is_baseline(const kernel *candidate, const workload_list *works) {
    FOR_EACH (work, works)
        if (is_builtin(candidate->file) && takes_workload(candidate, work) &&
            strcmp(candidate->label, work->with_path ? BASELINE_PATH_KERNEL : BASELINE_KERNEL) == 0)
            return true;
    return false;
}

/* Returns the reference's time per call, or 0 if it does not answer. It has answered these grids
 * before, so the time includes no setup or compilation. */
static double time_as_oracle(oracle *judge, const workload *work) {
    double seconds = 0;
    for (size_t i = 0; i < shortest_batch(work); i++) {
        const call input = rotation_call(&work->grids, i);
        renew_budget(&judge->effort);
        const double start = seconds_now();
        if (!is_answered(ask_oracle(judge, &work->domain, &input.cells)))
            return 0;
        /* Only a user's reference solver has a name. Its time is already in `effort.spent`, whereas
         * the built-in solver has to be timed here. */
        seconds += judge->name ? judge->effort.spent : seconds_now() - start;
    }
    return seconds / (double)shortest_batch(work);
}

/* Finds the reference solver for `domain`. If it is a kernel, and so can be timed, stores it in
 * `reference` and returns true. */
static bool find_reference(const question *asked, const task_domain *domain, kernel *reference) {
    if (asked->oracle->name || !shipped_reference(domain->problem.id))
        return oracle_kernel(asked->oracle, domain, reference);
    *reference = shipped_kernel(
        &(question){.has_problem = true, .problem = domain->problem, .oracle = asked->oracle});
    reference->domain.type = domain->type; /* it accepts u8 and i32, or f32 and f64 */
    return true;
}

/* Returns a baseline benchmark on the same grids as `beside`. It times the reference solver, on the
 * grids converted to that solver's cell type. If the solver cannot be timed, it times the read
 * floor, a loop that only reads the cells. */
static benchmark yardstick(const question *asked, const benchmark *beside) {
    oracle *judge = asked->oracle;
    const workload *work = beside->work;
    kernel *reference = keep_until_exit(allocate(1, sizeof *reference));
    if (!find_reference(asked, &work->domain, reference))
        return read_floor_beside(beside);
    reference->label = BASELINE_REFERENCE;
    workload *own = keep_until_exit(allocate(1, sizeof *own));
    *own = *work;
    own->domain.type = reference->domain.type;
    own->with_path &= reference->entry.gives_path;
    own->grids = converted_rotation(&work->grids, &own->domain);
    keep_until_exit(own->grids.block);
    benchmark baseline = new_benchmark(reference, own);
    baseline.role = ROLE_REFERENCE;
    baseline.times.is_users = false;
    baseline.single_seconds = time_as_oracle(judge, work);
    return baseline;
}

/* Checks each kernel on the grids to be timed, and adds benchmarks for the kernels that pass. In
 * the list, each workload's kernels are followed by their baseline. */
static void add_benchmarks(benchmark_list *all, check_run *screen, const workload_list *works,
                           string_list *notes) {
    const kernel *kernels = screen->kernels.items;
    benchmark_list solved = {0};
    FOR_EACH (work, works) {
        for (size_t k = 0; k < screen->kernels.count; k++) {
            if (!has_failed(screen, k) && solves_workload(screen, k, work))
                APPEND(&solved, new_benchmark(&kernels[k], work));
            else if (has_failed(screen, k))
                add_once(notes, "%s (%s) FAILED its check, and was not timed", kernels[k].label,
                         combination_name(&kernels[k].domain));
            else if (takes_workload(&kernels[k], work))
                add_once(notes, "%s declined the %zux%zu %s, and was not timed on it",
                         kernels[k].label, work->size.rows, work->size.cols,
                         work->domain.problem.name);
        }
    }
    KEEP_IF(each, &solved, !has_failed(screen, (size_t)(each->tested - kernels)));
    for (size_t first = 0, end = 0; first < solved.count; first = end) {
        while (end < solved.count && solved.items[end].work == solved.items[first].work)
            APPEND(all, solved.items[end++]);
        APPEND(all, yardstick(screen->asked, &solved.items[first]));
    }
    free(solved.items);
}

/* Adds notes on a benchmark's missing or weak timings. Returns false if it has no timing because
 * too many of its batches were preempted. */
static bool note_gaps(const benchmark *timed, string_list *notes) {
    const char *name = timed->times.kernel, *where = grid_name(&timed->times);
    if (timed->failure && timed->failure->declined)
        add_once(notes, "%s declined a grid of %s, and was not timed on it", name, where);
    if (timed->role == ROLE_REFERENCE && has_fault(timed))
        add_once(notes, "%s is left out of %s: %s while it was timed", name, where,
                 fault_name(timed->failure->kind));
    if (timed->times.samples.count == 1)
        add_once(notes, "%s is slow on %s, so its time is from a single call", name, where);
    if (!was_interrupted(timed))
        return true;
    add_once(notes, "%s is left out of %s: %s", name, where,
             slowness(timed) ? format("it is %s", slowness(timed))
                             : "the machine is too busy, and too few of its batches kept the CPU; "
                               "try again, or choose a smaller --size");
    return false;
}

/* Adds notes if the time may be too good to be true: the kernel has an untimed `prepare` step, is
 * faster than merely reading the cells, or caches its answers. */
static void note_doubts(const benchmark *timed, string_list *notes) {
    note_preparation(timed, notes);
    const benchmark *last = timed;
    while (!is_yardstick(last))
        last++;
    if (last != timed && last->role == ROLE_FLOOR)
        note_if_below_floor(timed, last->quickest.wall, notes);
    if (timed->on_twins && timed->times.samples.count)
        add_once(notes,
                 "%s " REMEMBERS_REMARK ", so on %s it was timed on grids that it had never seen",
                 timed->times.kernel, grid_name(&timed->times));
}

/* Adds a note for each user kernel that --kernel named but that was not timed. Returns whether
 * there was any. */
static bool note_missed_names(const timing_request *job, const benchmark_list *benchmarks,
                              string_list *notes) {
    bool has_missed = false;
    FOR_EACH (name, &job->kernels.names) {
        bool is_timed = builtin_named(*name);
        FOR_EACH (each, benchmarks)
            is_timed |=
                each->times.samples.count && is_named(each->tested, &(string_list){name, 1});
        if (!is_timed)
            add_once(notes, "%s was asked for, and was not timed", *name);
        has_missed |= !is_timed;
    }
    return has_missed;
}

/* Adds the timings and their notes to `run`, and returns the exit status. */
static exit_status conclude(const timing_request *job, const benchmark_list *benchmarks,
                            bool has_failed_check, results *run) {
    bool failed = has_failed_check, lacks_loaded = job->kernels.files.count, was_quiet = true;
    FOR_EACH (each, benchmarks) {
        add_to_context(run->context, each->tested->file);
        failed |= has_fault(each) && each->role != ROLE_REFERENCE;
        note_doubts(each, &run->notes);
        /* When user kernels are timed, a missing time for a built-in kernel is not an error. */
        bool is_required = each->role == (job->kernels.files.count ? ROLE_LOADED : ROLE_BUILTIN);
        was_quiet &= note_gaps(each, &run->notes) || !is_required;
        lacks_loaded &= !each->times.samples.count || each->role != ROLE_LOADED;
        if (each->times.samples.count)
            APPEND(&run->all, each->times);
    }
    if (failed)
        return EXIT_FINDING;
    bool missed_name = note_missed_names(job, benchmarks, &run->notes);
    if (lacks_loaded)
        APPEND(&run->notes, "no loaded kernel was timed");
    return lacks_loaded || missed_name || !was_quiet ? EXIT_CANNOT : EXIT_PASSED;
}

/* Returns whether to time this kernel. Alongside user kernels, a built-in kernel is timed only if
 * --kernel names it, or if it is `best` or the baseline. */
static bool is_entrant(const kernel *candidate, const string_list *names, bool has_users,
                       const workload_list *works) {
    bool is_beside_users = has_users && is_builtin(candidate->file);
    bool is_wanted = is_named(candidate, names) && (names->count || !is_beside_users);
    is_wanted |= is_beside_users && strcmp(candidate->label, BEST_KERNEL) == 0;
    return is_wanted ? takes_any_workload(candidate, works) : is_baseline(candidate, works);
}

exit_status race_loaded(const timing_request *job, const kernel_list *loaded, race *self,
                        results *run) {
    const string_list *names = &job->kernels.names;
    kernel_list chosen = kernels_named(loaded, names);
    require_reference(&chosen, job->asked);
    require_band_taker(&chosen, job->asked);
    kernel_list entrants = bind_kernels(loaded, job->asked, loaded);
    kernel_list named = kernels_named(&entrants, names);
    self->works = choose_workloads(job->asked, &job->grids, &named);
    bool has_users = false;
    FOR_EACH (each, &named) {
        has_users |= is_users(each);
        if (is_users(each) && !takes_any_workload(each, &self->works))
            add_once(&run->notes, "%s (%s) takes none of these grids, and was not timed",
                     each->label, combination_name(&each->domain));
    }
    KEEP_IF(each, &entrants, is_entrant(each, names, has_users, &self->works));

    self->screen = screen_kernels(job->asked, entrants, job->out);
    add_benchmarks(&self->benchmarks, &self->screen, &self->works, &run->notes);
    measure_all(&self->benchmarks, job->asked->seed);
    return conclude(job, &self->benchmarks, self->screen.findings > 0, run);
}

exit_status race_kernels(const timing_request *job, results *run) {
    require_host(HOST_TIMER);
    FOR_EACH (choice, &job->asked->params)
        if (choice->values.count > 1)
            APPEND(&run->swept, choice->name);
    static race held; /* static, because `run` keeps pointers to its samples */
    const kernel_list loaded = load_kernels(&job->kernels, true, job->asked->oracle);
    return race_loaded(job, &loaded, &held, run);
}
