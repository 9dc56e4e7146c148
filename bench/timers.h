/* Timing kernels, from one batch of calls up to a whole list of benchmarks. Each kernel file has a
 * timer process of its own, so that two files share no symbol, static, library or heap. */
#pragma once

#include "results.h"
#include "workload.h"

typedef struct {
    kernel_file *file;
    double time_limit;
    runner process;
    const workload *placed;
    bool is_frozen;
} timer;

/* Ends its process. The next batch starts another. */
void stop_timer(timer *self);

/* One kernel on one workload. */
typedef struct {
    const kernel *tested; /* NULL: the read floor */
    const workload *work;
    size_t calls;        /* per batch, once known */
    double call_seconds; /* roughly */
    size_t next_grid;
    pid_t warmed_in;  /* the process in which it last ran */
    verdict *failure; /* NULL, or why it is timed no further; it may only have declined */
    sample_set times;
} benchmark;

typedef LIST_OF(benchmark) benchmark_list;

benchmark new_benchmark(const kernel *tested, const workload *work);

/* Times a batch of about `seconds`. False if it lost the CPU, or if the kernel failed, which also
 * drops its samples. The caller decides whether to keep the sample. */
bool time_batch(timer *self, benchmark *timed, double seconds, timing *sample);

static inline double batch_seconds(const benchmark *self) {
    return (double)self->calls * self->call_seconds;
}

static inline bool has_fault(const benchmark *self) {
    return self->failure && is_fault(self->failure->kind);
}

/* Prints how a benchmark failed. */
void print_timed_fault(const benchmark *self);

/* Adds a note, once, if part of the kernel's work is off the clock. */
void note_preparation(const benchmark *self, string_list *notes);

/* Adds a warning if the kernel is quicker than reading the cells that it needs. */
void note_if_below_floor(const benchmark *self, const sample_set *floor, string_list *notes);

/* With fewer samples than this, a time is not reported. */
enum { MIN_SAMPLES = 5 };

/* Times the benchmarks in short batches, in a random order, over several fresh processes. Drift
 * then affects all alike, and no lucky placement of code or buffers lasts. Benchmarks of one
 * workload must be adjacent in the list. The read floor runs in the first file's timer. */
void measure_all(benchmark_list *benchmarks, const file_list *files, double time_limit,
                 uint64_t seed);
