#include "task.h"

static bool side_fits(size_t side) {
    return side >= 1 && side <= GRIDPATH_MAX_SIDE;
}

static bool is_addressable(const gridpath_task *task) {
    size_t bytes = 0;
    return !__builtin_mul_overflow(task->rows * sizeof(int32_t), task_stride(task), &bytes) &&
           bytes <= PTRDIFF_MAX;
}

gridpath_status gridpath_validate(const gridpath_task *task, const void *output) {
    if (!task || !output || !task->cells || (unsigned)task->problem > GRIDPATH_SEAM ||
        (unsigned)task->goal > GRIDPATH_MIN || (unsigned)task->type > GRIDPATH_I32)
        return GRIDPATH_INVALID;
    if (!side_fits(task->rows) || !side_fits(task->cols) ||
        (uint64_t)task->rows * task->cols > GRIDPATH_MAX_CELLS || task_stride(task) < task->cols ||
        !is_addressable(task))
        return GRIDPATH_INVALID;
    if (task->problem == GRIDPATH_HONEYCOMB && task->rows > 2 * task->cols)
        return GRIDPATH_NO_PATH;
    return GRIDPATH_OK;
}

const char *gridpath_status_text(gridpath_status status) {
    static const char *const texts[] = {
        [GRIDPATH_OK] = "ok",
        [GRIDPATH_NO_PATH] = "the grid has no path",
        [GRIDPATH_INVALID] = "a null pointer, an unknown enum value or a size out of range",
        [GRIDPATH_NO_MEMORY] = "out of memory",
        [GRIDPATH_UNSUPPORTED] = "the kernel cannot do this task on this CPU",
    };
    return (unsigned)status <= GRIDPATH_UNSUPPORTED ? texts[status] : "unknown status";
}
