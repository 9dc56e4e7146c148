/* Names the kinds of failure, and judges a kernel's status, total and path against the expected
 * answer. */
#include "verdict.h"

#include "reference.h"

#include <stdarg.h>

static const struct {
    const char *id, *name;
} faults[FAULT_COUNT] = {
    [NO_FAULT] = {"none", "passed"},
    [TOO_BUSY] = {"too-busy", "too busy to tell"},
    [CANNOT_JUDGE] = {"unjudged", "cannot be judged"},
    [MAY_LEAK] = {"may-leak", "may leak memory"},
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
    [FAULT_EXCEPTION] = {"exception", "exception"},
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

static const char *add_any_path(const gridpath_task *task, const gridpath_position *path,
                                size_t length, gridpath_answer *sum) {
    for (size_t i = 0; i < length; i++) {
        if (path[i].row >= task->rows || path[i].col >= task->cols)
            return "the path leaves the grid";
        if (is_real(value_type_of(task)))
            sum->real_total += task_cell(task, path[i]);
        else
            sum->total += (int64_t)task_cell(task, path[i]);
    }
    return NULL;
}

/* Describes the path's first illegal step, using the buffer `text`. Returns "" if every step is
 * legal. */
static const char *illegal_step(const gridpath_rules *rules, const gridpath_position *path,
                                size_t length, char text[96]) {
    for (size_t i = 1; i < length; i++) {
        move_span moves = moves_from_row(rules, path[i - 1].row);
        bool is_legal = false;
        FOR_EACH (move, &moves)
            is_legal |= after_move(path[i - 1], *move).row == path[i].row &&
                        after_move(path[i - 1], *move).col == path[i].col;
        if (!is_legal) {
            snprintf(text, 96, "; step %zu goes from (%u,%u) to (%u,%u), counting from 1", i,
                     path[i - 1].row + 1, path[i - 1].col + 1, path[i].row + 1, path[i].col + 1);
            return text;
        }
    }
    return "";
}

static void require_positions(verdict *self, const problem_spec *problem, const gridpath_task *task,
                              const gridpath_position *path, size_t length) {
    const uint32_t unset = UNSET_BYTE * 0x01010101U;
    if (length > path_room(problem, (shape){task->rows, task->cols}))
        set_fault(self, FAULT_WRONG_PATH, "the path's length is unset, or more than its room");
    for (size_t i = 0; self->kind == NO_FAULT && i < length; i++)
        if (path[i].row == unset || path[i].col == unset)
            set_fault(self, FAULT_WRONG_PATH, "it never set path[%zu], of %zu positions", i,
                      length);
}

/* Adds up the cells along a path, and checks that it is legal. Unless `knows_moves`, any path that
 * stays inside the grid is legal. */
static path_score add_cells(const problem_spec *problem, const ruled_task *posed, bool knows_moves,
                            const gridpath_position *path, size_t length) {
    gridpath_answer sum = {0};
    const char *error = knows_moves
                            ? reference_add_path(&posed->task, &posed->rules, path, length, &sum)
                            : add_any_path(&posed->task, path, length, &sum);
    path_score score = {true, total_of(value_type_of(&posed->task), &sum), ""};
    char step[96];
    if (error)
        snprintf(score.why_illegal, sizeof score.why_illegal, "%s%s", error,
                 knows_moves ? illegal_step(&problem->rules, path, length, step) : "");
    return score;
}

static void set_wrong_total(verdict *self, fault kind, total_value total, const char *detail) {
    self->has_total = true;
    self->total = total;
    set_fault(self, kind, "%s", detail);
}

/* Whether a path's score matches the expected total, allowing for rounding in the path's own
 * sum. */
static bool is_worth_the_total(const gridpath_task *task, const expected *right, total_value worth,
                               const gridpath_position *path, size_t length) {
    expected for_path = *right;
    for_path.allowed.total *= right->scorer ? 2 : 1;
    for (size_t i = 0; !right->scorer && right->allowed.per_magnitude > 0 && i < length; i++)
        for_path.allowed.total += right->allowed.per_magnitude * fabs(task_cell(task, path[i]));
    return is_right_total(value_type_of(task), worth, &for_path);
}

static void judge_path(verdict *self, const problem_spec *problem, const ruled_task *posed,
                       const expected *right, const answer *given, const gridpath_position *path) {
    const gridpath_task *task = &posed->task;
    require_positions(self, problem, task, path, given->length);
    if (self->kind != NO_FAULT)
        return;
    /* In these problems a path is an alignment or a labelling, not a list of cells to add up, so
     * only a reference's score_path function can check it. */
    if (problem->has_short_paths && !right->scorer) {
        self->kind = is_answered(*right) ? CANNOT_JUDGE : NO_FAULT;
        return;
    }
    const path_score score =
        right->scorer ? given->score
                      : add_cells(problem, posed, right->knows_moves, path, given->length);
    if (score.why_illegal[0]) {
        set_fault(self, FAULT_WRONG_PATH, "%s", score.why_illegal);
    } else if (!score.is_known || !is_answered(*right)) {
        /* There is no score, or no expected total to compare it with. */
    } else if (is_worth_the_total(task, right, score.worth, path, given->length)) {
        if (right->path_hash && hash_of_path(path, given->length) != right->path_hash)
            set_fault(self, FAULT_WRONG_PATH,
                      "its path is a best one, but not the one that the tie rule picks");
    } else if (right->knows_moves || right->scorer) {
        self->has_path_worth = true;
        set_wrong_total(self, given->has_total ? FAULT_WRONG_PATH : FAULT_WRONG_TOTAL, score.worth,
                        given->length ? "its path is legal, but is not a best one"
                                      : "it gave no path");
    } else {
        self->kind = CANNOT_JUDGE;
    }
}

static void judge_status(verdict *self, gridpath_status given, const expected *right) {
    set_fault(self, FAULT_WRONG_STATUS, "its answer is \"%s\" (status %d) for %s",
              gridpath_status_text(given), (int)given,
              right->status == GRIDPATH_OK        ? "a valid grid that has a path"
              : right->status == GRIDPATH_NO_PATH ? "a grid with no path"
                                                  : "an invalid grid");
}

void judge_answer(verdict *self, const problem_spec *problem, const ruled_task *posed,
                  const expected *right, const answer *given, const gridpath_position *path) {
    const gridpath_task *task = &posed->task;
    self->is_unjudged = !is_answered(*right);
    self->answer_hash = random_bits(&(rng){(uint64_t)right->total.whole + right->status}) | 1;
    bool declines = is_declining(given->status);
    if (given->side_effect != NO_FAULT) {
        set_fault(self, given->side_effect, "%s", given->detail);
    } else if (declines) {
        self->declined |= !path || !given->has_total;
    } else if (self->is_unjudged) {
        if (path && given->status == GRIDPATH_OK)
            judge_path(self, problem, posed, right, given, path);
    } else if (given->status != right->status) {
        judge_status(self, given->status, right);
    } else if (right->status != GRIDPATH_OK) {
        /* It rightly found no path, so there is nothing more to judge. */
    } else if (given->has_total && given->total.whole == unset_total(task->goal)) {
        set_fault(self, FAULT_UNSET_TOTAL, "it returned GRIDPATH_OK without setting the total");
    } else if (given->has_total && !is_right_total(value_type_of(task), given->total, right)) {
        set_wrong_total(self, FAULT_WRONG_TOTAL, given->total,
                        path ? "when it was asked for a path too" : "");
    } else if (path) {
        judge_path(self, problem, posed, right, given, path);
    }
    if (path && (self->kind == FAULT_WRONG_PATH || self->kind == FAULT_WRONG_TOTAL) &&
        given->length <= path_room(problem, (shape){task->rows, task->cols})) {
        self->path_length = given->length;
        memcpy(self->path, path, smaller(given->length, MOST_KEPT_POSITIONS) * sizeof *path);
    }
    self->path_checked |= path && !declines && !self->is_unjudged && self->kind == NO_FAULT;
}
