/* What came of a trial, and the judging of a kernel's answer. */
#pragma once

#include "oracle.h"
#include "support/excerpt.h"

typedef enum {
    NO_FAULT,
    TOO_BUSY, /* no verdict: it ran out of time, and other programs may be to blame */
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
    /* A program's, by the judges' names. */
    FAULT_WA,
    FAULT_RE,
    FAULT_TLE,
    FAULT_MLE,
    FAULT_OLE,
    FAULT_COUNT
} fault;

/* For file names and JSON, and for people. */
const char *fault_id(fault kind);
const char *fault_name(fault kind);

static inline bool is_fault(fault kind) {
    return kind != NO_FAULT && kind != TOO_BUSY;
}

static inline bool is_timeout(fault kind) {
    return kind == FAULT_HANG || kind == FAULT_TLE || kind == TOO_BUSY;
}

typedef struct {
    size_t failures, runs;
} failure_rate;

typedef struct {
    fault kind;
    bool declined;      /* no total was given, and nothing was wrong */
    bool path_checked;  /* a right path was given */
    bool among_threads; /* it was right alone, and failed while other threads called it */
    failure_rate rate;  /* zeros, unless the failure comes and goes */
    size_t call;        /* the one that failed */
    double seconds;     /* that the code ran; for a kernel, less its waits for a CPU, or NaN */
    double peak_mib;    /* of a program */
    int wait_status;    /* of a program */
    bool has_total;
    total_value total; /* what it answered */
    char detail[256];
    char output[512];          /* the start of what a program printed */
    char errors[OUTLINE_SIZE]; /* from its standard error */
} verdict;

/* What one kernel has met without a fault. */
typedef struct {
    size_t passed, declined, paths_checked;
} call_counts;

static inline void count_call(call_counts *self, const verdict *outcome) {
    ++*(outcome->declined ? &self->declined : &self->passed);
    self->paths_checked += outcome->path_checked;
}

static inline void add_counts(call_counts *sum, call_counts more) {
    *sum = (call_counts){sum->passed + more.passed, sum->declined + more.declined,
                         sum->paths_checked + more.paths_checked};
}

/* The fault's name, marked if it comes and goes. */
const char *verdict_name(const verdict *self);

PRINTF_LIKE(3) void set_fault(verdict *self, fault kind, const char *message, ...);

/* What a kernel's call returned. */
typedef struct {
    gridpath_status status;
    bool has_total; /* if not, it is what the path adds up to */
    total_value total;
    size_t length;  /* of the path, if one was asked for */
    double seconds; /* less the time that it waited for a CPU */
    bool memory_grew;
    fault side_effect; /* a fault that the worker saw, whatever the total */
    char detail[128];
} answer;

/* A total starts as this. No path reaches it, and it beats every total that a kernel might compare
 * it with. */
static inline int64_t unset_total(gridpath_goal goal) {
    return (goal == GRIDPATH_MAX ? 0 : INT64_MIN) + INT64_C(0x5a5a5a5a5a5a5a5a);
}

/* Each byte of a path starts as this, which puts its positions outside every grid. */
enum { UNSET_BYTE = 0x5a };

/* Judges one call on the task. `path` is NULL unless one was asked for. */
void judge_answer(verdict *self, const problem_spec *problem, const gridpath_task *task,
                  const expected *right, const answer *given, const gridpath_position *path);

/* Judges what a program printed. It is taken as tokens, since judges forgive spaces and line ends.
 */

/* Sets a fault if the output is not right. Where the oracle knows the moves, any best route passes.
 * Where it does not, the two outputs must have the same tokens. */
void judge_output(const char *output, size_t length, const expected_output *right,
                  const task_domain *domain, const trial *input, verdict *outcome);
