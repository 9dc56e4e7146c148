/* Aligners as users write them: a right one of each kind, and the faults of public bug reports. */
#include <gridpath.h>
#include <stdbool.h>
#include <stdlib.h>

static int match, mismatch, gap_open, gap_extend, cutoff, tile;

typedef enum {
    SOUND,
    EMPTY_X,        /* gives 0 if x is empty */
    CUTOFF_OFF,     /* gives up at the cutoff itself, and not past it */
    BYTE_TABLE,     /* tells symbols apart by their low bytes */
    FORGETS_GAP,    /* its traceback does not remember which gap it is in */
    GAPS_APART,     /* a gap may not directly follow one in the other sequence */
    SATURATES_8,    /* scores stop at 255 */
    SATURATES_16,   /* scores stop at 32767 */
    DROPS_REMAINDER /* sweeps only whole tiles */
} flaw;

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static gridpath_status distance(const gridpath_task *task, gridpath_answer *answer, flaw its) {
    const gridpath_pair *pair = task->cells;
    const int32_t *x = pair->x, *y = pair->y, mask = its == BYTE_TABLE ? 0xff : -1;
    const size_t cols = its == DROPS_REMAINDER && task->cols > (size_t)tile && tile > 20
                            ? task->cols / (size_t)tile * (size_t)tile
                            : task->cols;
    int64_t *row = calloc(cols + 1, sizeof *row);
    if (!row)
        return GRIDPATH_NO_MEMORY;
    for (size_t j = 0; j <= cols; j++)
        row[j] = its == EMPTY_X && task->rows == 0 ? 0 : (int64_t)j;
    for (size_t i = 0; i < task->rows; i++) {
        int64_t diagonal = row[0]++;
        for (size_t j = 1; j <= cols; j++) {
            const int64_t changed = diagonal + (((x[i] ^ y[j - 1]) & mask) != 0);
            diagonal = row[j];
            row[j] = -greater(-changed, greater(-row[j], -row[j - 1]) - 1);
        }
    }
    answer->total =
        row[cols] + (its == CUTOFF_OFF && row[cols] > 20) > cutoff ? cutoff + 1LL : row[cols];
    free(row);
    return GRIDPATH_OK;
}

typedef struct {
    int64_t best, in_x, in_y; /* by any last step, by a gap in x alone, and by one in y alone */
} point;

#define FAR (INT64_MIN / 4)

static void trace(const point *table, size_t width, size_t i, size_t j, flaw its,
                  gridpath_answer *answer) {
    char *operations = calloc(i + j + 1, 1), *first = operations + i + j, state = 'M';
    while (operations && i + j > 0) {
        const point *at = &table[i * width + j];
        if (state == 'M' || its == FORGETS_GAP)
            state = (char)(at->best == at->in_x ? 'I' : at->best == at->in_y ? 'D' : 'M');
        *--first = state;
        i -= state != 'D';
        j -= state != 'I';
        if ((state == 'I' ? at->in_x : at->in_y) ==
            table[i * width + j].best - gap_open - gap_extend)
            state = 'M';
    }
    gridpath_start_path(answer, 0, 0);
    if (operations)
        gridpath_add_cigar(answer, first);
    free(operations);
}

static gridpath_status align(const gridpath_task *task, gridpath_answer *answer, flaw its) {
    const gridpath_pair *pair = task->cells;
    const uint8_t *x = pair->x, *y = pair->y;
    const bool is_local = task->problem == GRIDPATH_SMITH_WATERMAN;
    const size_t width = task->cols + 1, kept = answer->path ? SIZE_MAX : 1;
    const int64_t open = gap_open + gap_extend, ceiling = its == SATURATES_8    ? 255
                                                          : its == SATURATES_16 ? 32767
                                                                                : -FAR;
    point *table = calloc(((task->rows & kept) + 2) * width, sizeof *table), *at = NULL;
    int64_t *in_both = calloc(2 * width, sizeof *in_both), top = 0;
    for (size_t i = 0; table && in_both && i <= task->rows; i++) {
        const point *above = table + (i ? (i - 1) & kept : 0) * width;
        int64_t *now = in_both + i % 2 * width, *before = in_both + (i + 1) % 2 * width;
        for (size_t j = 0; j < width; j++) {
            at = &table[(i & kept) * width + j];
            now[j] = i && j  ? above[j - 1].best + (x[i - 1] == y[j - 1] ? match : -mismatch)
                     : i + j ? FAR
                             : 0;
            at->in_x = i ? greater((its == GAPS_APART ? before[j] : above[j].best) - open,
                                   above[j].in_x - gap_extend)
                         : FAR;
            at->in_y = j ? greater((its == GAPS_APART ? now[j - 1] : at[-1].best) - open,
                                   at[-1].in_y - gap_extend)
                         : FAR;
            at->best = -greater(-ceiling, -greater(greater(now[j], is_local ? 0 : FAR),
                                                   greater(at->in_x, at->in_y)));
            top = greater(top, at->best);
        }
    }
    if (at)
        answer->total = is_local ? top : at->best;
    if (at && answer->path)
        trace(table, width, task->rows, task->cols, its, answer);
    free(table);
    free(in_both);
    return at ? GRIDPATH_OK : GRIDPATH_NO_MEMORY;
}

#define KERNEL(name, method, its)                                                                  \
    static gridpath_status name(const gridpath_task *task, gridpath_answer *answer, void *state) { \
        (void)state;                                                                               \
        return method(task, answer, its);                                                          \
    }

KERNEL(edits, distance, SOUND)
KERNEL(empty_x, distance, EMPTY_X)
KERNEL(cutoff_off, distance, CUTOFF_OFF)
KERNEL(byte_table, distance, BYTE_TABLE)
KERNEL(drops_remainder, distance, DROPS_REMAINDER)
KERNEL(global, align, SOUND)
KERNEL(forgets_gap, align, FORGETS_GAP)
KERNEL(gaps_apart, align, GAPS_APART)
KERNEL(local, align, SOUND)
KERNEL(saturates_8, align, SATURATES_8)
KERNEL(saturates_16, align, SATURATES_16)

/* clang-format off */
#define DISTANCE(function)                                                                         \
    {.name = #function, .problem = GRIDPATH_LEVENSHTEIN, .type = GRIDPATH_I32, .solve = (function), \
     .max_side = 1000,                                                                             \
     .params = {GRIDPATH_PARAM(cutoff, 0, 100000, 100000), GRIDPATH_PARAM(tile, 1, 64, 16)}}
#define ALIGNER(function, id, ...)                                                                 \
    {.name = #function, .problem = (id), .solve = (function), __VA_ARGS__,                         \
     .params = {GRIDPATH_PARAM(match, 0, 9, 2), GRIDPATH_PARAM(mismatch, 0, 20, 4),                \
                GRIDPATH_PARAM(gap_open, 0, 20, 4), GRIDPATH_PARAM(gap_extend, 0, 9, 2)}}
/* clang-format on */
#define WITH_PATH .gives = GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH, .max_side = 300

GRIDPATH_KERNELS(DISTANCE(edits), DISTANCE(empty_x), DISTANCE(cutoff_off), DISTANCE(byte_table),
                 DISTANCE(drops_remainder), ALIGNER(global, GRIDPATH_NEEDLEMAN_WUNSCH, WITH_PATH),
                 ALIGNER(forgets_gap, GRIDPATH_NEEDLEMAN_WUNSCH, WITH_PATH),
                 ALIGNER(gaps_apart, GRIDPATH_NEEDLEMAN_WUNSCH, WITH_PATH),
                 ALIGNER(local, GRIDPATH_SMITH_WATERMAN, .encoded = 1),
                 ALIGNER(saturates_8, GRIDPATH_SMITH_WATERMAN, .encoded = 1),
                 ALIGNER(saturates_16, GRIDPATH_SMITH_WATERMAN, .encoded = 1))
