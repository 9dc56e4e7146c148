/* Runs the timer processes, one per kernel file. Sends each the grids to time (a workload), asks it
 * to time batches of calls, and reports wrong answers and suspicious times. */
#include "timers.h"

#include "clocks.h"
#include "support/text.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>

benchmark new_benchmark(const kernel *tested, const workload *work) {
    return (benchmark){
        .tested = tested,
        .work = work,
        .role = is_builtin(tested->file) ? ROLE_BUILTIN : ROLE_LOADED,
        .quickest = {INFINITY, INFINITY, 0},
        .times = {.problem = format("%s", work->domain.problem.name),
                  .kernel = tested->label,
                  .size = work->size,
                  .variant = work->variant,
                  .cells = work->grids.open_cells / work->grids.count,
                  .is_users = !is_builtin(tested->file),
                  .may_skip_cells = !rotation_entry(&work->grids, 0)->right.reads_every_cell}};
}

benchmark read_floor_beside(const benchmark *timed) {
    kernel *stand_in = keep_until_exit(allocate(1, sizeof *stand_in));
    *stand_in = (kernel){timed->tested->file, .domain = timed->work->domain, .label = FLOOR_NAME};
    benchmark floor = new_benchmark(stand_in, timed->work);
    floor.role = ROLE_FLOOR;
    floor.times.is_users = false;
    return floor;
}

typedef struct {
    runner process;
    const workload *placed;
    const task_domain *converted_for; /* the domain that the grids were converted for, or NULL */
    bool is_frozen;
} timer;

static LIST_OF(timer) timers;

static timer *timer_of(const benchmark *timed) {
    FOR_EACH (each, &timers)
        if (each->process.host.file == timed->tested->file)
            return each;
    APPEND(&timers, (timer){.process = new_runner(HOST_TIMER, timed->tested->file, 0)});
    return &timers.items[timers.count - 1];
}

void stop_timers(void) {
    FOR_EACH (each, &timers)
        runner_stop(&each->process);
    timers.count = 0;
}

/* Pauses or resumes a timer process. Without the pause, a kernel's idle threads would spin for a
 * while, and take CPU time from the next kernel being timed. */
static void set_frozen(timer *self, bool frozen) {
    if (self->process.child && frozen != self->is_frozen)
        kill(-self->process.child, frozen ? SIGSTOP : SIGCONT);
    self->is_frozen = frozen && self->process.child;
}

static void place_workload(timer *self, const workload *work, const task_domain *domain) {
    const task_domain *converted_for =
        domain->symbols.is_encoded || domain->type != work->grids.type ? domain : NULL;
    set_frozen(self, false);
    /* Scale up the time limit, since one batch may cover all the cases of an input file. */
    self->process.time_limit = work->time_limit * (double)(larger(shortest_batch(work) / 3, 1) *
                                                           larger(domain->timed_items, 1));
    if (self->process.child && self->placed == work && self->converted_for == converted_for)
        return;
    const rotation grids = converted_for ? encoded_rotation(&work->grids, domain) : work->grids;
    runner_place_rotation(&self->process, grids.block, grids.bytes, grids.count, grids.cells);
    if (converted_for)
        free(grids.block);
    self->placed = work;
    self->converted_for = converted_for;
}

/* Sets `outcome` to the verdict on one call of a batch. It judges `path` if that is given, and
 * otherwise the wrong answer that the timer process reported in `result`. */
static void judge_batch(const benchmark *timed, const reply *result, const gridpath_position *path,
                        verdict *outcome) {
    const workload *work = timed->work;
    call input = rotation_call(&work->grids, result->batch.grid);
    ruled_task posed = domain_task(&work->domain, &input.cells);
    const expected *right = &rotation_entry(&work->grids, result->batch.grid)->right;
    answer given = result->given;
    if (path)
        given = (answer){.length = result->path_sent,
                         .score = score_path(right->scorer, &work->domain, &input.cells, path,
                                             result->path_sent)};
    judge_answer(outcome, &work->domain.problem, &posed, right, &given, path);
    if (outcome->has_total)
        set_fault(outcome, outcome->kind, "on timed grid %zu it gave %s, and the right total is %s",
                  result->batch.grid + 1, total_text(work->domain.type, outcome->total).text,
                  expected_text(work->domain.type, *right).text);
}

/* Returns the number of calls for a batch of about `seconds`. It rounds up to whole passes over the
 * grids, so that every kernel is timed on the same grids, unless a pass would take too long. */
static size_t batch_calls(const workload *work, double call_seconds, double seconds) {
    size_t calls = (size_t)(seconds / call_seconds) + 1, lap = work->grids.count;
    size_t unit = (double)lap * call_seconds < 2 * seconds ? lap : shortest_batch(work);
    return (calls + unit - 1) / unit * unit;
}

typedef struct {
    benchmark *timed;
    size_t calls;
    bool warms_up;
    batch_result *result;
} batch_attempt;

static verdict try_batch(void *context) {
    const batch_attempt *attempt = context;
    benchmark *timed = attempt->timed;
    timer *self = timer_of(timed);
    const workload *work = timed->work;
    const oracle *scorer = rotation_entry(&work->grids, 0)->right.scorer;
    const bool is_judged = !timed->on_twins && !is_yardstick(timed),
               sends_path = is_judged && work->with_path && scorer && scorer != our_oracle();
    place_workload(self, work, &timed->tested->domain);
    request asking = {.kind = timed->role == ROLE_FLOOR ? READ_FLOOR
                              : timed->work->with_path  ? CALL_PATH
                                                        : CALL_BEST,
                      .batch = {.calls = attempt->calls,
                                .first = timed->next_grid,
                                .warms_up = attempt->warms_up,
                                .cpu = sched_getcpu(),
                                .on_twins = timed->on_twins,
                                .is_judged = is_judged,
                                .sends_path = sends_path,
                                .steps = measured_steps(),
                                .params = work->grids.params}};
    timed->warmed_in = self->process.child;
    verdict outcome = {0};
    reply result = {0};
    gridpath_position *path =
        sends_path ? answer_with_room(&work->domain.problem, work->most).path : NULL;
    if (runner_request(&self->process, timed->tested, asking, &result, path, &outcome) &&
        (result.batch.has_wrong_answer || sends_path))
        judge_batch(timed, &result, result.batch.has_wrong_answer ? NULL : path, &outcome);
    free(path);
    *attempt->result = result.batch;
    timed->next_grid = result.batch.next;
    set_frozen(self, result.batch.time.cpu > 1.1 * result.batch.time.wall);
    return outcome;
}

static bool run_batch(batch_attempt attempt) {
    benchmark *timed = attempt.timed;
    verdict outcome = with_second_chance(try_batch, &attempt, NULL);
    if (outcome.kind == NO_FAULT && !outcome.declined)
        return true;
    timed->failure = keep_until_exit(allocate(1, sizeof outcome));
    *timed->failure = outcome;
    timed->times.samples.count = 0;
    return false;
}

bool time_batch(benchmark *timed, double seconds, timing *sample) {
    batch_result batch = {0};
    seconds = fmax(seconds, shortest_batch_seconds());
    /* Repeat until the batch is long enough. Noise can only slow a batch down, so the fastest batch
     * so far sets the number of calls. */
    for (size_t calls = 0; calls == 0 || timed->calls > 2 * calls;) {
        calls = timed->calls ? timed->calls : shortest_batch(timed->work);
        /* Skip the warm-up for slow calls, unless this process has not run this benchmark yet. */
        pid_t child = timer_of(timed)->process.child;
        bool warms_up =
            calls > shortest_batch(timed->work) * 2 || !child || timed->warmed_in != child;
        if (timed->failure || !run_batch((batch_attempt){timed, calls, warms_up, &batch}))
            return false;
        /* Count at least one clock tick, since the clock cannot measure a shorter batch. */
        double each =
            fmax(batch.elapsed, measured_steps().wall / (double)batch.time.iterations) + 1e-9;
        if (!timed->calls || each < 0.7 * timed->call_seconds) {
            timed->call_seconds = each;
            timed->calls = batch_calls(timed->work, timed->call_seconds, seconds);
        }
    }
    timed->quickest.wall = fmin(timed->quickest.wall, batch.time.wall);
    timed->quickest.cpu = fmin(timed->quickest.cpu, batch.time.cpu);
    *sample = batch.time;
    return !batch.lost_cpu;
}

double time_first_grids(benchmark *timed, size_t calls) {
    batch_result batch = {0};
    timed->next_grid = 0;
    if (timed->failure || !run_batch((batch_attempt){timed, calls, false, &batch}))
        return INFINITY;
    return batch.lost_cpu ? undisturbed_seconds(batch.time) : batch.time.wall;
}

const char *slowness(const benchmark *self) {
    double seconds = self->call_seconds * (double)shortest_batch(self->work);
    if (self->failure || seconds < fmax(LONG_BATCH_SECONDS, shortest_batch_seconds()))
        return NULL;
    return format("too slow to time without interruption, at %.2g s for %s", seconds,
                  self->work->is_from_file ? "the file; give --input fewer or smaller grids"
                                           : "a call; choose a smaller --size");
}

bool print_timed_fault(const benchmark *self) {
    static LIST_OF(const kernel *) printed;
    FOR_EACH (each, &printed)
        if (*each == self->tested)
            return false;
    APPEND(&printed, self->tested);
    end_progress();
    printf("%s %s: %s while it was timed on %s\n", coloured(RED, "FAIL"),
           printable(self->times.kernel), fault_name(self->failure->kind),
           printable(grid_name(&self->times)));
    if (self->failure->detail[0])
        printf("  %s\n", printable(self->failure->detail));
    put_indented(stdout, self->failure->errors);
    puts("  it passed a short check; `gridpath check` tries more, and shrinks what it finds\n");
    return true;
}

void note_preparation(const benchmark *self, string_list *notes) {
    if (self->tested && self->tested->entry.prepares)
        add_once(notes, "%s has a prepare step, which is not measured; work can hide there",
                 self->times.kernel);
}

bool note_if_below_floor(const benchmark *self, double floor_seconds, string_list *notes) {
    /* Grids below this size are exempt, since the time to read them is mostly call overhead. */
    enum { MIN_CELLS = 1024 };
    const double slack = 0.7;
    if (!self->times.samples.count || isinf(floor_seconds) || self->times.cells < MIN_CELLS ||
        self->times.may_skip_cells)
        return false;
    /* With a band, `floor_seconds` comes from a loop that reads each row separately, which a
     * correct kernel may beat on short rows. */
    if (self->work->domain.problem.rules.has_band)
        return false;
    double ratio = time_quantile(&self->times, 0.5) / floor_seconds;
    bool is_below = ratio <= slack &&
                    ratio <= slack * share_on_paths(&self->work->domain.problem, self->work->size);
    if (is_below)
        add_once(notes,
                 "warning: %s beats the read floor on %s, so it does not read the cells; does it "
                 "remember its answers?",
                 self->times.kernel, grid_name(&self->times));
    return is_below;
}
