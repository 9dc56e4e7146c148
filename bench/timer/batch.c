/* Times batches of kernel calls, inside the timer process. The calls cycle through several grids,
 * so that neither the branch predictor nor the kernel can learn the input, and every answer is
 * checked. The parent process does the statistics. */
#include "harness/worker/serve.h"
#include "shim.h"
#include "support/process.h"
#include "timer.h"
#include "twins.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

/* The memory limit for the paths that one batch returns. More would evict the grids from the CPU's
 * cache. The higher limit applies if the clock's tick is over COARSE_STEP_SECONDS, since such a
 * clock needs long batches. */
enum { MOST_PATH_BYTES = 1 << 18, MOST_PATH_BYTES_IF_COARSE = 1 << 26 };
#define COARSE_STEP_SECONDS 2e-5

static guarded_memory block;
static const timed_grid *grids;
static size_t grid_count, block_bytes;
static twins unseen; /* changed copies of the grids, made on first use */

static void receive_rotation(const request *asked) {
    guarded_map(&block, asked->block_bytes);
    if (!receive_bytes(CHANNEL_FD, block.start, asked->block_bytes))
        _exit(EXIT_CANNOT);
    mprotect(block.start, block.size, PROT_READ);
    grids = (const void *)block.start;
    grid_count = asked->grid_count;
    block_bytes = asked->block_bytes;
    free_twins(&unseen);
}

/* Storage for one call's path. Each call has its own, so that paths are checked after timing. */
typedef struct {
    size_t length;
    gridpath_position positions[];
} path_slot;

typedef struct {
    const loaded_kernel *kernel;
    task_domain domain;
    size_t next_grid;
    char *next_slot; /* where the next call's path is stored; NULL if only totals are wanted */
    /* The total time in the kernel's calls, without `prepare`. Set only if it has that step. */
    double seconds_in_calls;
    reply *result;
    char *cells; /* the buffer that holds the grids: `block`, or the changed copies */
    bool on_twins;
    const timed_grid *current;
    ruled_task posed;
    task_room room;
} batch;

static size_t slot_bytes(const timed_grid *of) {
    return sizeof(path_slot) + of->path_room * sizeof(gridpath_position);
}

/* Sets the kernel's arguments for the grid `of`, and returns them. This work is timed, so it sets
 * only what differs between grids. */
static const ruled_task *pose(batch *self, const timed_grid *of) {
    const task_domain *domain = &self->domain;
    const grid cells = grid_in_block(of, domain->type, self->cells);
    self->posed.task = task_of(&cells, self->kernel->functions.problem, domain->goal, &self->room);
    set_band(&self->posed.rules, clamp_band(of->band, of->size));
    return &self->posed;
}

static const timed_grid *take_grid(batch *self) {
    const timed_grid *taken = &grids[self->next_grid];
    for (size_t i = 0; self->on_twins && i < larger(self->domain.timed_items, 1); i++)
        next_twin(&unseen, (self->next_grid + i) % grid_count);
    self->current = taken;
    self->next_grid = self->next_grid + 1 < grid_count ? self->next_grid + 1 : 0;
    return taken;
}

static const batch *running;

/* Returns the inputs for one call of a kernel that takes many inputs at once: the current grid and
 * the grids after it. */
static trial timed_items(void) {
    trial items = {0};
    for (size_t i = 0; i < running->domain.timed_items; i++) {
        const timed_grid *each = &grids[((size_t)(running->current - grids) + i) % grid_count];
        const grid cells = grid_in_block(each, running->domain.type, running->cells);
        APPEND(&items, (call){.cells = grid_copy(&cells, cells.type)});
    }
    return items;
}

static void note_wrong_answer(reply *result, const timed_grid *on, const answer *given) {
    if (result->batch.has_wrong_answer)
        return;
    result->batch.has_wrong_answer = true;
    result->batch.grid = (size_t)(on - grids);
    result->given = *given;
}

static void read_next(void *argument) {
    batch *self = argument;
    const grid next = grid_in_block(take_grid(self), self->domain.type, block.start);
    const grid values = stored_values(&next);
    if (!values.band.is_set) {
        read_every_byte(values.cells, grid_bytes(&values));
        return;
    }
    size_t cell_bytes = size_of_cell(values.type);
    for (size_t row = 0; row < values.rows; row++) {
        column_span open = open_columns(values.band, shape_of(&values), row);
        read_every_byte((char *)values.cells + (row * values.cols + open.first) * cell_bytes,
                        (open.end - open.first) * cell_bytes);
    }
}

/* Calls a kernel that has a `prepare` step, and times the call without `prepare` and `release`. */
static gridpath_status invoke_prepared(batch *self, const ruled_task *posed, destination to) {
    const gridpath_kernel *functions = &self->kernel->functions;
    void *state = functions->prepare(&posed->task);
    double start = seconds_now();
    gridpath_status status = invoke(self->kernel, posed, to, state);
    double end = seconds_now();
    /* Subtract the cost of reading the clock, measured by reading it once more. */
    self->seconds_in_calls += end - start - (seconds_now() - end);
    return release_state(functions, state, status);
}

static void solve_next(void *argument) {
    batch *self = argument;
    const loaded_kernel *kernel = self->kernel;
    const timed_grid *next = take_grid(self);
    const ruled_task *posed = pose(self, next);
    path_slot *slot = (void *)self->next_slot;
    gridpath_answer written = poisoned_answer(posed->task.goal, slot ? slot->positions : NULL,
                                              slot ? next->path_room : 0);
    destination to = {&written, &written.total, &written.length};
    gridpath_status status = kernel->functions.prepare ? invoke_prepared(self, posed, to)
                                                       : invoke(kernel, posed, to, NULL);
    if (slot) {
        slot->length = written.length;
        self->next_slot += slot_bytes(next);
    }
    total_value total = total_of(self->domain.type, &written);
    bool has_total = kernel->entry.gives_total;
    if (status != next->right.status || (status == GRIDPATH_OK && has_total &&
                                         !is_right_total(self->domain.type, total, &next->right)))
        note_wrong_answer(self->result, next,
                          &(answer){.status = status, .has_total = has_total, .total = total});
}

/* Checks the paths that a batch returned, and records the first error. Returns the last path that
 * it checked, or NULL if it checked none. */
static const path_slot *verify_paths(batch *self, const batch_request *asked, const char *slots,
                                     size_t first, size_t calls) {
    verdict outcome = {0};
    const path_slot *slot = NULL;
    for (size_t i = 0; i < calls && !self->result->batch.has_wrong_answer; i++) {
        const timed_grid *each = &grids[(first + i) % grid_count];
        slot = (const void *)slots;
        const ruled_task *posed = pose(self, each);
        answer given = {.status = each->right.status,
                        .has_total = self->kernel->entry.gives_total,
                        .total = each->right.total,
                        .length = slot->length};
        grid cells = grid_in_block(each, self->domain.type, self->cells);
        cells.params = asked->params;
        if (each->right.scorer && !asked->sends_path && slot->length <= each->path_room)
            given.score =
                score_path(our_oracle(), &self->domain, &cells, slot->positions, slot->length);
        judge_answer(&outcome, &self->domain.problem, posed, &each->right, &given, slot->positions);
        if (outcome.kind != NO_FAULT) {
            given.side_effect = outcome.kind;
            snprintf(given.detail, sizeof given.detail, "%.127s", outcome.detail);
            note_wrong_answer(self->result, each, &given);
        }
        slots += slot_bytes(each);
    }
    return slot;
}

/* Maps memory for a batch's paths. If they would need too much, first reduces `*calls` to a whole
 * number of passes over the grids. */
static guarded_memory map_slots(size_t *calls, clock_steps steps) {
    size_t most = fmax(steps.wall, steps.cpu) > COARSE_STEP_SECONDS ? MOST_PATH_BYTES_IF_COARSE
                                                                    : MOST_PATH_BYTES;
    size_t lap_bytes = 0;
    for (size_t i = 0; i < grid_count; i++)
        lap_bytes += slot_bytes(&grids[i]);
    size_t laps =
        smaller((*calls + grid_count - 1) / larger(grid_count, 1), 1 + most / larger(lap_bytes, 1));
    *calls = smaller(*calls, laps * grid_count);
    guarded_memory slots = {0};
    /* Make room for at least two passes over the grids, since the warm-up makes two calls even if
     * there is only one grid. */
    guarded_map(&slots, larger(laps, 2) * lap_bytes);
    return slots;
}

static void run_on_clock(void (*call_next)(void *), batch *self, size_t calls, clock_steps steps) {
    batch_result *result = &self->result->batch;
    bool is_coarse = steps.wall > COARSE_STEP_SECONDS;
    timing *time = &result->time;
    time->iterations = calls;
    tick start = is_coarse ? start_on_tick() : (tick){0};
    cpu_share before = current_cpu_share();
    time_calls(call_next, self, calls, &time->wall, &time->cpu);
    if (is_coarse)
        time->wall = seconds_since_tick(start, steps.wall) / (double)calls;
    result->lost_cpu =
        has_lost_cpu(before, time->wall * (double)calls, time->cpu * (double)calls, steps);
    result->elapsed = time->wall;
}

static reply time_batch(const request *asked, const loaded_kernel *kernel,
                        const gridpath_position **path) {
    static guarded_memory slots;
    reply result = {0};
    size_t calls = asked->batch.calls;
    guarded_unmap(&slots);
    slots = asked->kind == CALL_PATH ? map_slots(&calls, asked->batch.steps) : (guarded_memory){0};
    bool on_twins = asked->batch.on_twins;
    if (on_twins && !unseen.block)
        unseen = new_twins(&asked->domain, block.start, block_bytes, grid_count);
    batch self = {.kernel = kernel,
                  .domain = asked->domain,
                  .next_grid = asked->batch.first,
                  .next_slot = slots.start,
                  .result = &result,
                  .cells = on_twins ? unseen.block : block.start,
                  .on_twins = on_twins,
                  .posed.rules = asked->domain.problem.rules};
    void (*call_next)(void *) = kernel ? solve_next : read_next;
    running = &self;
    if (kernel)
        give_params(kernel, &asked->domain, &asked->batch.params);
    move_to_cpu(asked->batch.cpu);

    read_every_byte(self.cells, block_bytes);
    /* Warm up with two calls, or with just one if the first call runs past this deadline. */
    const double warm_by = seconds_now() + 5 * LONG_BATCH_SECONDS;
    for (int i = 0; asked->batch.warms_up && i < 2 && (i == 0 || seconds_now() < warm_by); i++)
        call_next(&self);
    size_t first = self.next_grid;
    self.seconds_in_calls = 0;
    self.next_slot = slots.start ? memset(slots.start, UNSET_BYTE, slots.size) : NULL;

    run_on_clock(call_next, &self, calls, asked->batch.steps);
    timing *time = &result.batch.time;
    if (kernel && kernel->functions.prepare) {
        double in_call = fmax(self.seconds_in_calls / (double)calls, 1e-9);
        time->cpu = fmax(time->cpu - (time->wall - in_call), 0);
        time->wall = in_call;
    }
    if (kernel && asked->domain.timed_items) {
        time->wall /= (double)asked->domain.timed_items;
        time->cpu /= (double)asked->domain.timed_items;
    }
    result.batch.has_wrong_answer &= asked->batch.is_judged;
    const path_slot *last = slots.start && asked->batch.is_judged
                                ? verify_paths(&self, &asked->batch, slots.start, first, calls)
                                : NULL;
    if (last && asked->batch.sends_path && !result.batch.has_wrong_answer) {
        result.batch.grid = (size_t)(self.current - grids);
        result.path_sent = last->length;
        *path = last->positions;
    }
    result.batch.next = self.next_grid;
    running = NULL;
    return result;
}

const timer_calls timer_hooks = {receive_rotation, time_batch, timed_items};
