/* Checks kernels against the reference on generated inputs. A plan is the list of inputs to try,
 * and a kernel's domain is the set of inputs that it accepts. */
#include "check.h"

#include "harness/verdicts/finding.h"

#include "support/memory_limit.h"
#include "support/text.h"

#include <malloc.h>
#include <stdlib.h>

static call make_call(const task_domain *domain, const call_spec *spec) {
    return (call){domain_grid(domain, &spec->cells), spec->layout};
}

/* The state of one kernel while it is checked on the planned grids. */
typedef struct {
    size_t which;
    subject tested;
    budget effort; /* the time budget for all its grids */
    /* The time budget for grids with no expected answer, on which a timeout is not a failure. */
    budget unjudged;
    /* How many cells were tested in multi-threaded calls, indexed by log2 of the grid's area. */
    size_t threaded_cells[32];
    /* The kernel's time per cell on the last input that was two unrelated series with no band, or 0
     * before the first such input. try_giant predicts its running time from this. */
    double seconds_per_cell;
} candidate;

/* Kernels that accept the same inputs. They share the grids and the reference's answers, but each
 * runs in its own process, so that memory corrupted by one is not blamed on another. */
typedef struct {
    check_run *run;
    LIST_OF(candidate) members;
    task_domain domain, judged;
    call_plan history; /* the grids run so far; a failure may depend on earlier calls */
    rng random;
} group;

static void add_member(group *self, size_t which) {
    const question *asked = self->run->asked;
    subject tested = kernel_subject(asked, &self->run->kernels.items[which], HOST_WORKER);
    double seconds = asked->plan_seconds > 0 ? asked->plan_seconds
                                             : traits_of(&tested.process.host)->plan_seconds;
    APPEND(&self->members,
           (candidate){
               .which = which,
               .tested = tested,
               .effort = {.seconds = seconds, .time_limit = tested.time_limit, .is_cautious = true},
               .unjudged = unjudged_budget(tested.time_limit)});
    self->domain = tested.domain;
    self->judged = judged_part(asked->oracle, &tested.domain);
    self->random = (rng){~asked->seed};
}

/* Returns whether to also call the kernel from several threads. Starting threads is slow, so this
 * is done only for the first few grids of each size. */
static bool tries_threads(candidate *self, shape size) {
    enum { COST_OF_STARTING = 40000, CELLS_PER_SIZE = 6000000 };
    size_t *spent = &self->threaded_cells[ilogb((double)area(without_empty_sides(size)))];
    *spent += area(size) + COST_OF_STARTING;
    return *spent <= CELLS_PER_SIZE;
}

/* Returns the shape to record a call's time against, for predicting later calls. If paths are kept
 * to a band around the diagonal, the shape counts only the cells inside the band. Otherwise a quick
 * run with a narrow band would predict a quick run with a wide band. */
static shape worked_shape(const task_domain *domain, const grid *cells) {
    shape size = without_empty_sides(shape_of(cells));
    if (varies_band(domain))
        size.cols = larger(open_cell_count(cells->band, size) / size.rows, 1);
    return size;
}

static void check_member(group *self, candidate *member, call *next, const expected *right) {
    shape size = shape_of(&next->cells);
    kernel called = *member->tested.kernel;
    if (!is_answered(*right) || !tries_threads(member, size))
        called.domain.takes &= ~(unsigned)GRIDPATH_TAKES_THREADS;
    verdict outcome = {0};
    runner_judge(&member->tested.process, &called, next, right, &outcome);
    record_compiling(&member->effort, size, outcome.compiling);
    if (!outcome.declined)
        record_call(&member->effort, worked_shape(&self->domain, &next->cells), outcome.seconds);
    if (!outcome.declined &&
        self->history.items[self->history.count - 1].cells.relation == RELATION_UNRELATED &&
        !next->cells.band.is_set)
        member->seconds_per_cell = outcome.seconds / (double)area(without_empty_sides(size));
    if (outcome.is_unjudged)
        record_call(&member->unjudged, size, outcome.ran_too_long ? INFINITY : outcome.seconds);
    tally_outcome(self->run, member->which, &self->domain, &(trial){next, 1}, &outcome);
    if (outcome.kind == NO_FAULT)
        return;
    trial history = {0};
    FOR_EACH (earlier, &self->history)
        APPEND(&history, make_call(&self->domain, earlier));
    follow_up(self->run, member->which, &history, &outcome);
    trial_free(&history);
}

/* Returns whether the kernel has not failed yet and has time for this grid. Two predictions must
 * both fit in the time left. One uses the number of cells. The other uses planned_work(), which for
 * two series also counts the values that go into each cell's distance. */
static bool wants_grid(const group *self, const candidate *member, const grid_spec *spec) {
    const size_t rows = larger(spec->size.rows, 1);
    const shape work = {rows, planned_work(spec) / rows};
    return is_in_running(self->run, member->which) && can_afford(&member->effort, spec->size) &&
           can_afford(&member->effort, work);
}

/* Runs one grid on each kernel of the group. Returns false, without asking the reference, if no
 * kernel has time for the grid or the user has interrupted. */
static bool check_spec(group *self, const call_spec *spec) {
    shape size = spec->cells.size;
    bool is_wanted = false;
    FOR_EACH (each, &self->members) {
        bool wants = wants_grid(self, each, &spec->cells);
        is_wanted |= wants;
        self->run->tallies[each->which].met.left_out +=
            !wants && is_in_running(self->run, each->which);
    }
    if (!is_wanted || poll_interrupt())
        return false;
    oracle *judge = self->run->asked->oracle;
    call next = make_call(&self->domain, spec);
    aim_at_total(judge, &self->domain, &next.cells);
    expected right = ask_oracle(judge, &self->domain, &next.cells);
    oracle_reply its_reply = judge->last_reply;
    if (is_answered(right))
        count_grid(self->run, size);
    if (is_to_be_run(right.reply)) {
        APPEND(&self->history, *spec);
        self->history.items[self->history.count - 1].cells.params = next.cells.params;
    }
    FOR_EACH (each, &self->members)
        if (is_to_be_run(right.reply) && wants_grid(self, each, &spec->cells) &&
            (is_answered(right) || can_afford(&each->unjudged, size)))
            check_member(self, each, &next, &right);
    /* Restore `last_reply`, which replace_spec() reads next. If a kernel failed above, shrinking
     * its input has overwritten that field with replies about other grids. */
    judge->last_reply = its_reply;
    grid_free(&next.cells);
    return true;
}

static void check_step(group *self, call_spec spec) {
    size_t attempt = 0;
    while (check_spec(self, &spec) &&
           replace_spec(&spec, self->run->asked->oracle, &self->judged, attempt, &self->random))
        attempt++;
}

/* If the kernel declined so many grids that it passed too few, tests it on extra random grids of
 * the largest shape that it accepted. */
static void top_up(group *self, const candidate *member) {
    enum { WANTED = 100, TRIES = 400 };
    const coverage *met = &self->run->tallies[member->which].met;
    shape size = domain_fit(&self->judged, met->most.rows * met->most.cols == met->most_cells
                                               ? met->most
                                               : (shape){met->square, met->square});
    for (size_t tries = 0; met->passed && met->passed < WANTED && met->declined && tries < TRIES;
         tries++)
        check_step(self, (call_spec){.cells = any_spec(&self->judged, &self->random, size)});
}

/* Runs the kernel on two series so long that rows * cols overflows an int, without checking the
 * answer. Does nothing if a full DP table would not fit in memory, or if the kernel is too slow. */
static void try_giant(group *self, candidate *member) {
    enum { TABLE_BYTES_PER_CELL = 16, TIME_LIMITS = 3 };
    call_spec spec = {0};
    coverage *met = &self->run->tallies[member->which].met;
    if (!giant_spec(&self->domain, self->run->asked->seed, &spec.cells) ||
        !is_in_running(self->run, member->which) || poll_interrupt())
        return;
    const double limit = member->tested.time_limit;
    if (!(member->seconds_per_cell > 0) ||
        member->seconds_per_cell * (double)area(spec.cells.size) > TIME_LIMITS * limit)
        met->lacks_giant = LACKS_TIME;
    else if (available_memory() / TABLE_BYTES_PER_CELL < area(spec.cells.size))
        met->lacks_giant = LACKS_MEMORY;
    if (met->lacks_giant)
        return;
    call next = make_call(&self->domain, &spec);
    self->history.count = 0;
    APPEND(&self->history, spec);
    /* The runner scales the time limit up with the grid's size, so scale it down here. */
    member->tested.process.time_limit = limit / 64;
    const expected unknown = ask_oracle(self->run->asked->oracle, &self->domain, &next.cells);
    check_member(self, member, &next, &unknown);
    grid_free(&next.cells);
}

static void finish_group(group *self) {
    FOR_EACH (each, &self->members) {
        runner_finish(&each->tested.process);
        free(each->effort.calls.items);
        free(each->effort.compiled.shapes.items);
        free(each->unjudged.calls.items);
    }
    free(self->members.items);
    free(self->history.items);
    end_progress();
}

static void check_group(group *self, plan_depth depth) {
    call_plan plan = kernel_plan(&self->domain, self->run->asked->seed, depth);
    const char *name = combination_name(&self->domain);
    for (size_t i = 0; i < plan.count; i++) {
        progress("checking %s: grid %zu of %zu", name, i + 1, plan.count);
        check_step(self, plan.items[i]);
    }
    FOR_EACH (each, &self->members) {
        size_t left_out = self->run->tallies[each->which].met.left_out;
        if (depth == PLAN_THOROUGH) {
            top_up(self, each);
            try_giant(self, each);
        }
        if (depth == PLAN_THOROUGH && left_out)
            note("%s %s for %s of the plan's %s grids, which were left out; --time gives it longer",
                 printable(each->tested.label),
                 compiles_each_shape(&each->effort)
                     ? "compiles anew for each shape, so there was no time"
                     : "is too slow",
                 grouped(left_out), grouped(plan.count));
    }
    free(plan.items);
}

void check_at_random(check_run *self, size_t which, double seconds) {
    enum { GRIDS_PER_PLAN = 500 };
    group one = {.run = self};
    add_member(&one, which);
    one.members.items->effort.seconds = seconds;
    for (double deadline = seconds_now() + seconds;
         seconds_now() < deadline && is_in_running(self, which) && !poll_interrupt();) {
        call_plan plan = random_plan(&one.domain, random_bits(&one.random), GRIDS_PER_PLAN);
        /* Start with a small grid, to learn the kernel's speed before risking a large grid. */
        plan.items[0].cells.size = domain_fit(&one.judged, (shape){4, 4});
        one.history.count = 0;
        for (size_t i = 0; i < plan.count && seconds_now() < deadline; i++)
            check_step(&one, plan.items[i]);
        progress("fuzzing: %zu grids, %zu findings", self->grids, self->findings);
        free(plan.items);
    }
    finish_group(&one);
}

/* Stops malloc from returning freed memory to the system. Otherwise every large grid would pay for
 * its page faults again. */
static void keep_freed_pages(void) {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

void check_planned(check_run *self, plan_depth depth) {
    keep_freed_pages();
    const kernel *kernels = self->kernels.items;
    size_t count = self->kernels.count;
    bool *grouped_already = allocate(count, sizeof *grouped_already);
    for (size_t first = 0; first < count && !poll_interrupt(); first++) {
        group alike = {.run = self};
        for (size_t i = first; i < count; i++) {
            if (grouped_already[i] || !same_domain(&kernels[i].domain, &kernels[first].domain))
                continue;
            grouped_already[i] = true;
            add_member(&alike, i);
        }
        if (alike.members.count)
            check_group(&alike,
                        !is_users(&kernels[first]) && depth > PLAN_QUICK ? PLAN_QUICK : depth);
        finish_group(&alike);
    }
    free(grouped_already);
}

bool check_call(check_run *self, size_t which, call *input, const expected *right,
                bool needs_path) {
    subject tested = kernel_subject(self->asked, &self->kernels.items[which], HOST_WORKER);
    tested.known = right;
    verdict outcome = try_fairly(&tested, &(trial){input, 1});
    release_subject(&tested);
    tally_outcome(self, which, &tested.domain, &(trial){input, 1}, &outcome);
    if (outcome.kind != NO_FAULT)
        follow_up(self, which, &(trial){input, 1}, &outcome);
    require_quiet_machine(self);
    return outcome.kind == NO_FAULT && (needs_path ? outcome.path_checked : !outcome.declined);
}
