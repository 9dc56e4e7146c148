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
    [FAULT_OUTPUT_OVERRUN] = {"output-overrun", "overrun of an output"},
    [FAULT_LEAK] = {"leak", "memory leak"},
    [FAULT_FLOAT_CONTROLS] = {"float-state", "changed floating-point state"},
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

const char *verdict_name(const verdict *self) {
    bool is_marked = self->rate.runs && self->kind != FAULT_UNREPEATABLE;
    return format("%s%s", fault_name(self->kind), is_marked ? ", intermittent" : "");
}

void set_fault(verdict *self, fault kind, const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    vsnprintf(self->detail, sizeof self->detail, message, arguments);
    va_end(arguments);
    self->kind = kind;
}

static void judge_path(verdict *self, const gridpath_task *task, int64_t right,
                       const gridpath_position *path, size_t length) {
    if (length > path_room((shape){task->rows, task->cols})) {
        set_fault(self, FAULT_WRONG_PATH, "the path's length is unset, or more than its room");
        return;
    }
    const uint32_t unset = UNSET_BYTE * 0x01010101U;
    for (size_t i = 0; i < length; i++) {
        if (path[i].row == unset || path[i].col == unset) {
            set_fault(self, FAULT_WRONG_PATH, "it never set path[%zu], of %zu positions", i,
                      length);
            return;
        }
    }
    const char *error = reference_path_error(task, path, length, right);
    if (error)
        set_fault(self, FAULT_WRONG_PATH, "%s", error);
    self->path_checked = !error;
}

void judge_answer(verdict *self, const gridpath_task *task, int64_t right, answer given,
                  const gridpath_position *path) {
    if (given.side_effect != NO_FAULT) {
        set_fault(self, given.side_effect, "%s", given.detail);
    } else if (given.status == GRIDPATH_UNSUPPORTED || given.status == GRIDPATH_NO_MEMORY) {
        self->declined |= !path;
    } else if (given.status != GRIDPATH_OK) {
        set_fault(self, FAULT_WRONG_STATUS, "it returned %d (%s) for a valid grid that has a path",
                  (int)given.status, gridpath_status_text(given.status));
    } else if (given.total == unset_total(task->goal)) {
        set_fault(self, FAULT_UNSET_TOTAL, "it returned GRIDPATH_OK without setting *total");
    } else if (given.total != right) {
        self->has_total = true;
        self->total = given.total;
        set_fault(self, FAULT_WRONG_TOTAL, "%s", path ? "from its best_path" : "");
    } else if (path) {
        judge_path(self, task, right, path, given.length);
    }
}
