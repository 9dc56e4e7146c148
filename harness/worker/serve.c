/* The worker's main loop, which answers requests from the parent process or from a saved file. */
#include "serve.h"

#include "faults.h"
#include "inputs/domains/batch.h"
#include "stage.h"
#include "support/process.h"
#include "support/stopwatch.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static loaded_file file;
static guarded_memory stack;
static outputs results;
static const task_domain *domain;
static call placed; /* the current grid as received, before it is copied for the kernel */
static bool is_timing;
static int requests = CHANNEL_FD;
static bool is_alone; /* requests come from a file, and there is no parent to reply to */

void tell_parent(const reply *message) {
    if (!is_alone)
        send_bytes(CHANNEL_FD, message, sizeof *message);
}

const task_domain *served_domain(void) {
    return domain;
}

trial served_batch(batch_layout *layout) {
    *layout = is_timing ? (batch_layout){0} : placed.layout.batch;
    if (is_timing)
        return timer_hooks.timed_batch();
    trial items = batch_items(domain, &placed.cells, *layout);
    FOR_EACH (each, &items)
        encode_symbols(domain, &each->cells);
    return items;
}

/* Receives a grid's cells into mmap'd memory. With malloc, each freed grid would leave spare heap
 * memory, and a kernel's small leak could use that without growing the process. */
static const ruled_task *receive_grid(const request *asked) {
    static guarded_memory received;
    grid cells = asked->placed;
    size_t bytes = grid_bytes(&cells);
    if (bytes >= received.size)
        guarded_map(&received, bytes + 1);
    cells.cells = received.start;
    if (!receive_bytes(requests, cells.cells, bytes))
        _exit(EXIT_CANNOT);
    placed = (call){cells, asked->layout};
    return stage_grid(&asked->domain, &cells, asked->layout);
}

static void show_call(const kernel_call *wanted, double seconds) {
    if (!wanted->kernel || !wanted->posed)
        fail("%s",
             wanted->kernel ? "there is no room for this layout" : "this build lacks the kernel");
    const kernel_entry *entry = &wanted->kernel->entry;
    answer given = call_kernel(wanted, CALL_ONCE);
    fflush(stdout);
    const char *path = wanted->with_path ? format("a path of %zu positions", given.length) : NULL,
               *total =
                   given.has_total ? format("%s", total_text(entry->type, given.total).text) : NULL;
    note("%s gave %s%s%s", entry->name,
         given.status != GRIDPATH_OK
             ? format("the status \"%s\"", gridpath_status_text(given.status))
         : total && path ? format("%s and %s", total, path)
         : total         ? total
                         : path,
         given.side_effect != NO_FAULT ? ", and " : "", given.detail);
    if (seconds > 0)
        note("called it %zu more times", repeat_call(wanted, seconds));
}

static void give_evidence(const loaded_kernel *kernel) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
    if (!file.is_python) /* Python prints its own traceback */
        send_places_in(kernel->entry.function);
}

static void answer_scoring(const request *asked, const ruled_task *task) {
    gridpath_position *path = allocate(asked->path_length, sizeof *path);
    const loaded_kernel *kernel = find_kernel(&file, &asked->entry);
    if (!receive_bytes(requests, path, asked->path_length * sizeof *path) || !kernel || !task)
        _exit(EXIT_CANNOT);
    domain = &asked->domain;
    tell_parent(
        &(reply){.given.score = call_scorer(kernel, domain, task, path, asked->path_length)});
    free(path);
}

static void answer_request(const request *asked, const ruled_task *task) {
    const kernel_call wanted = {asked->kind == READ_FLOOR ? NULL
                                                          : find_kernel(&file, &asked->entry),
                                &asked->domain, task, asked->kind == CALL_PATH, &results};
    domain = &asked->domain;
    is_timing = asked->batch.calls > 0;
    if (is_alone) {
        show_call(&wanted, asked->seconds);
        return;
    }
    reply result = {.given.status = GRIDPATH_UNSUPPORTED};
    const gridpath_position *timed_path = NULL;
    if (asked->batch.calls && &timer_hooks && (wanted.kernel || asked->kind == READ_FLOOR))
        result = timer_hooks.time_batch(asked, wanted.kernel, &timed_path);
    else if (task && wanted.kernel) {
        if (asked->gives_evidence)
            give_evidence(wanted.kernel);
        double start = own_seconds_now();
        result.given = call_kernel(&wanted, asked->mode);
        result.given.seconds = own_seconds_now() - start;
        /* While the kernel's printed output is being collected, report no memory growth. Growth
         * would start a search for a leak, whose repeated calls would flood that output. */
        result.given.memory_grew &= !asked->gives_evidence;
    }
    if (!asked->batch.calls && result.given.length <= results.capacity)
        result.path_sent = result.given.length;
    send_bytes(CHANNEL_FD, &result, sizeof result);
    send_bytes(CHANNEL_FD, timed_path ? timed_path : results.path,
               result.path_sent * sizeof *results.path);
}

static void report_failure(const char *message) {
    reply last = {.news = WORKER_FAILED};
    snprintf(last.given.detail, sizeof last.given.detail, "%s", message);
    tell_parent(&last);
}

static noreturn void *answer_requests(void *unused) {
    (void)unused;
    on_failure = report_failure;
    if (!is_alone) /* with no parent, leave signals to the debugger or the core dump */
        catch_faults(&stack, &results.pages);
    const ruled_task *task = NULL;
    for (request asked; receive_bytes(requests, &asked, sizeof asked);) {
        if (asked.kind == PLACE_GRID)
            task = receive_grid(&asked);
        else if (asked.kind == SCORE_PATH)
            answer_scoring(&asked, task);
        else if (asked.kind == PLACE_ROTATION && &timer_hooks)
            timer_hooks.receive_rotation(&asked);
        else
            answer_request(&asked, task);
    }
    exit(EXIT_PASSED);
}

static void begin_serving(const char *saved_requests) {
    if (saved_requests) {
        is_alone = true;
        requests = open(saved_requests, O_RDONLY | O_CLOEXEC);
        if (requests < 0)
            fail("cannot read %s: %s", saved_requests, strerror(errno));
        /* What a kernel prints just before it crashes must not stay in a buffer. */
        setvbuf(stdout, NULL, _IONBF, 0);
        struct rlimit room = {0};
        getrlimit(RLIMIT_STACK, &room);
        room.rlim_cur = (rlim_t)KERNEL_STACK_MIB << 20;
        setrlimit(RLIMIT_STACK, &room);
        return;
    }
    if (fcntl(CHANNEL_FD, F_SETFD, FD_CLOEXEC) != 0)
        fail("this helper is started by gridpath");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Buffer stderr, so that a kernel that prints a lot is not slowed into a timeout. */
    static char error_buffer[1 << 16];
    setvbuf(stderr, error_buffer, _IOFBF, sizeof error_buffer);
}

static void send_listing(void) {
    if (is_alone && file.listing.error[0])
        fail("%s", file.listing.error);
    if (is_alone)
        return;
    send_bytes(CHANNEL_FD, &file.listing, sizeof file.listing);
    for (size_t i = 0; i < file.listing.count; i++)
        send_bytes(CHANNEL_FD, &file.kernels.items[i].entry, sizeof(kernel_entry));
}

void serve_loaded(loaded_file loaded, const char *saved_requests) {
    begin_serving(saved_requests);
    file = loaded;
    send_listing();
    answer_requests(NULL);
}

void serve_file(const char *path, const char *saved_requests) {
    begin_serving(saved_requests);
    file = load_kernel_file(path);
    send_listing();

    if (is_alone) /* stay on the main thread, where a debugger looks first */
        answer_requests(NULL);

    /* Run kernels on a stack that we map, so that its size does not depend on `ulimit -s`, and so
     * that an access just below it can be reported as a stack overflow. */
    guarded_map(&stack, (size_t)KERNEL_STACK_MIB << 20);
    pthread_attr_t attributes;
    pthread_t thread = 0;
    if (pthread_attr_init(&attributes) ||
        pthread_attr_setstack(&attributes, stack.start, stack.size) ||
        pthread_create(&thread, &attributes, answer_requests, NULL))
        fail("cannot start the worker's thread");
    /* The parent sends SIGABRT when a kernel hangs. Block it on this thread, so that it reaches the
     * thread that runs the kernel. */
    sigset_t aborts;
    sigemptyset(&aborts);
    sigaddset(&aborts, SIGABRT);
    pthread_sigmask(SIG_BLOCK, &aborts, NULL);
    pthread_join(thread, NULL);
    exit(EXIT_PASSED);
}
