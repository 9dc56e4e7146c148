/* Lists the kinds of failure, and judges a kernel's answer or a program's output.
 * A trial is one test case, and a verdict is its result.
 * The oracle is the reference that supplies the expected answers. */
#pragma once

#include "oracle.h"
#include "support/excerpt.h"

typedef enum {
    NO_FAULT,
    TOO_BUSY,     /* inconclusive: a timeout that other processes may have caused */
    CANNOT_JUDGE, /* inconclusive: there is no way to score the kernel's path */
    MAY_LEAK,     /* inconclusive: memory kept growing, but over too few calls to prove a leak */
    FAULT_WRONG_TOTAL,
    FAULT_WRONG_PATH,
    FAULT_WRONG_STATUS,
    FAULT_UNSET_TOTAL,
    FAULT_STATEFUL, /* a wrong total that appears only after earlier calls */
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
    /* The code under test gave no answer, which is not a failure. */
    bool declined;
    bool is_unjudged; /* the oracle gave no answer, so the result was not compared */
    /* The code under test timed out on an input that the oracle could not answer either. This is
     * not a failure. */
    bool ran_too_long;
    /* A hash of the expected answer, used to notice a run in which every input had the same answer.
     * It is 0 if this input holds several grids whose answers differ. */
    uint64_t answer_hash;
    bool path_checked; /* the code under test gave a path, and it was right */
    /* The kernel passed alone, but failed while other threads were calling it. */
    bool among_threads;
    failure_rate rate; /* zeros, unless the failure is intermittent */
    size_t call;       /* which of the trial's kernel calls failed, counting from 0 */
    /* The run time. For a kernel it excludes waiting for a CPU, and is NaN if unknown. */
    double seconds;
    double compiling; /* seconds spent in calls during which a JIT compiler ran */
    double peak_mib;  /* programs only */
    int wait_status;  /* programs only */
    bool has_total;
    total_value total; /* the total that the kernel returned */
    /* If set, `total` holds the score of the kernel's path, not a total that it returned. */
    bool has_path_worth;
    /* If the kernel gave a wrong path, its full length. `path` keeps only its first positions. */
    size_t path_length;
    gridpath_position path[MOST_KEPT_POSITIONS];
    char detail[256];
    char output[512];          /* the start of what a program printed */
    char errors[OUTLINE_SIZE]; /* an excerpt of the tested code's standard error */
} verdict;

/* Returns the fault's name, followed by ", intermittent" if that applies. */
const char *verdict_name(const verdict *self);

PRINTF_LIKE(3) void set_fault(verdict *self, fault kind, const char *message, ...);

/* What a kernel's call returned. */
typedef struct {
    gridpath_status status;
    bool has_total; /* false for a kernel that gives only a path */
    total_value total;
    size_t length;    /* the path's length, if a path was requested */
    double seconds;   /* run time, minus time spent waiting for a CPU */
    path_score score; /* the reference's score for the path, if one was requested */
    bool memory_grew;
    fault side_effect; /* a fault other than a wrong answer, such as a buffer overrun */
    char detail[128];
} answer;

static inline bool is_declining(gridpath_status status) {
    return status == GRIDPATH_UNSUPPORTED || status == GRIDPATH_NO_MEMORY;
}

/* Returns the value put in the output total before a call, to detect a kernel that never sets it.
 * No path adds up to this value. It also beats every possible total. So a kernel that keeps its
 * best total there, but forgets to initialise it, leaves the value unchanged and is caught. */
static inline int64_t unset_total(gridpath_goal goal) {
    return (goal == GRIDPATH_MAX ? 0 : INT64_MIN) + INT64_C(0x5a5a5a5a5a5a5a5a);
}

/* Before the call, a path is filled with this byte, which puts its positions outside every grid. */
enum { UNSET_BYTE = 0x5a };

/* Checks one call's answer against `right`, and records the result in `self`. `path` is NULL unless
 * the kernel was asked for a path. */
void judge_answer(verdict *self, const problem_spec *problem, const ruled_task *posed,
                  const expected *right, const answer *given, const gridpath_position *path);

/* Judges what a program printed, and sets a fault if it is wrong. The output is compared as tokens,
 * since online judges ignore spacing. If the oracle knows the problem's moves, any best path is
 * accepted; otherwise every token must match the expected output. */
void judge_output(const char *output, size_t length, const expected_output *right,
                  const task_domain *domain, const trial *input, verdict *outcome);
