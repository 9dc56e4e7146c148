/* The messages between `gridpath` (the parent) and a worker, the child process that calls kernels.
 * Both sides come from one build, so the messages are plain structs. They go in this order:
 *
 * 1. The worker sends a file_listing, and then a kernel_entry for each kernel in its file.
 * 2. The parent sends a request. PLACE_GRID is followed by one grid's cells, PLACE_ROTATION by a
 *    set of grids to time (see timed_grid), and SCORE_PATH by a path.
 * 3. The worker sends a reply, followed by a path if it has one, and waits for the next request.
 *    The two PLACE requests get no reply.
 *
 * For `gridpath call`, the requests are saved in a file, and the worker sends nothing. */
#pragma once

#include "harness/binding/question.h"
#include "harness/verdicts/verdict.h"

enum { KERNEL_STACK_MIB = 8 };

/* The search for a leak (leak_probe.h) starts no new round of calls after this many seconds. */
enum { LEAK_PROBE_SECONDS = 5 };

typedef struct {
    char error[512];
    size_t count;
} file_listing;

typedef enum {
    PLACE_GRID,
    PLACE_ROTATION,
    CALL_BEST, /* call the kernel for the best total */
    CALL_PATH, /* call the kernel for a best path */
    SCORE_PATH,
    READ_FLOOR /* time a loop that only reads the input, as a baseline */
} request_kind;

/* Describes one grid of a rotation: the set of grids that timed calls cycle through. A rotation is
 * sent as one block of memory, which has a timed_grid for each grid, and then their cells. */
typedef struct {
    shape size;
    grid_band band;
    frame_form frames;
    size_t offset; /* the byte offset of the grid's cells within the block */
    size_t path_room;
    expected right;
} timed_grid;

static inline grid grid_in_block(const timed_grid *self, gridpath_cell_type type, char *block) {
    return (grid){self->size.rows,      self->size.cols, type,
                  block + self->offset, self->band,      .frames = self->frames};
}

/* The ways to make an untimed call. */
typedef enum {
    CALL_ONCE,
    CALL_WHILE_MEMORY_GROWS, /* repeat the call to look for a leak, ignoring the answers */
    CALL_AMONG_THREADS       /* call while other threads call the kernel on another grid */
} call_mode;

/* The resolution of each clock, in seconds. */
typedef struct {
    double wall, cpu;
} clock_steps;

/* A batch of timed calls that runs this long is likely to lose the CPU to another process, if only
 * briefly. */
#define LONG_BATCH_SECONDS 0.01

/* Asks for a batch of timed calls. Only gridpath-timer, a worker with timing code, serves this. */
typedef struct {
    /* How many calls to time. 0 asks for an untimed call on the grid sent by PLACE_GRID. */
    size_t calls;
    size_t first;  /* the index of the first grid to use, of those sent by PLACE_ROTATION */
    bool warms_up; /* make up to two untimed calls first */
    int cpu;       /* the CPU to start on */
    /* Change a few cells before each call, so that the kernel never sees the same grid twice. */
    bool on_twins;
    bool is_judged; /* check the answers */
    /* Send back the path from the last call. The user's reference kernel, which runs in another
     * process, then computes that path's total. */
    bool sends_path;
    clock_steps steps;
    param_values params;
} batch_request;

typedef struct {
    request_kind kind;
    kernel_entry entry;
    task_domain domain;
    grid placed; /* PLACE_GRID: the grid's description; its cells follow the request */
    grid_layout layout;
    /* PLACE_ROTATION: the number of grids, and the size of the block that follows the request. */
    size_t grid_count, block_bytes;
    batch_request batch;
    call_mode mode;
    size_t path_length; /* SCORE_PATH: the number of positions that follow the request */
    /* Redirect the kernel's output to standard error, and send the location of any fault. */
    bool gives_evidence;
    double seconds; /* for `gridpath call`: how long to go on repeating the call */
} request;

typedef struct {
    double wall, cpu; /* seconds per call */
    size_t iterations;
} timing;

typedef struct {
    timing time;
    double elapsed;        /* seconds per call, including the untimed `prepare` and `release` */
    bool lost_cpu;         /* another process took the CPU, so the timing is invalid */
    bool has_wrong_answer; /* a call answered wrongly; that answer is in `reply.given` */
    size_t grid;           /* the index of the grid with the wrong answer, or of the path sent */
    size_t next;           /* the index of the grid that the next batch should start with */
} batch_result;

/* What a worker may send while the parent waits for an answer. */
typedef enum {
    NO_NEWS, /* the reply is the answer itself */
    /* A JIT compiler such as numba's is running. Its time is not charged to the kernel. */
    COMPILER_STARTED,
    COMPILER_DONE,
    FAULT_PLACE, /* a fault_place follows, and then the worker dies */
    /* The worker failed through no fault of the kernel. `given.detail` has the message. */
    WORKER_FAILED
} reply_news;

enum { MOST_CALLERS = 4 };

/* A backtrace of a crash, innermost frame first. It has only the frames in the kernel's file. */
typedef struct {
    size_t count;
    uintptr_t offsets[MOST_CALLERS]; /* addresses relative to the file's load address */
} fault_place;

/* The location of an out-of-bounds access near the input. */
typedef struct {
    int64_t distance; /* bytes past the end of the array, or before its start if negative */
    char part;        /* which of two series it was near ('x' or 'y'), or 0 for a grid of cells */
} overreach;

typedef struct {
    reply_news news; /* NO_NEWS if this reply is the answer; otherwise what it announces */
    answer given;
    size_t path_sent; /* the number of path positions that follow this reply */
    batch_result batch;
    fault kind; /* the fault that is ending the worker, if any */
    int signal;
    overreach touched;
} reply;

/* Each transfers exactly `size` bytes, or returns false. */
bool send_bytes(int channel, const void *bytes, size_t size);
bool receive_bytes(int channel, void *bytes, size_t size);
