/* Times kernels. A batch is a run of calls that is timed as one sample, and a benchmark collects
 * one kernel's samples on one workload (a set of grids). Each kernel file has its own timer
 * process, so that two files share no symbols, static data, libraries or heap. */
#pragma once

#include "results.h"
#include "workload.h"

/* Ends every timer process. The next batch starts a new one. */
void stop_timers(void);

/* What a benchmark times: a kernel from a user's file, a built-in kernel, the reference solver, or
 * a loop that only reads the cells. The last two are baselines, whose answers are not checked. */
typedef enum { ROLE_LOADED, ROLE_BUILTIN, ROLE_REFERENCE, ROLE_FLOOR } benchmark_role;

/* One kernel on one workload. */
typedef struct {
    const kernel *tested;
    const workload *work;
    benchmark_role role;
    /* Whether to alter the grid before each call, which defeats a kernel that caches answers. The
     * answers are then not checked. */
    bool on_twins;
    size_t calls;        /* calls per batch, or 0 until a first batch has been timed */
    double call_seconds; /* the estimated time of one call */
    /* The lowest wall and CPU time per call of any batch, even one that other programs
     * interrupted. */
    timing quickest;
    /* For ROLE_REFERENCE, a rough time per call, which tells whether the solver is too slow to be
     * timed in batches; otherwise 0. */
    double single_seconds;
    size_t next_grid;
    pid_t warmed_in; /* the timer process in which this benchmark last ran */
    /* Why timing stopped, such as a wrong answer, a crash, or a grid that the kernel refused; NULL
     * if it has not. */
    verdict *failure;
    sample_set times;
} benchmark;

typedef LIST_OF(benchmark) benchmark_list;

benchmark new_benchmark(const kernel *tested, const workload *work);

/* Returns a benchmark that only reads the same grids' bytes, in the same process as `timed`. */
benchmark read_floor_beside(const benchmark *timed);

static inline bool is_yardstick(const benchmark *self) {
    return self->role >= ROLE_REFERENCE;
}

/* Times a batch of calls lasting about `seconds`, or longer if the clocks are coarse, and stores
 * the result in `sample`. Returns false if the batch was preempted, or if the kernel failed, which
 * also discards its earlier samples. */
bool time_batch(benchmark *timed, double seconds, timing *sample);

/* Times exactly `calls` calls, starting at the first grid, with no warm-up. Returns the seconds per
 * call, excluding preemption, or infinity if the kernel failed. */
double time_first_grids(benchmark *timed, size_t calls);

/* Returns the time of a call, excluding time during which other programs had the CPU. */
static inline double undisturbed_seconds(timing measured) {
    return measured.cpu > 0 ? fmin(measured.wall, measured.cpu) : measured.wall;
}

static inline double batch_seconds(const benchmark *self) {
    return (double)self->calls * self->call_seconds;
}

static inline bool has_fault(const benchmark *self) {
    return self->failure && is_fault(self->failure->kind);
}

/* After measure_all, returns whether the benchmark was preempted too often to have a result. */
static inline bool was_interrupted(const benchmark *self) {
    return !self->times.samples.count && (!self->failure || self->failure->kind == TOO_BUSY);
}

/* Returns a message if calls are too slow to finish a batch without being preempted, or NULL. */
const char *slowness(const benchmark *self);

/* Prints how a benchmark failed, at most once per kernel. Returns whether it printed anything. */
bool print_timed_fault(const benchmark *self);

/* Adds a note, once, if the kernel has a `prepare` function, which runs before each call and is not
 * timed. */
void note_preparation(const benchmark *self, string_list *notes);

/* Adds a warning and returns true if the kernel is clearly faster than `floor_seconds`, the time
 * needed merely to read its cells. */
bool note_if_below_floor(const benchmark *self, double floor_seconds, string_list *notes);

/* Returns whether an already timed kernel caches answers to inputs it has seen (remembering.c).
 * Sets `timed->failure` if the kernel fails during this test. */
bool remembers_inputs(benchmark *timed);
#define REMEMBERS_REMARK                                                                           \
    "remembers its inputs (it is over twice as quick on an input that it has seen)"

/* Drops the samples, so that the benchmark can be timed again on grids that never repeat. */
void move_to_twins(benchmark *timed);

/* With fewer samples than this, a time is not reported. */
enum { MIN_SAMPLES = 5 };

/* Collects the samples of every benchmark. The benchmarks take turns in random order, over several
 * fresh processes, so that neither a change in the machine's speed nor a lucky memory layout
 * favours one. Benchmarks of the same grids must be adjacent in the list. A kernel that caches
 * answers is timed again on grids that never repeat. Each benchmark ends with at least MIN_SAMPLES
 * samples or none, except that a slow reference solver may have just one. */
void measure_all(benchmark_list *benchmarks, uint64_t seed);
