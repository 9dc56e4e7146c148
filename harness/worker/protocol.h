/* The messages between `gridpath` and its worker.
 * Both sides come from one build, so the messages are plain structs. They go in this order:
 *
 *     worker:  a file_listing of its kernel file, and then the entries
 *     parent:  a request; after PLACE_GRID, the cells; after PLACE_ROTATION, its block;
 *              after SCORE_PATH, the path
 *     worker:  a reply, except to PLACE_*; after a CALL_PATH, any path
 *
 * For `call`, the parent's messages are saved in a file, and the worker sends none. */
#pragma once

#include "harness/binding/question.h"
#include "harness/verdicts/verdict.h"

enum { KERNEL_STACK_MIB = 8 };

/* A probe for leaks starts no new round of calls after this time. */
enum { LEAK_PROBE_SECONDS = 5 };

typedef struct {
    char error[512];
    size_t count;
} file_listing;

typedef enum {
    PLACE_GRID,
    PLACE_ROTATION,
    CALL_BEST,
    CALL_PATH,
    SCORE_PATH,
    READ_FLOOR
} request_kind;

/* Timed calls go round a rotation of grids. Its block starts with one of these for each grid. */
typedef struct {
    shape size;
    grid_band band;
    frame_form frames;
    size_t offset; /* of its dense cells, in the block */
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
    CALL_WHILE_MEMORY_GROWS, /* its answers are ignored */
    CALL_AMONG_THREADS       /* other threads call it on another grid meanwhile */
} call_mode;

/* The seconds by which each clock advances at a time. */
typedef struct {
    double wall, cpu;
} clock_steps;

/* A batch of this length is likely to be interrupted, if only briefly. */
#define LONG_BATCH_SECONDS 0.01

/* A batch of timed calls, which only the timer makes. */
typedef struct {
    size_t calls;   /* 0 asks for one untimed call on the placed grid instead */
    size_t first;   /* the grid to start with */
    bool warms_up;  /* make up to two untimed calls first */
    int cpu;        /* the CPU to start on */
    bool on_twins;  /* change each grid a little before each call, so that none comes twice */
    bool is_judged; /* check the answers */
    /* The user's reference scores paths. It is in another process, so the last path is sent back.
     */
    bool sends_path;
    clock_steps steps;
    param_values params;
} batch_request;

typedef struct {
    request_kind kind;
    kernel_entry entry;
    task_domain domain;
    grid placed; /* PLACE_GRID: all but its cells, which follow */
    grid_layout layout;
    size_t grid_count, block_bytes; /* PLACE_ROTATION */
    batch_request batch;
    call_mode mode;
    size_t path_length;  /* SCORE_PATH */
    bool gives_evidence; /* send what the kernel prints to standard error, and a fault's place */
    double seconds;      /* in a file of requests: how long to go on repeating the call */
} request;

typedef struct {
    double wall, cpu; /* seconds per call */
    size_t iterations;
} timing;

typedef struct {
    timing time;
    double elapsed;        /* per call, with its untimed `prepare` and `release` */
    bool lost_cpu;         /* another program ran in its place, so its time means nothing */
    bool has_wrong_answer; /* a call did not give the right answer; it is the reply's `given` */
    size_t grid;           /* the index of that call's grid, or of the sent path's */
    size_t next;           /* the grid that comes after the batch */
} batch_result;

/* What a worker may send while the parent waits for an answer. */
typedef enum {
    NO_NEWS,
    COMPILER_STARTED, /* a compiler such as numba's is running, and its time is not the kernel's */
    COMPILER_DONE,
    FAULT_PLACE,  /* a fault_place follows, and then the worker dies */
    WORKER_FAILED /* through no fault of the kernel; the answer's `detail` has the message */
} reply_news;

enum { MOST_CALLERS = 4 };

/* The calls in the kernel's file that were under way at a fault, from the innermost out. */
typedef struct {
    size_t count;
    uintptr_t offsets[MOST_CALLERS]; /* from where the file was loaded */
} fault_place;

/* Where a bad access near the input was. */
typedef struct {
    int64_t distance; /* bytes before the values if negative, else past their end */
    char part;        /* the letter of the grid's part that it missed */
} overreach;

typedef struct {
    reply_news news; /* unless this is NO_NEWS, the reply holds no answer */
    answer given;
    size_t path_sent; /* positions that follow */
    batch_result batch;
    fault kind; /* set by the worker's signal handler, as its last act */
    int signal;
    overreach touched;
} reply;

/* Both move every byte, or return false. */
bool send_bytes(int channel, const void *bytes, size_t size);
bool receive_bytes(int channel, void *bytes, size_t size);
