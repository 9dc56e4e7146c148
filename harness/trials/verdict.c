#include "verdict.h"

#include "reference.h"

#include <stdarg.h>

static const struct {
    const char *id, *name;
} faults[FAULT_COUNT] = {
    [NO_FAULT] = {"none", "passed"},
    [FAULT_WRONG_TOTAL] = {"wrong-answer", "wrong answer"},
    [FAULT_WRONG_PATH] = {"wrong-path", "wrong path"},
    [FAULT_WRONG_STATUS] = {"wrong-status", "wrong status"},
    [FAULT_UNSET_TOTAL] = {"unset-total", "unset total"},
    [FAULT_STATEFUL] = {"stateful", "answer depends on earlier calls"},
    [FAULT_UNREPEATABLE] = {"unrepeatable", "unrepeatable failure"},
    [FAULT_CRASH] = {"crash", "crash"},
    [FAULT_HANG] = {"hang", "hang"},
    [FAULT_STACK_OVERFLOW] = {"stack-overflow", "stack overflow"},
    [FAULT_EXIT] = {"exit", "exit during the call"},
    [FAULT_GRID_WRITE] = {"grid-write", "write to the grid"},
    [FAULT_OVER_READ] = {"over-read", "over-read"},
    [FAULT_MEMORY] = {"memory-fault", "memory fault"},
    [FAULT_UNDEFINED] = {"undefined-behaviour", "undefined behaviour"},
    [FAULT_WA] = {"WA", "WA (wrong answer)"},
    [FAULT_RE] = {"RE", "RE (runtime error)"},
    [FAULT_TLE] = {"TLE", "TLE (time limit exceeded)"},
    [FAULT_MLE] = {"MLE", "MLE (memory limit exceeded)"},
    [FAULT_OLE] = {"OLE", "OLE (output limit exceeded)"},
};

const char *fault_id(fault kind) {
    return faults[kind].id;
}
const char *fault_name(fault kind) {
    return faults[kind].name;
}

void accuse(verdict *self, fault kind, const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    vsnprintf(self->detail, sizeof self->detail, message, arguments);
    va_end(arguments);
    self->kind = kind;
}

void judge_answer(verdict *self, const gridpath_task *task, int64_t right, answer given,
                  const gridpath_position *path) {
    if (given.status == GRIDPATH_UNSUPPORTED || given.status == GRIDPATH_NO_MEMORY) {
        *(path ? &self->path_declined : &self->declined) = true;
    } else if (given.status != GRIDPATH_OK) {
        accuse(self, FAULT_WRONG_STATUS, "it returned %d (%s) for a valid grid that has a path",
               (int)given.status, gridpath_status_text(given.status));
    } else if (given.total == unset_total(task->goal)) {
        accuse(self, FAULT_UNSET_TOTAL, "it returned GRIDPATH_OK without setting *total");
    } else if (given.total != right) {
        self->has_total = true;
        self->total = given.total;
        accuse(self, FAULT_WRONG_TOTAL, "%s", path ? "from its best_path" : "");
    } else if (path) {
        const char *error = given.length > path_room((shape){task->rows, task->cols})
                                ? "the path's length is unset, or more than its room"
                                : reference_path_error(task, path, given.length, right);
        if (error)
            accuse(self, FAULT_WRONG_PATH, "%s", error);
    }
}
