/* Timing kernels, from one batch of calls up to a whole list of benchmarks. Each kernel file has a
 * timer process of its own, so that two files share no symbol, static, library or heap. */
#pragma once

#include "results.h"
#include "workload.h"

/* Ends every timer process. The next batch starts a new one. */
void stop_timers(void);

/* The last two are only yardsticks for the others, and their answers are not judged. */
typedef enum { ROLE_LOADED, ROLE_BUILTIN, ROLE_REFERENCE, ROLE_FLOOR } benchmark_role;

/* One kernel on one workload. */
typedef struct {
    const kernel *tested;
    const workload *work;
    benchmark_role role;
    bool on_twins;         /* it meets no grid twice; the answers to those are not known */
    size_t calls;          /* per batch, once known */
    double call_seconds;   /* roughly */
    timing quickest;       /* the least times of any batch, even one that lost the CPU */
    double single_seconds; /* of a reference: the time of one call as the oracle, or 0 */
    size_t next_grid;
    pid_t warmed_in;  /* the process in which it last ran */
    verdict *failure; /* NULL, or why it is timed no further; it may only have declined */
    sample_set times;
} benchmark;

typedef LIST_OF(benchmark) benchmark_list;

benchmark new_benchmark(const kernel *tested, const workload *work);

/* The read floor of the same workload, which runs in the same process. */
benchmark read_floor_beside(const benchmark *timed);

static inline bool is_yardstick(const benchmark *self) {
    return self->role >= ROLE_REFERENCE;
}

/* Times a batch of about `seconds`, or longer if the clocks are coarse. False if it lost the CPU,
 * or if the kernel failed, which also drops its samples. The caller decides whether to keep the
 * sample. */
bool time_batch(benchmark *timed, double seconds, timing *sample);

/* Times exactly this many calls, from the first grid on and with no warm-up. Returns the seconds
 * per call, less any for which the CPU was lost, or infinity if the kernel failed. */
double time_first_grids(benchmark *timed, size_t calls);

/* The time of a call, without the time for which other programs had the CPU. */
static inline double undisturbed_seconds(timing measured) {
    return measured.cpu > 0 ? fmin(measured.wall, measured.cpu) : measured.wall;
}

static inline double batch_seconds(const benchmark *self) {
    return (double)self->calls * self->call_seconds;
}

static inline bool has_fault(const benchmark *self) {
    return self->failure && is_fault(self->failure->kind);
}

/* After measure_all: whether it has no time because too few of its batches kept the CPU. */
static inline bool was_interrupted(const benchmark *self) {
    return !self->times.samples.count && (!self->failure || self->failure->kind == TOO_BUSY);
}

/* If its calls are so slow that no batch is short, says so, and otherwise returns NULL. That,
 * rather than the machine, is then the reason why its batches lose the CPU. */
const char *slowness(const benchmark *self);

/* Prints how a benchmark failed, but only once for each kernel. Returns whether it did. */
bool print_timed_fault(const benchmark *self);

/* Adds a note, once, if part of the kernel's work is off the clock. */
void note_preparation(const benchmark *self, string_list *notes);

/* Adds a warning if the kernel is quicker than reading the cells that it needs, and
 * returns whether it is. */
bool note_if_below_floor(const benchmark *self, double floor_seconds, string_list *notes);

/* remembering.c: whether a kernel that has been timed keeps a cache of its inputs. If it fails
 * during this test, its `failure` is set. */
bool remembers_inputs(benchmark *timed);
#define REMEMBERS_REMARK                                                                           \
    "remembers its inputs (it is over twice as quick on an input that it has seen)"

/* Drops the samples, so that the benchmark can be timed again on grids that never repeat. */
void move_to_twins(benchmark *timed);

/* With fewer samples than this, a time is not reported. */
enum { MIN_SAMPLES = 5 };

/* Times the benchmarks in short batches, in a random order, over several fresh processes. Drift
 * then affects all alike, and no lucky placement of code or buffers lasts. Benchmarks of the
 * same grids must be adjacent in the list. A kernel that remembers its inputs is timed again on
 * twins. A benchmark ends with MIN_SAMPLES or more, or with none, except that a slow reference may
 * have just one. */
void measure_all(benchmark_list *benchmarks, uint64_t seed);
