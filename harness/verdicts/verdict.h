/* The verdict on a trial, the kinds of fault, and the functions that reach a verdict from a
 * kernel's answer or a program's output. */
#pragma once

#include "oracle.h"
#include "support/excerpt.h"

typedef enum {
    NO_FAULT,
    TOO_BUSY,     /* no verdict: it ran out of time, and other programs may be to blame */
    CANNOT_JUDGE, /* no verdict: it gave a path, and nothing says what that is worth */
    MAY_LEAK, /* no verdict: its memory kept growing, but too few calls were made to prove a leak */
    FAULT_WRONG_TOTAL,
    FAULT_WRONG_PATH,
    FAULT_WRONG_STATUS,
    FAULT_UNSET_TOTAL,
    FAULT_STATEFUL,
    FAULT_UNREPEATABLE,
    FAULT_CRASH,
    FAULT_HANG,
    FAULT_STACK_OVERFLOW,
    FAULT_EXIT,
    FAULT_EXCEPTION,
    FAULT_GRID_WRITE,
    FAULT_OVER_READ,
    FAULT_OUTPUT_OVERRUN,
    FAULT_LEAK,
    FAULT_FLOAT_CONTROLS,
    FAULT_MEMORY,
    FAULT_UNDEFINED,
    /* The faults of a program, under the names that online judges use. */
    FAULT_WA,
    FAULT_RE,
    FAULT_TLE,
    FAULT_MLE,
    FAULT_OLE,
    FAULT_COUNT
} fault;

/* fault_id is for file names and JSON; fault_name is for people to read. */
const char *fault_id(fault kind);
const char *fault_name(fault kind);

static inline bool is_fault(fault kind) {
    return kind >= FAULT_WRONG_TOTAL;
}

static inline bool is_timeout(fault kind) {
    return kind == FAULT_HANG || kind == FAULT_TLE || kind == TOO_BUSY;
}

typedef struct {
    size_t failures, runs;
} failure_rate;

enum { MOST_KEPT_POSITIONS = 128 };

typedef struct {
    fault kind;
    bool declined;        /* no total was given, and nothing was wrong */
    bool is_unjudged;     /* the oracle gave no answer, so the result was not compared */
    bool ran_too_long;    /* on such an input, where that is no fault */
    uint64_t answer_hash; /* of the right answer; 0 if an input's cases had different ones */
    bool path_checked;    /* a right path was given */
    bool among_threads;   /* it was right alone, and failed while other threads called it */
    failure_rate rate;    /* zeros, unless the failure comes and goes */
    size_t call;          /* the index in the trial of the call that failed */
    double seconds;       /* run time; a kernel's excludes waits for a CPU, and is NaN if unknown */
    double compiling;     /* the seconds of a kernel's calls in which a compiler ran */
    double peak_mib;      /* of a program */
    int wait_status;      /* of a program */
    bool has_total;
    total_value total;   /* what it answered */
    bool has_path_worth; /* `total` is what its path is worth */
    size_t path_length;  /* of a wrong path, whose first positions are kept */
    gridpath_position path[MOST_KEPT_POSITIONS];
    char detail[256];
    char output[512];          /* the start of what a program printed */
    char errors[OUTLINE_SIZE]; /* from its standard error */
} verdict;

/* The fault's name, marked if it comes and goes. */
const char *verdict_name(const verdict *self);

PRINTF_LIKE(3) void set_fault(verdict *self, fault kind, const char *message, ...);

/* What a kernel's call returned. */
typedef struct {
    gridpath_status status;
    bool has_total; /* if false, the total is the sum along the path */
    total_value total;
    size_t length;    /* of the path, if one was asked for */
    double seconds;   /* less the time that it waited for a CPU */
    path_score score; /* of its path, if the reference has been asked */
    bool memory_grew;
    fault side_effect; /* a fault that the worker saw, whatever the total */
    char detail[128];
} answer;

static inline bool is_declining(gridpath_status status) {
    return status == GRIDPATH_UNSUPPORTED || status == GRIDPATH_NO_MEMORY;
}

/* The value that a total holds before the call, so that we can tell if the kernel never set it. No
 * path adds up to it, and it beats every real total, so a kernel that only compares against it
 * leaves it unchanged. */
static inline int64_t unset_total(gridpath_goal goal) {
    return (goal == GRIDPATH_MAX ? 0 : INT64_MIN) + INT64_C(0x5a5a5a5a5a5a5a5a);
}

/* Before the call, a path is filled with this byte, which puts its positions outside every grid. */
enum { UNSET_BYTE = 0x5a };

/* Judges one call on the task. `path` is NULL unless one was asked for. */
void judge_answer(verdict *self, const problem_spec *problem, const ruled_task *posed,
                  const expected *right, const answer *given, const gridpath_position *path);

/* Judges what a program printed, and sets a fault if it is wrong. The output is compared as tokens,
 * since judges forgive spaces and line ends. If the oracle knows the moves, any best route passes;
 * otherwise the two outputs must have the same tokens. */
void judge_output(const char *output, size_t length, const expected_output *right,
                  const task_domain *domain, const trial *input, verdict *outcome);
