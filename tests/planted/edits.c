/* Kernels of two whole series, with the references that they are held to. */
#include <gridpath.h>
#include <stdlib.h>

typedef struct {
    int match, mismatch, gap;
    int most;    /* a score saturates here */
    size_t band; /* if set, how far a path may stray from the diagonal */
} scoring;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static gridpath_status align(const gridpath_task *task, scoring by, int64_t *score) {
    const gridpath_pair *pair = task->cells;
    const uint8_t *x = pair->x, *y = pair->y;
    int *scores = calloc(task->cols + 1, sizeof *scores);
    if (!scores)
        return GRIDPATH_NO_MEMORY;
    for (size_t j = 0; j <= task->cols; j++)
        scores[j] = (int)j * by.gap;
    for (size_t i = 0; i < task->rows; i++) {
        int diagonal = scores[0], before = scores[0] += by.gap;
        for (size_t j = 0; j < task->cols; j++) {
            int paired = diagonal + (x[i] == y[j] ? by.match : by.mismatch);
            diagonal = scores[j + 1];
            before = larger(-larger(-larger(paired, diagonal + by.gap), -by.most), before + by.gap);
            if (by.band && (j > i + by.band || i > j + by.band))
                before = INT32_MIN / 2;
            scores[j + 1] = before;
        }
    }
    *score = scores[task->cols];
    free(scores);
    return GRIDPATH_OK;
}

static gridpath_status edits(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    gridpath_status status = align(task, (scoring){0, -1, -1, INT32_MAX, 0}, &answer->total);
    answer->total = -answer->total;
    return status;
}

/* Doubles its band until the distance stops falling, though a wider one may still be better. */
static gridpath_status settled(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    size_t excess = task->rows > task->cols ? task->rows - task->cols : task->cols - task->rows;
    int64_t last = 1, latest = 2;
    for (size_t band = 16; latest != last; band *= 2) {
        last = latest;
        if (align(task, (scoring){0, -1, -1, INT32_MAX, excess + band}, &latest) != GRIDPATH_OK)
            return GRIDPATH_NO_MEMORY;
    }
    answer->total = -latest;
    return GRIDPATH_OK;
}

static gridpath_status score(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    return align(task, (scoring){5, -4, 0, INT32_MAX, 0}, &answer->total);
}

static gridpath_status short_lanes(const gridpath_task *task, gridpath_answer *answer,
                                   void *state) {
    (void)state;
    return align(task, (scoring){5, -4, 0, INT16_MAX, 0}, &answer->total);
}

enum { WORD = 64, MOST_WORDS = 5 };

/* Myers's bit-parallel edit distance. It passes a rise from one word to the next, but not a fall,
 * which is the carry of its addition. */
static gridpath_status lost_carry(const gridpath_task *task, gridpath_answer *answer, void *state) {
    (void)state;
    const gridpath_pair *pair = task->cells;
    const uint8_t *x = pair->x, *y = pair->y;
    uint64_t matches[256][MOST_WORDS] = {{0}}, falls[MOST_WORDS] = {0}, rises[MOST_WORDS];
    for (size_t i = 0; i < task->rows; i++)
        matches[x[i]][i / WORD] |= (uint64_t)1 << i % WORD;
    for (size_t w = 0; w < MOST_WORDS; w++)
        rises[w] = UINT64_MAX;
    answer->total = (int64_t)task->rows;
    for (size_t j = 0; j < task->cols; j++) {
        int step = 1;
        for (size_t w = 0; w * WORD < task->rows; w++) {
            uint64_t equal = matches[y[j]][w], down = equal | falls[w];
            uint64_t across = (((equal & rises[w]) + rises[w]) ^ rises[w]) | equal;
            uint64_t up = falls[w] | ~(across | rises[w]), drop = rises[w] & across;
            size_t last = (w + 1) * WORD < task->rows ? WORD - 1 : (task->rows - 1) % WORD;
            int next = (int)(up >> last & 1) - (int)(drop >> last & 1);
            up = up << 1 | (step > 0);
            drop = drop << 1 | (step < 0);
            rises[w] = drop | ~(down | up);
            falls[w] = up & down;
            step = next;
        }
        answer->total += step;
    }
    return GRIDPATH_OK;
}

#define ENTRY(function, ...)                                                                       \
    {                                                                                              \
        .name = #function, .problem = GRIDPATH_CUSTOM, .solve = (function), .max_dims = 1,         \
        __VA_ARGS__                                                                                \
    }
GRIDPATH_KERNELS(ENTRY(edits, .max_side = 0), ENTRY(score, .max_side = 0),
                 ENTRY(short_lanes, .max_side = 0), ENTRY(settled, .max_side = 400, .max_cell = 3),
                 ENTRY(lost_carry, .max_side = (size_t)WORD * MOST_WORDS))
