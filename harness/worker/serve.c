#include "serve.h"

#include "faults.h"
#include "stage.h"
#include "support/process.h"
#include "support/stopwatch.h"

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

const task_domain *served_domain(void) {
    return domain;
}

/* The cells do not pass through malloc, whose spare blocks would hide a small leak. */
static const ruled_task *receive_grid(const request *asked) {
    static guarded_memory received;
    grid cells = asked->placed;
    size_t bytes = grid_bytes(&cells);
    if (bytes > received.size)
        guarded_map(&received, bytes);
    cells.cells = received.start;
    if (!receive_bytes(CHANNEL_FD, cells.cells, bytes))
        _exit(EXIT_CANNOT);
    return stage_grid(&asked->domain, &cells, asked->layout);
}

static void answer_request(const request *asked, const ruled_task *task) {
    const kernel_call wanted = {asked->kind == READ_FLOOR ? NULL
                                                          : find_kernel(&file, &asked->entry),
                                &asked->domain, task, asked->kind == CALL_PATH, &results};
    domain = &asked->domain;
    reply result = {.given.status = GRIDPATH_UNSUPPORTED};
    if (asked->batch.calls && &timer_hooks && (wanted.kernel || asked->kind == READ_FLOOR))
        result = timer_hooks.time_batch(asked, wanted.kernel);
    else if (task && wanted.kernel) {
        double start = own_seconds_now();
        result.given = call_kernel(&wanted, asked->mode);
        result.given.seconds = own_seconds_now() - start;
    }
    if (!asked->batch.calls && result.given.length <= results.capacity)
        result.path_sent = result.given.length;
    send_bytes(CHANNEL_FD, &result, sizeof result);
    send_bytes(CHANNEL_FD, results.path, result.path_sent * sizeof *results.path);
}

static void report_failure(const char *message) {
    reply last = {.news = WORKER_FAILED};
    snprintf(last.given.detail, sizeof last.given.detail, "%s", message);
    send_bytes(CHANNEL_FD, &last, sizeof last);
}

static noreturn void *answer_requests(void *unused) {
    (void)unused;
    on_failure = report_failure;
    catch_faults(&stack, &results.pages);
    const ruled_task *task = NULL;
    for (request asked; receive_bytes(CHANNEL_FD, &asked, sizeof asked);) {
        if (asked.kind == PLACE_GRID)
            task = receive_grid(&asked);
        else if (asked.kind == PLACE_ROTATION && &timer_hooks)
            timer_hooks.receive_rotation(&asked);
        else
            answer_request(&asked, task);
    }
    exit(EXIT_PASSED);
}

static void begin_serving(void) {
    if (fcntl(CHANNEL_FD, F_SETFD, FD_CLOEXEC) != 0)
        fail("this helper is started by gridpath");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    static char error_buffer[1 << 16]; /* so that a chatty kernel is not taken for a hung one */
    setvbuf(stderr, error_buffer, _IOFBF, sizeof error_buffer);
}

static void send_listing(void) {
    send_bytes(CHANNEL_FD, &file.listing, sizeof file.listing);
    FOR_EACH (each, &file.kernels)
        send_bytes(CHANNEL_FD, &each->entry, sizeof each->entry);
}

void serve_loaded(loaded_file loaded) {
    begin_serving();
    file = loaded;
    send_listing();
    answer_requests(NULL);
}

void serve_file(const char *path) {
    begin_serving();
    file = load_kernel_file(path);
    send_listing();

    /* Kernels run on a stack of our own, so that its size does not depend on `ulimit -s`, and so
     * that a fault just below it can be named. */
    guarded_map(&stack, (size_t)KERNEL_STACK_MIB << 20);
    pthread_attr_t attributes;
    pthread_t thread = 0;
    if (pthread_attr_init(&attributes) ||
        pthread_attr_setstack(&attributes, stack.start, stack.size) ||
        pthread_create(&thread, &attributes, answer_requests, NULL))
        fail("cannot start the worker's thread");
    pthread_join(thread, NULL);
    exit(EXIT_PASSED);
}
