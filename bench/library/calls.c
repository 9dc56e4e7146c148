/* Races the library's calls against plain C, and against each other, on the jobs that `gridpath
 * bench` cannot time. Each line is the median ratio of many turns, in which the two sides
 * alternate. With an argument, it runs only the jobs whose names contain it. */
#include "bench/timer/shim.h"
#include "plain.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { TOTAL, PATH, TABLE, PLAIN_TABLE, PLAIN_PAIR, MATRIX, PLAIN_MATRIX } side_kind;
enum { NO_BAND = -1, SERIES = 200 };

typedef struct {
    side_kind kind;
    gridpath_problem problem;
    int band;
    bool open_ends;
} side;

typedef struct {
    const char *name;
    size_t rows, cols; /* for a matrix, the least and the greatest length of its series */
    size_t dims;       /* 0 for a stored grid */
    side ours, rival;
} job;

#define TABLES(name, problem)                                                                      \
    {                                                                                              \
        "table of " name ", 1000x1000, against plain C", 1000, 1000, 0,                            \
            {TABLE, problem, NO_BAND, false}, {                                                    \
            PLAIN_TABLE, problem, NO_BAND, false                                                   \
        }                                                                                          \
    }
#define DTW(kind, band)                                                                            \
    { kind, GRIDPATH_DTW, band, false }
#define MATRICES(name, least, most, band)                                                          \
    {                                                                                              \
        "matrix of length " name ", against plain C", least, most, 1, DTW(MATRIX, band),           \
            DTW(PLAIN_MATRIX, band)                                                                \
    }
#define MAZE(kind, open_ends)                                                                      \
    { kind, GRIDPATH_MAZE, NO_BAND, open_ends }

static const job jobs[] = {
    {"dtw's path, 1000x1000, against the maze's", 1000, 1000, 0, DTW(PATH, NO_BAND),
     MAZE(PATH, false)},
    {"open ends, 448x1500, against corners", 448, 1500, 0, MAZE(TOTAL, true), MAZE(TOTAL, false)},
    {"open ends with the path, against corners", 448, 1500, 0, MAZE(PATH, true), MAZE(PATH, false)},
    {"path in band 50, 5000x5000, against no band", 5000, 5000, 0, DTW(PATH, 50),
     DTW(PATH, NO_BAND)},
    {"maze's path, 100000x1, against a seam's",
     100000,
     1,
     0,
     MAZE(PATH, false),
     {PATH, GRIDPATH_SEAM, NO_BAND, false}},
    TABLES("maze", GRIDPATH_MAZE),
    TABLES("honeycomb", GRIDPATH_HONEYCOMB),
    TABLES("goldmine", GRIDPATH_GOLDMINE),
    TABLES("lattice", GRIDPATH_LATTICE),
    TABLES("seam", GRIDPATH_SEAM),
    TABLES("alignment", GRIDPATH_ALIGNMENT),
    {"pair, 1000x1000, against plain C", 1000, 1000, 1, DTW(TOTAL, NO_BAND),
     DTW(PLAIN_PAIR, NO_BAND)},
    {"pair with its path, against plain C's total", 1000, 1000, 1, DTW(PATH, NO_BAND),
     DTW(PLAIN_PAIR, NO_BAND)},
    {"pair in band 50, 5000x5000, against plain C", 5000, 5000, 1, DTW(TOTAL, 50),
     DTW(PLAIN_PAIR, 50)},
    {"pair, 24x24, against plain C", 24, 24, 1, DTW(TOTAL, NO_BAND), DTW(PLAIN_PAIR, NO_BAND)},
    {"pair of 12 dims, euclidean, against plain C on 1", 1000, 1000, 12, DTW(PATH, NO_BAND),
     DTW(PLAIN_PAIR, NO_BAND)},
    MATRICES("128", 128, 128, NO_BAND),
    MATRICES("128, band 12", 128, 128, 12),
    MATRICES("50 to 250", 50, 250, NO_BAND),
    MATRICES("24", 24, 24, NO_BAND),
    MATRICES("512", 512, 512, NO_BAND),
};

/* One side of a job, ready to be called. */
typedef struct {
    side_kind kind;
    gridpath_task task;
    gridpath_rules rules;
    gridpath_answer answer;
    void *output;
    gridpath_batch batch;
} call;

static void *allocate(size_t bytes) {
    void *memory = calloc(bytes, 1);
    if (!memory)
        abort();
    return memory;
}

static void *random_values(gridpath_cell_type type, size_t count) {
    static rng random = {1};
    void *values = allocate(count * sizeof(double));
    for (size_t i = 0; i < count; i++)
        if (type == GRIDPATH_F32)
            ((float *)values)[i] = (float)random_between(&random, 0, 99999) / 977;
        else
            ((double *)values)[i] = random_between(&random, 0, 99999) / 977.0;
    return values;
}

static call prepare_call(side which, gridpath_task task) {
    call made = {which.kind, task, *gridpath_problem_rules(which.problem), {0}, NULL, {0}};
    made.task.problem = which.open_ends ? GRIDPATH_CUSTOM : which.problem;
    made.rules.has_band = which.band != NO_BAND;
    made.rules.band = (uint32_t)which.band;
    made.rules.start = which.open_ends ? GRIDPATH_START_TOP : made.rules.start;
    made.rules.end = which.open_ends ? GRIDPATH_END_BOTTOM : made.rules.end;
    bool is_table = which.kind == TABLE || which.kind == PLAIN_TABLE;
    made.output = allocate((is_table               ? task.rows * task.cols
                            : which.kind == MATRIX ? (size_t)SERIES * SERIES
                                                   : 4 * (task.rows + task.cols)) *
                           sizeof(double));
    if (which.kind == PATH)
        made.answer = (gridpath_answer){.path = made.output, .capacity = task.rows + task.cols};
    return made;
}

static double plain_dtw(gridpath_cell_type type, gridpath_series x, gridpath_series y, size_t band,
                        void *room) {
    return (type == GRIDPATH_F32 ? plain_dtw_f32 : plain_dtw_f64)(x.values, x.frames, y.values,
                                                                  y.frames, band, room);
}

static void make_call(void *argument) {
    call *self = argument;
    const gridpath_task *task = &self->task;
    const gridpath_pair *pair = task->cells;
    size_t band = self->rules.has_band ? self->rules.band : task->rows + task->cols;
    gridpath_status status = GRIDPATH_OK;
    if (self->kind == PLAIN_TABLE)
        (task->type == GRIDPATH_F32 ? plain_table_f32 : plain_table_f64)(task, self->output);
    else if (self->kind == PLAIN_PAIR)
        self->answer.real_total =
            plain_dtw(pair->type, (gridpath_series){pair->x, task->rows},
                      (gridpath_series){pair->y, task->cols}, band, self->output);
    else if (self->kind == PLAIN_MATRIX)
        for (size_t y = 0; y < self->batch.x_count; y++)
            self->answer.real_total = plain_dtw(pair->type, self->batch.xs[y],
                                                self->batch.ys[y * 7 % SERIES], band, self->output);
    else if (self->kind == MATRIX)
        status = gridpath_dtw_matrix(&self->batch, self->output, 0);
    else if (self->kind == TABLE)
        status = gridpath_solve_table(task, &self->rules, self->output);
    else
        status = gridpath_solve(task, &self->rules, &self->answer);
    if (status != GRIDPATH_OK)
        abort();
}

static double seconds_per_call(call *timed, size_t calls) {
    double wall = 0, cpu = 0;
    time_calls(make_call, timed, calls, &wall, &cpu);
    /* The plain loop is timed on one pair of each row of a matrix, since all of them take a minute.
     */
    return timed->kind == PLAIN_MATRIX ? cpu * SERIES : cpu;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void race(call *sides) {
    enum { TURNS = 15 };
    double ratios[TURNS], ours[TURNS];
    size_t calls[2];
    make_call(&sides[0]);
    make_call(&sides[1]);
    seconds_per_call(&sides[1], 1);
    for (size_t i = 0; i < 2; i++)
        for (calls[i] = 1; seconds_per_call(&sides[i], calls[i]) * (double)calls[i] <
                           (sides[i].kind == PLAIN_MATRIX ? SERIES : 1) * 0.004;)
            calls[i] *= 2;
    for (size_t turn = 0; turn < TURNS; turn++) {
        ours[turn] = seconds_per_call(&sides[0], calls[0]);
        ratios[turn] = seconds_per_call(&sides[1], calls[1]) / ours[turn];
    }
    qsort(ratios, TURNS, sizeof *ratios, by_value);
    qsort(ours, TURNS, sizeof *ours, by_value);
    printf(" %7.2f %10.2f", ratios[TURNS / 2], ours[TURNS / 2] * 1e6);
}

/* Gives both sides the same SERIES xs and SERIES ys, and returns false if their results differ. */
static bool race_matrices(const job *self, const gridpath_pair *pair, call *sides) {
    gridpath_series all[2 * SERIES];
    rng random = {2};
    for (size_t i = 0; i < 2 * (size_t)SERIES; i++)
        all[i] = (gridpath_series){random_values(pair->type, self->cols),
                                   self->rows + random_below(&random, self->cols - self->rows + 1)};
    sides[0].batch = sides[1].batch = (gridpath_batch){
        pair->type, pair->metric, 1,     sides[0].rules.has_band, sides[0].rules.band, all,
        SERIES,     all + SERIES, SERIES};
    race(sides);
    for (size_t i = 0; i < 2 * (size_t)SERIES; i++)
        free((void *)all[i].values);
    size_t last = (SERIES - 1) * SERIES + (SERIES - 1) * 7 % SERIES;
    return sides[1].answer.real_total == (pair->type == GRIDPATH_F32
                                              ? ((float *)sides[0].output)[last]
                                              : ((double *)sides[0].output)[last]);
}

/* Returns false if the plain loop has a different result, which would make the race meaningless. */
static bool run_job(const job *self, gridpath_cell_type type) {
    size_t count = self->dims ? (self->rows + self->cols) * self->dims : self->rows * self->cols;
    size_t size = type == GRIDPATH_F32 ? sizeof(float) : sizeof(double);
    char *values = random_values(type, count);
    gridpath_pair pair = {type, self->dims > 1 ? GRIDPATH_EUCLIDEAN : GRIDPATH_SQEUCLIDEAN, values,
                          values + self->rows * self->dims * size, self->dims};
    gridpath_task task = {GRIDPATH_CUSTOM,
                          GRIDPATH_MIN,
                          self->dims ? GRIDPATH_PAIR : type,
                          self->dims ? (void *)&pair : values,
                          self->rows,
                          self->cols,
                          0};
    call sides[] = {prepare_call(self->ours, task), prepare_call(self->rival, task)};
    if (self->ours.kind != MATRIX)
        race(sides);
    bool agree = self->ours.kind == MATRIX ? race_matrices(self, &pair, sides)
                 : self->rival.kind == PLAIN_TABLE
                     ? !memcmp(sides[0].output, sides[1].output, count * size)
                     : self->dims != 1 || sides[0].answer.real_total == sides[1].answer.real_total;
    free(sides[0].output);
    free(sides[1].output);
    free(values);
    return agree;
}

int main(int count, char **words) {
    printf("%-50s %7s %10s %7s %10s\n", "times as fast, and our microseconds", "f32", "", "f64",
           "");
    size_t run = 0;
    for (const job *each = jobs; each < jobs + sizeof jobs / sizeof *jobs; each++) {
        if (count > 1 && !strstr(each->name, words[1]))
            continue;
        printf("%-50s", each->name);
        if (!run_job(each, GRIDPATH_F32) || !run_job(each, GRIDPATH_F64)) {
            fprintf(stderr, "\nthe two sides have different results\n");
            return 1;
        }
        printf("\n");
        run++;
    }
    return run > 0 ? 0 : 2;
}
