/* Drives a worker, the child process that calls kernels: starts it, sends it grids and requests,
 * and turns each reply, crash or timeout into a verdict. */
#include "runner.h"

#include "harness/worker/call_sequence.h"
#include "support/stopwatch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXIT_SECONDS 20
#define COMPILE_SECONDS 600
#define SHORTEST_COMPILE_SECONDS 0.01
enum { CELLS_PER_TIME_LIMIT = 1 << 21 };

typedef enum { READABLE, TIMED_OUT, KEPT_WAITING, ENDED, INTERRUPTED } wait_result;

/* Waits for the worker's next message, reading its standard error meanwhile. */
static wait_result await(runner *self, double seconds) {
    const double tick = TICK_MILLISECONDS * 1e-3;
    stopwatch watch = {.group = self->child, .limit = seconds};
    struct pollfd watched[] = {{self->channel, POLLIN, 0}, {self->errors, POLLIN, 0}};
    for (double next_tick = seconds_now() + tick; !poll_interrupt();) {
        int ready = poll(watched, 2, TICK_MILLISECONDS);
        if (ready > 0 && watched[1].revents && !read_excerpt(&self->messages, self->errors))
            watched[1].fd = -1;
        if (ready > 0 && watched[0].revents)
            return READABLE;
        /* The worker has died, but a process that it forked still holds the channel open. */
        if (ready == 0 && child_ended(self->child))
            return ENDED;
        if (seconds_now() < next_tick)
            continue;
        next_tick = seconds_now() + tick;
        limit_state state = stopwatch_tick(&watch, false);
        if (state != WITHIN_LIMIT)
            return state == PAST_LIMIT ? TIMED_OUT : KEPT_WAITING;
    }
    return INTERRUPTED;
}

static int end_process(runner *self) {
    int status = stop_child(self->child);
    struct pollfd rest = {self->errors, POLLIN, 0};
    for (int i = 0; i < 32 && poll(&rest, 1, 0) > 0 && read_excerpt(&self->messages, self->errors);
         i++)
        continue;
    close(self->channel);
    close(self->errors);
    self->child = 0;
    return status;
}

void runner_stop(runner *self) {
    if (self->child)
        end_process(self);
}

static void await_exit(runner *self, double seconds) {
    for (double deadline = seconds_now() + seconds;
         !child_ended(self->child) && seconds_now() < deadline;)
        usleep(100);
}

void runner_finish(runner *self) {
    if (!self->child)
        return;
    shutdown(self->channel, SHUT_WR);
    await_exit(self, EXIT_SECONDS);
    end_process(self);
}

static const char *receive_listing(runner *self, kernel_list *kernels) {
    kernel_file *file = self->host.file;
    file_listing listing;
    wait_result waited = await(self, traits_of(&self->host)->start_seconds);
    if (waited != READABLE || !receive_bytes(self->channel, &listing, sizeof listing))
        return format("it %s while it was being loaded\n%s",
                      waited == TIMED_OUT      ? "hung"
                      : waited == KEPT_WAITING ? "was kept from the CPU"
                                               : "ended its process",
                      last_lines(&self->messages, 5));
    if (listing.error[0])
        return format("%s", listing.error);

    kernel_entry *entries = allocate(listing.count, sizeof *entries);
    bool whole = receive_bytes(self->channel, entries, listing.count * sizeof *entries);
    for (size_t i = 0; whole && kernels && i < listing.count; i++)
        APPEND(kernels,
               (kernel){.file = file, .entry = entries[i], .label = format("%s", entries[i].name)});
    free(entries);
    return whole ? NULL : "its table cannot be read";
}

static load_error start(runner *self, kernel_list *kernels) {
    int channel[2], errors[2];
    open_pipe(errors);
    open_channel(channel, SOCK_STREAM);
    load_error error = start_host(&self->host, channel[1], errors[1], &self->child);
    close(channel[1]);
    close(errors[1]);
    if (error.text) {
        close(channel[0]);
        close(errors[0]);
        return error;
    }
    self->channel = channel[0];
    self->errors = errors[0];
    clear_excerpt(&self->messages);
    error.text = receive_listing(self, kernels);
    if (error.text)
        runner_stop(self);
    return error;
}

runner new_runner(host_kind host, kernel_file *file, double time_limit) {
    return (runner){.host = {.kind = host, .file = file}, .time_limit = time_limit};
}

load_error list_kernels(kernel_file *file, kernel_list *kernels) {
    runner lister = new_runner(HOST_WORKER, file, 0);
    load_error error = start(&lister, kernels);
    runner_stop(&lister);
    return error;
}

/* Starts the worker if it is not running. Returns false after an interrupt. */
static bool ensure_started(runner *self) {
    const char *error = self->child ? NULL : start(self, NULL).text;
    if (error && !poll_interrupt())
        fail("%s: %s", self->host.file->name, error);
    return !poll_interrupt();
}

void runner_place_rotation(runner *self, const void *block, size_t bytes, size_t grid_count,
                           size_t cells) {
    request placing = {.kind = PLACE_ROTATION, .grid_count = grid_count, .block_bytes = bytes};
    self->placed_work = cells;
    if (ensure_started(self) && send_bytes(self->channel, &placing, sizeof placing))
        send_bytes(self->channel, block, bytes);
}

void runner_place(runner *self, const kernel *tested, const call *next) {
    if (!ensure_started(self))
        return;

    gridpath_cell_type type = tested->domain.type;
    grid cells = next->cells.type == type ? next->cells : grid_copy(&next->cells, type);
    request placing = {
        .kind = PLACE_GRID, .domain = tested->domain, .placed = cells, .layout = next->layout};
    self->placed_work = work_in(&cells);
    /* If the worker has died, the next request reports it. */
    if (send_bytes(self->channel, &placing, sizeof placing))
        send_bytes(self->channel, cells.cells, grid_bytes(&cells));
    if (next->cells.type != type)
        grid_free(&cells);
}

static void fault_from_reply(verdict *outcome, const reply *last) {
    const overreach *touched = &last->touched;
    long long distance = llabs(touched->distance);
    if (last->kind == FAULT_OVER_READ && touched->part)
        set_fault(outcome, last->kind, "it touched memory %lld byte%s %s of %c", distance,
                  plural((size_t)distance),
                  touched->distance < 0 ? "before the start" : "past the end", touched->part);
    else if (last->kind == FAULT_OVER_READ)
        set_fault(outcome, last->kind, "it touched memory %lld byte%s %s", distance,
                  plural((size_t)distance),
                  touched->distance < 0 ? "before the first cell" : "past the last cell");
    else if (last->kind == FAULT_STACK_OVERFLOW)
        set_fault(outcome, last->kind, "it used up a stack of %d MiB", KERNEL_STACK_MIB);
    else if (last->kind == FAULT_OUTPUT_OVERRUN)
        set_fault(outcome, last->kind, "it went far outside *total, *length or the path's room");
    else if (last->kind == FAULT_EXCEPTION)
        set_fault(outcome, last->kind, "%s", last->given.detail);
    else if (last->kind == FAULT_GRID_WRITE)
        set_fault(outcome, last->kind, "the cells are read-only");
    else
        set_fault(outcome, FAULT_CRASH, "signal %d (%s)", last->signal, strsignal(last->signal));
}

static void fault_from_status(verdict *outcome, const runner *self, int status) {
    const char *summary = strstr(self->messages.tail, "SUMMARY: ");
    if (summary && self->host.kind == HOST_SANITIZED)
        set_fault(outcome, strstr(summary, "AddressSanitizer") ? FAULT_MEMORY : FAULT_UNDEFINED,
                  "%.*s", (int)strcspn(summary, "\n") - 9, summary + 9);
    else if (WIFSIGNALED(status))
        set_fault(outcome, FAULT_CRASH, "%s", ending_text(status).text);
    else
        set_fault(outcome, FAULT_EXIT, "it ended the process with status %d", WEXITSTATUS(status));
}

bool runner_request(runner *self, const kernel *tested, request asking, reply *result,
                    gridpath_position *path, verdict *outcome) {
    outcome->declined |= poll_interrupt();
    if (poll_interrupt())
        return false;
    asking.entry = tested->entry;
    asking.domain = tested->domain;
    asking.gives_evidence = self->host.gives_evidence;
    double limit = self->time_limit * (double)larger(self->placed_work / CELLS_PER_TIME_LIMIT, 1);
    /* Extend the time limit for requests that make many calls. A batch of timed calls needs only a
     * little more, since it is sized to be short. A search for leaks needs far more: it repeats the
     * call in rounds, and each round is as long as all the earlier ones together. */
    if (asking.batch.calls)
        limit *= 8;
    else if (asking.mode != CALL_ONCE)
        limit = 64 * limit + 4 * LEAK_PROBE_SECONDS;
    clear_excerpt(&self->messages);
    send_bytes(self->channel, &asking, sizeof asking);
    send_bytes(self->channel, path, asking.path_length * sizeof *path);

    wait_result waited = READABLE;
    bool replied = true, has_compiled = false;
    for (result->news = COMPILER_DONE; replied && result->news != NO_NEWS;) {
        waited = await(self, result->news == COMPILER_STARTED ? COMPILE_SECONDS : limit);
        if (waited == TIMED_OUT && self->host.gives_evidence && kill(self->child, SIGABRT) == 0)
            waited = await(self, 1); /* wait for the backtrace of the hang */
        replied = waited == READABLE && receive_bytes(self->channel, result, sizeof *result);
        if (replied && result->news == WORKER_FAILED)
            fail("the worker stopped: %s", result->given.detail);
        if (replied && result->news == FAULT_PLACE)
            replied = receive_bytes(self->channel, &self->place, sizeof self->place);
        has_compiled |=
            replied && (result->news == COMPILER_STARTED || result->news == COMPILER_DONE);
    }
    if (replied) { /* if a JIT compiler ran, the kernel's own time is unknown */
        outcome->seconds += has_compiled ? NAN : result->given.seconds;
        outcome->compiling += has_compiled ? result->given.seconds : 0;
    }
    if (replied && result->kind == NO_FAULT &&
        receive_bytes(self->channel, path, result->path_sent * sizeof *path))
        return true;

    if (waited == READABLE && !replied)
        await_exit(self, 1); /* wait, so that our kill does not hide its exit status */
    int status = end_process(self);
    if (waited == INTERRUPTED)
        outcome->declined = true;
    else if (waited == TIMED_OUT || waited == KEPT_WAITING)
        set_fault(outcome, waited == TIMED_OUT ? FAULT_HANG : TOO_BUSY,
                  "no answer in %g s; if it is only slow, raise --time-limit", limit);
    else if (replied)
        fault_from_reply(outcome, result);
    else
        fault_from_status(outcome, self, status);

    if (outcome->kind != FAULT_MEMORY)
        outline_excerpt(&self->messages, outcome->errors);
    return false;
}

typedef struct {
    runner *process;
    const kernel *tested;
    gridpath_position *path;
} remote_call;

static bool call_in_worker(void *context, bool with_path, call_mode mode, answer *given,
                           const gridpath_position **path, verdict *outcome) {
    const remote_call *self = context;
    reply result;
    if (!runner_request(self->process, self->tested,
                        (request){.kind = with_path ? CALL_PATH : CALL_BEST, .mode = mode}, &result,
                        self->path, outcome))
        return false;
    *given = result.given;
    *path = with_path ? self->path : NULL;
    return true;
}

/* Makes one unchecked call on the grid last sent, with a longer time limit, if the file is known to
 * be slow on a first call (as with a JIT compiler). Returns false if that call crashed or hung, and
 * `outcome` then says why. */
static bool warm_up(runner *process, const kernel *tested, verdict *outcome) {
    enum { WARM_UP_LIMITS = 5 };
    if (!tested->file->manner.warms_up)
        return true;
    const double limit = process->time_limit, seconds = outcome->seconds;
    reply ignored;
    process->time_limit = limit * WARM_UP_LIMITS;
    bool returned =
        runner_request(process, tested, (request){.kind = CALL_BEST}, &ignored, NULL, outcome);
    process->time_limit = limit;
    /* Count the warm-up as compile time. If the worker reported that a JIT compiler ran,
     * runner_request() has already done so, and has set outcome->seconds to NaN. */
    if (outcome->seconds > seconds)
        outcome->compiling += outcome->seconds - seconds;
    outcome->seconds = seconds;
    return returned;
}

void runner_judge(runner *self, const kernel *tested, const call *next, const expected *right,
                  verdict *outcome) {
    const task_domain *domain = &tested->domain;
    outcome->is_unjudged = !is_answered(*right);
    outcome->declined = !is_to_be_run(right->reply);
    if (outcome->declined)
        return;
    runner_place(self, tested, next);
    size_t room =
        tested->entry.gives_path ? path_room(&domain->problem, shape_of(&next->cells)) : 0;
    remote_call remote = {self, tested, reallocate(NULL, room, sizeof *remote.path)};
    if (warm_up(self, tested, outcome))
        judge_calls(&tested->entry, domain, &next->cells, right, call_in_worker, &remote, outcome);
    free(remote.path);
    /* If the warm-up was not much slower than the real call, nothing was compiled. */
    if (outcome->compiling < 2 * outcome->seconds + SHORTEST_COMPILE_SECONDS)
        outcome->compiling = 0;
    if (outcome->kind == FAULT_LEAK) /* free the leaked memory by ending the worker */
        runner_stop(self);
    /* A sparse layout puts huge gaps between the rows in memory. A kernel is allowed to read those
     * gaps, so a timeout on such a layout is not a fault. */
    if (is_timeout(outcome->kind) && is_sparse(next->layout))
        *outcome = (verdict){.declined = true, .call = outcome->call};
    if (is_timeout(outcome->kind) && !is_answered(*right))
        *outcome = (verdict){
            .declined = true, .is_unjudged = true, .ran_too_long = true, .call = outcome->call};
}
