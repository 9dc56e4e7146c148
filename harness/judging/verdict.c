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

/* With the user's reference the moves are unknown, so any path within the grid is legal. */
static const char *add_any_path(const gridpath_task *task, const gridpath_position *path,
                                size_t length, gridpath_answer *sum) {
    for (size_t i = 0; i < length; i++) {
        if (path[i].row >= task->rows || path[i].col >= task->cols)
            return "the path leaves the grid";
        double cell = load_cell(task->type, task->cells, path[i].row * task->stride + path[i].col);
        if (is_real(task->type))
            sum->real_total += cell;
        else
            sum->total += (int64_t)cell;
    }
    return NULL;
}

/* Gives the total of a legal path, or sets a fault. */
static total_value add_path(verdict *self, const problem_spec *problem, const gridpath_task *task,
                            bool knows_moves, const gridpath_position *path, size_t length) {
    const uint32_t unset = UNSET_BYTE * 0x01010101U;
    if (length > path_room(problem, (shape){task->rows, task->cols}))
        set_fault(self, FAULT_WRONG_PATH, "the path's length is unset, or more than its room");
    for (size_t i = 0; self->kind == NO_FAULT && i < length; i++)
        if (path[i].row == unset || path[i].col == unset)
            set_fault(self, FAULT_WRONG_PATH, "it never set path[%zu], of %zu positions", i,
                      length);
    gridpath_answer sum = {0};
    const char *error = self->kind != NO_FAULT ? NULL
                        : knows_moves
                            ? reference_add_path(task, &problem->rules, path, length, &sum)
                            : add_any_path(task, path, length, &sum);
    if (error)
        set_fault(self, FAULT_WRONG_PATH, "%s", error);
    return total_of(task->type, &sum);
}

static void set_wrong_total(verdict *self, fault kind, total_value total, const char *detail) {
    self->has_total = true;
    self->total = total;
    set_fault(self, kind, "%s", detail);
}

static void judge_status(verdict *self, gridpath_status given, const expected *right) {
    set_fault(self, FAULT_WRONG_STATUS, "it returned %d (%s) for a valid grid that has %s",
              (int)given, gridpath_status_text(given),
              right->status == GRIDPATH_OK ? "a path" : "no path, where GRIDPATH_NO_PATH is due");
}

void judge_answer(verdict *self, const problem_spec *problem, const gridpath_task *task,
                  const expected *right, const answer *given, const gridpath_position *path) {
    if (given->side_effect != NO_FAULT) {
        set_fault(self, given->side_effect, "%s", given->detail);
    } else if (given->status == GRIDPATH_UNSUPPORTED || given->status == GRIDPATH_NO_MEMORY) {
        self->declined |= !path || !given->has_total;
    } else if (given->status != right->status) {
        judge_status(self, given->status, right);
    } else if (right->status == GRIDPATH_NO_PATH) {
        return;
    } else if (given->has_total && given->total.whole == unset_total(task->goal)) {
        set_fault(self, FAULT_UNSET_TOTAL, "it returned GRIDPATH_OK without setting the total");
    } else if (given->has_total && !is_right_total(task->type, given->total, right)) {
        set_wrong_total(self, FAULT_WRONG_TOTAL, given->total,
                        path ? "when it was asked for a path too" : "");
    } else if (path && !(right->is_from_user && given->has_total)) {
        total_value sum = add_path(self, problem, task, !right->is_from_user, path, given->length);
        if (self->kind == NO_FAULT && !is_right_total(task->type, sum, right))
            set_wrong_total(self, given->has_total ? FAULT_WRONG_PATH : FAULT_WRONG_TOTAL, sum,
                            "its path is legal, but is not a best one");
    }
    self->path_checked |= path && given->status == GRIDPATH_OK && self->kind == NO_FAULT;
}
