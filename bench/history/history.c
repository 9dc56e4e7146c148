/* `bench --history`: builds and times a kernel file at each commit, and compares each commit with
 * the one before. A "line" is one kernel's times on one workload (a set of grids), commit by
 * commit. */
#include "history.h"

#include "bench/gate/sides.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

/* The most commits in a range. Each needs a copy of the repository and a timer process. */
enum { MOST_COMMITS = 200 };

/* Appends the file's kernels at one commit to `all`. On failure, sets `self->trouble` instead. */
static void load_version(const timing_request *job, const repository *repo, version *self,
                         kernel_list *all, string_list *notes) {
    side loaded = {.file = job->kernels.files.items[0]};
    const char *hash = self->commit.short_hash, *shown = format("%s at %s", loaded.file, hash);
    progress("building %s", printable(shown));
    const old_tree *tree = open_old_tree(self->commit.hash, repo->top);
    const char *path = old_path_of(tree, loaded.file);
    if (!job->build && path && !file_exists(path)) {
        self->trouble = "no such file";
        return;
    }
    const char *error = load_in_tree(&loaded, tree, job->build, shown);
    if (error) {
        self->trouble = "does not build";
        add_once(notes, "%s was not timed: %s", shown, error);
        return;
    }
    FOR_EACH (each, &loaded.kernels) {
        self->file = each->file;
        each->label = format("%s@%s", each->entry.name, hash);
        APPEND(all, *each);
    }
}

static kernel_list load_versions(const timing_request *job, history *self, string_list *notes) {
    const char *name = job->kernels.files.items[0];
    if (!is_kernel_file_name(name))
        fail("%s: --history times a .c, .cpp, .py or .so file", printable(name));
    const repository repo = repository_of(!job->build && file_exists(name) ? name : ".");
    const commit_list commits = commits_in(&repo, self->range, MOST_COMMITS);
    kernel_list all = {0};
    FOR_EACH (each, &commits) {
        version next = {.commit = *each};
        load_version(job, &repo, &next, &all, notes);
        APPEND(&self->versions, next);
    }
    if (all.count == 0 && notes->count)
        fail("no commit in %s can be timed; %s", printable(self->range),
             printable(notes->items[notes->count - 1]));
    if (all.count == 0)
        fail("no commit in %s has %s; commit it, or give the command that makes it to --build",
             printable(self->range), printable(name));
    keep_until_exit(all.items);
    FOR_EACH (wanted, &job->kernels.names)
        if (!kernels_named(&all, &(string_list){wanted, 1}).count)
            fail("no commit in %s has a kernel named \"%s\"", printable(self->range),
                 printable(*wanted));
    return all;
}

static bool has_time(const benchmark *self) {
    return self->times.samples.count && !is_yardstick(self);
}

/* Returns whether any commit has several timed kernels on this workload. If not, kernels are
 * matched across commits whatever their names, so that a rename does not break the history. */
static bool needs_names(const benchmark_list *all, const workload *work) {
    FOR_EACH (each, all)
        if (each > all->items && has_time(each) && has_time(each - 1) && each->work == work &&
            each[-1].work == work && each[-1].tested->file == each->tested->file)
            return true;
    return false;
}

static bool is_same_line(const benchmark_list *all, const benchmark *a, const benchmark *b) {
    return a->work == b->work && (strcmp(a->tested->entry.name, b->tested->entry.name) == 0 ||
                                  !needs_names(all, a->work));
}

/* Adds the history of one kernel on one workload, starting at `first`, and a comparison between
 * each pair of consecutive timed commits. */
static void add_line(history *self, const benchmark *first) {
    const benchmark_list *all = &self->raced.benchmarks;
    history_line line = {.first = first};
    FOR_EACH (at, &self->versions) {
        history_point point = {.at = at};
        FOR_EACH (each, all)
            if (each->tested->file == at->file && has_time(each) && is_same_line(all, first, each))
                point.timed = each;
        if (point.timed && line.last)
            APPEND(&self->steps.matches,
                   (matchup){.old = new_benchmark(line.last->tested, first->work),
                             .new = new_benchmark(point.timed->tested, first->work)});
        line.last = point.timed ? point.timed : line.last;
        APPEND(&line.points, point);
    }
    APPEND(&self->lines, line);
}

static void add_lines(history *self) {
    const benchmark_list *all = &self->raced.benchmarks;
    FOR_EACH (each, all) {
        bool starts_line = has_time(each);
        FOR_EACH (line, &self->lines)
            starts_line &= !is_same_line(all, line->first, each);
        if (starts_line)
            add_line(self, each);
    }
    /* Point each commit at its comparison with the previous commit. This comes last, since
     * appending to the list of comparisons may move it. */
    const matchup *step = self->steps.matches.items;
    FOR_EACH (line, &self->lines)
        FOR_EACH (point, &line->points)
            point->step = point->timed && point->timed != line->first ? step++ : NULL;
}

/* Records that the kernel failed at its commit, and discards all the kernel's timings. */
static void mark_wrong(history *self, const kernel *tested, const char *fault_text, results *run) {
    FOR_EACH (each, &self->versions) {
        if (each->file == tested->file) {
            each->is_wrong = true;
            each->trouble = fault_text;
        }
    }
    /* Replace the generic note about this kernel's failure with a more helpful note. */
    KEEP_IF(each, &run->notes, !starts_with(*each, format("%s (", tested->label)));
    add_once(&run->notes, "%s FAILED its check (%s); to see how, run gridpath check at that commit",
             tested->label, fault_text);
    KEEP_IF(each, &run->all, each->kernel != tested->label);
    FOR_EACH (each, &self->raced.benchmarks)
        if (each->tested == tested)
            each->times.samples.count = 0;
}

/* If the kernel failed while it was timed, records that for its commit and returns true. */
static bool mark_if_failed(history *self, const benchmark *timed, results *run) {
    if (!has_fault(timed) || is_yardstick(timed))
        return false;
    print_timed_fault(timed);
    mark_wrong(self, timed->tested, fault_name(timed->failure->kind), run);
    return true;
}

/* Compares each commit with the previous commit, as `compare` would. It times them afresh, since
 * the samples so far come from too few processes to tell a change in speed from a lucky memory
 * layout. If a commit's kernel fails meanwhile, the comparisons start again without that commit. */
static void find_changes(history *self, uint64_t seed, results *run) {
    for (bool has_failed_late = true; has_failed_late;) {
        FOR_EACH (line, &self->lines)
            free(line->points.items);
        FOR_EACH (step, &self->steps.matches) {
            free(step->old.times.samples.items);
            free(step->new.times.samples.items);
            free(step->ratios.items);
        }
        self->lines.count = self->steps.matches.count = 0;
        add_lines(self);
        compare_times(&self->steps, -1, seed);
        has_failed_late = false;
        FOR_EACH (step, &self->steps.matches) {
            has_failed_late |= mark_if_failed(self, &step->old, run);
            has_failed_late |= mark_if_failed(self, &step->new, run);
        }
    }
}

exit_status race_history(const timing_request *job, history *self, results *run) {
    require_host(HOST_TIMER);
    const kernel_list loaded = load_versions(job, self, &run->notes);
    timing_request unsaved = *job;
    /* Save no failing inputs: they could not be replayed, as their commits are not checked out. */
    unsaved.out = NULL;
    race_loaded(&unsaved, &loaded, &self->raced, run);
    bool is_newest_timed = false, is_complete = true;
    FOR_EACH (each, &self->raced.benchmarks)
        is_complete &= is_yardstick(each) || !was_interrupted(each);
    const check_run *screen = &self->raced.screen;
    for (size_t i = 0; i < screen->kernels.count; i++)
        if (has_failed(screen, i))
            mark_wrong(self, &screen->kernels.items[i], screen->tallies[i].named, run);
    FOR_EACH (each, &self->raced.benchmarks)
        mark_if_failed(self, each, run);
    find_changes(self, job->asked->seed, run);

    const version *newest = &self->versions.items[self->versions.count - 1];
    FOR_EACH (each, &self->raced.benchmarks)
        is_newest_timed |= has_time(each) && each->tested->file == newest->file;
    FOR_EACH (step, &self->steps.matches)
        is_complete &= step->gap != GAP_UNMEASURED;
    return newest->is_wrong                 ? EXIT_FINDING
           : is_newest_timed && is_complete ? EXIT_PASSED
                                            : EXIT_CANNOT;
}
