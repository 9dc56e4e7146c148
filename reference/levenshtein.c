/* The reference for edit distance: the least cost of turning x into y. It uses the same interface
 * as a user's reference. */
#include "sequences.h"

static int insertion, deletion, substitution, cutoff, free_start, free_end;

static int64_t within_cutoff(int64_t cost) {
    return cost <= cutoff ? cost : (int64_t)cutoff + 1;
}

/* Advances `costs`, in place, from row i - 1 of the table to row i. `steps` is NULL, or receives
 * the row's traceback. */
static void next_row(const gridpath_task *task, size_t i, int64_t *costs, uint8_t *steps) {
    const gridpath_pair pair = *(const gridpath_pair *)task->cells;
    const int64_t adding = insertion, removing = deletion, changing = substitution;
    int64_t diagonal = costs[0], left = costs[0] += removing;
    for (size_t j = 1; j <= task->cols; j++) {
        const int64_t in_both = diagonal + changing * !are_equal(&pair, i - 1, j - 1),
                      in_x = costs[j] + removing, in_y = left + adding;
        const int64_t from_above = in_both < in_x ? in_both : in_x;
        diagonal = costs[j];
        costs[j] = left = from_above < in_y ? from_above : in_y;
        if (steps)
            steps[j] = left == in_both ? STEP_IN_BOTH : left == in_x ? STEP_IN_X : STEP_IN_Y;
    }
}

static void trace_back(const gridpath_task *task, const uint8_t *steps, size_t j,
                       gridpath_answer *answer) {
    size_t i = task->rows;
    answer->length = 0;
    add_point(answer, i, j);
    while (i > 0 || (j > 0 && !free_start)) {
        const int step = i == 0   ? STEP_IN_Y
                         : j == 0 ? STEP_IN_X
                                  : steps[(i - 1) * (task->cols + 1) + j];
        i -= step != STEP_IN_Y;
        j -= step != STEP_IN_X;
        add_point(answer, i, j);
    }
    reverse_path(answer);
}

static gridpath_status solve(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const size_t width = task->cols + 1;
    int64_t *costs = calloc(width, sizeof *costs);
    uint8_t *steps = answer->path ? calloc(task->rows + 1, width) : NULL;
    const bool has_memory = costs && (steps || !answer->path);
    if (has_memory) {
        for (size_t j = 0; j < width && !free_start; j++)
            costs[j] = (int64_t)j * insertion;
        for (size_t i = 1; i <= task->rows; i++)
            next_row(task, i, costs, steps ? steps + (i - 1) * width : NULL);
        size_t end = task->cols;
        for (size_t j = task->cols; free_end && j-- > 0;)
            end = costs[j] <= costs[end] ? j : end;
        answer->total = within_cutoff(costs[end]);
        answer->length = 0;
        if (steps && costs[end] <= cutoff)
            trace_back(task, steps, end, answer);
    }
    free(costs);
    free(steps);
    return has_memory ? GRIDPATH_OK : GRIDPATH_NO_MEMORY;
}

static const char *score(const gridpath_task *task, const gridpath_rules *rules,
                         gridpath_answer *answer) {
    (void)rules;
    const free_ends ends = {free_start, free_end};
    const char *error = global_path_error(task, ends, answer);
    if (error && answer->length == 0) { /* an empty path means "beyond the cutoff" */
        answer->total = (int64_t)cutoff + 1;
        return NULL;
    }
    int64_t cost = 0;
    for (size_t k = 1; !error && k < answer->length; k++) {
        const gridpath_position from = answer->path[k - 1];
        const alignment_step step = step_between(from, answer->path[k]);
        if (step == STEP_IN_BOTH)
            cost += are_equal(task->cells, from.row, from.col) ? 0 : substitution;
        else if (step == STEP_IN_X)
            cost += deletion;
        else if (!is_free(task, ends, from.row))
            cost += insertion;
    }
    answer->total = within_cutoff(cost);
    return error;
}

const gridpath_kernel levenshtein_reference = {
    .name = "reference",
    .problem = GRIDPATH_LEVENSHTEIN,
    .goal = GRIDPATH_MIN,
    .solve = solve,
    .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH,
    .params = {GRIDPATH_PARAM(insertion, 0, MOST_COST, 1),
               GRIDPATH_PARAM(deletion, 0, MOST_COST, 1),
               GRIDPATH_PARAM(substitution, 0, MOST_COST, 1),
               GRIDPATH_PARAM(cutoff, 0, INT32_MAX - 1, INT32_MAX - 1),
               GRIDPATH_PARAM(free_start, 0, 1, 0), GRIDPATH_PARAM(free_end, 0, 1, 0)},
    .score_path = score};
