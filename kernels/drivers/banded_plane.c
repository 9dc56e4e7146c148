/* Decides whether the SIMD kernel of banded.h can solve a task, and whether it should compute in
 * float or in double. */
#include "banded.h"

#include <float.h>

/* The memory limit for traceback bits. It grows with the lengths of the series, so that a narrow
 * band always fits. */
enum { RECORD_BYTES = 64 << 20, RECORD_BYTES_PER_FRAME = 256 };

/* The thresholds for pruning, which skips cells that cannot be on a best path (see
 * banded_plane.pruning). With these, the extra pass that pruning needs adds at most about 3% to a
 * call that can skip nothing. Fuzzer builds prune short series too, since they see few long
 * ones. */
#ifdef GRIDPATH_COMPACT
enum { LEAST_PRUNED_SIDE = 2, LEAST_SAVING = 1 };
#else
enum { LEAST_PRUNED_SIDE = 768, LEAST_SAVING = 32 };
#endif

/* Returns whether the magnitude of every integer total is at most 2^bits. */
static bool totals_fit(const gridpath_task *task, int bits) {
    return (int64_t)(task->rows + task->cols) * greatest_magnitude(task->type) <= (int64_t)1
                                                                                      << bits;
}

gridpath_cell_type gridpath_lane_type(const banded_plane *plane) {
    if (is_real_type(plane->task.type))
        return plane->task.type;
    return totals_fit(&plane->task, FLT_MANT_DIG) ? GRIDPATH_F32 : GRIDPATH_F64;
}

bool gridpath_banded_plane(banded_plane *plane, const gridpath_task *task,
                           const gridpath_rules *rules, bool with_path) {
    static const struct {
        gridpath_problem moves_of;
        unsigned variant;
    } known[] = {{GRIDPATH_DTW, DIAGONAL | DIAGONAL_FIRST},
                 {GRIDPATH_MAZE, DIAGONAL},
                 {GRIDPATH_LATTICE, 0}};
    if (rules->has_wall || rules->start == GRIDPATH_START_LEFT ||
        rules->end == GRIDPATH_END_RIGHT || !totals_fit(task, DBL_MANT_DIG))
        return false;
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (!(with_path ? gridpath_same_order
                        : gridpath_same_moves)(rules, gridpath_problem_rules(known[i].moves_of)))
            continue;
        *plane = (banded_plane){
            .task = with_cell_type(task),
            .record_limit = RECORD_BYTES + RECORD_BYTES_PER_FRAME * (task->rows + task->cols),
            .pruning = {LEAST_PRUNED_SIDE, LEAST_SAVING},
            .is_pair = task->type == GRIDPATH_PAIR,
            .variant = known[i].variant | (task->goal == GRIDPATH_MIN ? NEGATED : 0),
            .band = band_of(rules, task->rows, task->cols),
            .has_band = closes_any_cell(rules, task->rows, task->cols),
            .open_start = rules->start == GRIDPATH_START_TOP,
            .open_end = rules->end == GRIDPATH_END_BOTTOM};
        plane->task.stride = task_stride(task);
        return true;
    }
    return false;
}
