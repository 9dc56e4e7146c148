// The usual choose-once dispatch. Compare a copy that has REPEATS 3 with this one.
#include <gridpath.h>
#define REPEATS 1

inline gridpath_status tuned(const gridpath_task *task, int64_t *total) {
    for (int i = 1; i < REPEATS; i++)
        gridpath_best(task, total);
    return gridpath_best(task, total);
}

struct Dispatch {
    static gridpath_status call(const gridpath_task *task, int64_t *total) {
        static gridpath_best_fn *chosen = task->rows ? tuned : gridpath_best;
        return chosen(task, total);
    }
};

GRIDPATH_KERNELS(
    {.name = "mine", .problem = GRIDPATH_MAZE, .best = Dispatch::call, .max_side = 1000})
