/* What came of a trial, and the judging of a kernel's answer. */
#pragma once

#include "trial.h"

typedef enum {
    NO_FAULT,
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
    FAULT_GRID_WRITE,
    FAULT_OVER_READ,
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

typedef struct {
    fault kind;
    bool declined;      /* nothing was checked, and nothing was wrong */
    bool path_declined; /* the total was right, and the path was not given */
    size_t call;        /* the one that failed */
    bool has_total;
    int64_t total; /* what it answered */
    char detail[256];
    char output[512], errors[1024]; /* the start of what a program printed; the end of its errors */
} verdict;

PRINTF_LIKE(3) void accuse(verdict *self, fault kind, const char *message, ...);

/* What a kernel's call returned. */
typedef struct {
    gridpath_status status;
    int64_t total;
    size_t length; /* of the path, if one was asked for */
} answer;

/* A total starts as this. No path reaches it, and it beats every total that a kernel might compare
 * it with. */
static inline int64_t unset_total(gridpath_goal goal) {
    return (goal == GRIDPATH_MAX ? 1 : -1) * INT64_C(0x5a5a5a5a5a5a5a5a);
}

/* The positions that a kernel is given for a path. */
static inline size_t path_room(shape size) {
    return size.rows + size.cols;
}

/* `path` is NULL unless one was asked for. */
void judge_answer(verdict *self, const gridpath_task *task, int64_t right, answer given,
                  const gridpath_position *path);
