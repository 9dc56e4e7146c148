/* Benchmarks libgridpath on floating-point inputs. Each job times two calls (its "sides") in
 * alternation, and prints the median ratio of their speeds.
 *
 *     library-calls [WORDS]                  against plain C, or against another call
 *     library-calls OLD.so NEW.so [WORDS]    one build of libgridpath against another
 *
 * Only jobs whose names contain WORDS are run. The exit status is 1 if the two sides of a job
 * have different results, or if NEW is over 5% slower than OLD in any job. */
#include "bench/timer/shim.h"
#include "plain.h"
#include "support/random.h"

#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { TOTAL, PATH, TABLE, MATRIX } result_kind;

/* A job that computes a matrix of DTW distances compares SERIES series with SERIES others. To save
 * time, the matrix has only FEW_SERIES rows when two builds of the library are compared. */
enum { SERIES = 200, FEW_SERIES = 8 };

typedef struct {
    result_kind kind;
    gridpath_problem problem;
    uint32_t band; /* how far a path may stray from the diagonal, or 0 for no limit */
    bool open_ends;
} request;

typedef struct {
    const char *name;
    /* The grid's size. A job that computes a matrix of distances between many series uses these as
     * the least and the greatest length of a series. */
    size_t rows, cols;
    size_t dims; /* values per element of a series, or 0 if the input is a grid of cells */
    request ours;
    const request *rival; /* the library call to compare with, or NULL to compare with plain C */
    gridpath_metric metric;
    bool is_near_copy; /* whether x is a random walk, and y is x plus a little noise */
} job;

#define ASK(result, ...)                                                                           \
    { .kind = (result), .problem = GRIDPATH_##__VA_ARGS__ }
#define WIDE(frames, dims, by)                                                                     \
    {                                                                                              \
        "path, " #frames " frames of " #dims ", " #by ", against plain C on 1", frames, frames,    \
            dims, ASK(PATH, DTW), .metric = GRIDPATH_##by                                          \
    }
static const request dtw_total = ASK(TOTAL, DTW), maze_total = ASK(TOTAL, MAZE),
                     maze_path = ASK(PATH, MAZE), dtw_path = ASK(PATH, DTW),
                     seam_path = ASK(PATH, SEAM);

static const job jobs[] = {
    {"total of maze, 1000x1000, against plain C", 1000, 1000, 0, ASK(TOTAL, MAZE), .rival = NULL},
    {"total of maze, 20x20, against plain C", 20, 20, 0, ASK(TOTAL, MAZE), .rival = NULL},
    {"total of seam, 1000x1000, against plain C", 1000, 1000, 0, ASK(TOTAL, SEAM), .rival = NULL},
    {"path of honeycomb, 1000x1000, against plain C", 1000, 1000, 0, ASK(PATH, HONEYCOMB),
     .rival = NULL},
    {"path of goldmine, 1000x1000, against plain C", 1000, 1000, 0, ASK(PATH, GOLDMINE),
     .rival = NULL},
    {"path of alignment, 800x200, against plain C", 800, 200, 0, ASK(PATH, ALIGNMENT),
     .rival = NULL},
    {"dtw's path, 1000x1000, against the maze's", 1000, 1000, 0, ASK(PATH, DTW),
     .rival = &maze_path},
    {"open ends, 448x1500, against corners", 448, 1500, 0, ASK(TOTAL, MAZE, 0, true),
     .rival = &maze_total},
    {"open ends, path, against corners", 448, 1500, 0, ASK(PATH, MAZE, 0, true),
     .rival = &maze_path},
    {"path in band 50, 5000x5000, against no band", 5000, 5000, 0, ASK(PATH, DTW, 50),
     .rival = &dtw_path},
    {"maze's path, 100000x1, against a seam's", 100000, 1, 0, ASK(PATH, MAZE), .rival = &seam_path},
    {"table of maze, 1000x1000, against plain C", 1000, 1000, 0, ASK(TABLE, MAZE), .rival = NULL},
    {"table of honeycomb, 1000x1000, against plain C", 1000, 1000, 0, ASK(TABLE, HONEYCOMB),
     .rival = NULL},
    {"table of goldmine, 1000x1000, against plain C", 1000, 1000, 0, ASK(TABLE, GOLDMINE),
     .rival = NULL},
    {"table of lattice, 1000x1000, against plain C", 1000, 1000, 0, ASK(TABLE, LATTICE),
     .rival = NULL},
    {"table of seam, 1000x1000, against plain C", 1000, 1000, 0, ASK(TABLE, SEAM), .rival = NULL},
    {"table of alignment, 1000x1000, against plain C", 1000, 1000, 0, ASK(TABLE, ALIGNMENT),
     .rival = NULL},
    {"pair, 1000x1000, against plain C", 1000, 1000, 1, ASK(TOTAL, DTW), .rival = NULL},
    {"pair with its path, against plain C's total", 1000, 1000, 1, ASK(PATH, DTW), .rival = NULL},
    {"pair in band 50, 5000x5000, against plain C", 5000, 5000, 1, ASK(TOTAL, DTW, 50),
     .rival = NULL},
    {"pair, 24x24, against plain C", 24, 24, 1, ASK(TOTAL, DTW), .rival = NULL},
    {"pair in band 5, 5000x5000, against plain C", 5000, 5000, 1, ASK(TOTAL, DTW, 5),
     .rival = NULL},
    {"unrelated pair, 20000x20000, against its path", 20000, 20000, 1, ASK(TOTAL, DTW),
     .rival = &dtw_path},
    {"near copies, 1000x1000, against plain C", 1000, 1000, 1, ASK(TOTAL, DTW),
     .is_near_copy = true},
    {"near copies, 20000x20000, against their path", 20000, 20000, 1, ASK(TOTAL, DTW), &dtw_path,
     .is_near_copy = true},
    {"near copies, 20000x20000, path, against total", 20000, 20000, 1, ASK(PATH, DTW), &dtw_total,
     .is_near_copy = true},
    WIDE(1000, 12, EUCLIDEAN),
    WIDE(1000, 12, COSINE),
    WIDE(1000, 80, EUCLIDEAN),
    WIDE(1000, 80, COSINE),
    WIDE(1000, 80, SQEUCLIDEAN),
    WIDE(1000, 80, CITYBLOCK),
    WIDE(300, 768, EUCLIDEAN),
    WIDE(300, 768, COSINE),
    WIDE(1000, 2, SQEUCLIDEAN),
    WIDE(100, 3, EUCLIDEAN),
    WIDE(40, 12, COSINE),
    {"matrix of length 40, 80 dims, against plain C on 1", 40, 40, 80, ASK(MATRIX, DTW),
     .metric = GRIDPATH_COSINE},
    {"matrix of length 100, 12 dims, against plain C on 1", 100, 100, 12, ASK(MATRIX, DTW),
     .rival = NULL},
    {"matrix of length 128, against plain C", 128, 128, 1, ASK(MATRIX, DTW), .rival = NULL},
    {"matrix of length 128, band 12, against plain C", 128, 128, 1, ASK(MATRIX, DTW, 12),
     .rival = NULL},
    {"matrix of length 50 to 250, against plain C", 50, 250, 1, ASK(MATRIX, DTW), .rival = NULL},
    {"matrix of length 24, against plain C", 24, 24, 1, ASK(MATRIX, DTW), .rival = NULL},
    {"matrix of length 512, against plain C", 512, 512, 1, ASK(MATRIX, DTW), .rival = NULL},
};

typedef struct {
    gridpath_solve_fn *solve;
    gridpath_status (*solve_table)(const gridpath_task *, const gridpath_rules *, void *);
    gridpath_status (*dtw_matrix)(const gridpath_batch *, void *, size_t);
} library;

/* One of the two calls that a benchmark compares, with all its arguments. */
typedef struct {
    const library *by; /* the library build to call, or NULL for plain C */
    result_kind kind;
    gridpath_task task;
    gridpath_batch batch;
    gridpath_rules rules;
    gridpath_answer answer;
    void *output;
} call;

static void *allocate(size_t bytes) {
    void *memory = calloc(bytes, 1);
    if (!memory)
        abort();
    return memory;
}

static library load_library(const char *file) {
    void *handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        errx(2, "%s", dlerror());
    library loaded = {0};
    *(void **)&loaded.solve = dlsym(handle, "gridpath_solve");
    *(void **)&loaded.solve_table = dlsym(handle, "gridpath_solve_table");
    *(void **)&loaded.dtw_matrix = dlsym(handle, "gridpath_dtw_matrix");
    if (!loaded.dtw_matrix)
        errx(2, "%s is not libgridpath 0.3 or later", file);
    return loaded;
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

static double normal_value(rng *random) {
    double sum = -6;
    for (size_t i = 0; i < 12; i++)
        sum += random_fraction(random);
    return sum;
}

static void make_near_copies(gridpath_cell_type type, void *x, void *y, size_t count) {
    rng random = {3};
    double walk = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        walk += i % 2 ? 0 : normal_value(&random);
        const double value = walk + (i % 2 ? 0.05 * normal_value(&random) : 0);
        if (type == GRIDPATH_F32)
            ((float *)(i % 2 ? y : x))[i / 2] = (float)value;
        else
            ((double *)(i % 2 ? y : x))[i / 2] = value;
    }
}

/* Completes the call `made`, whose input and output buffers are already set. It will call the
 * library `by`, with the problem and options in `asked`. */
static call prepare_call(call made, const library *by, request asked) {
    made.by = by;
    made.kind = asked.kind;
    made.task.problem = asked.open_ends ? GRIDPATH_CUSTOM : asked.problem;
    made.rules = *gridpath_problem_rules(asked.problem);
    made.rules.has_band = made.batch.has_band = asked.band > 0;
    made.rules.band = made.batch.band = asked.band;
    made.rules.start = asked.open_ends ? GRIDPATH_START_TOP : made.rules.start;
    made.rules.end = asked.open_ends ? GRIDPATH_END_BOTTOM : made.rules.end;
    made.answer.path = asked.kind == PATH ? made.output : NULL;
    made.answer.capacity = made.task.rows + made.task.cols;
    return made;
}

/* Runs the plain C version. For a matrix it solves only one pair per row, to save time. */
static void call_plain_c(call *self) {
    const gridpath_batch *batch = &self->batch;
    bool is_f32 = batch->type == GRIDPATH_F32;
    size_t band = batch->has_band ? batch->band : GRIDPATH_MAX_SIDE;
    if (self->task.type != GRIDPATH_PAIR)
        self->answer.real_total = (is_f32 ? plain_table_f32 : plain_table_f64)(
            &self->task, self->kind == TOTAL, self->output);
    for (size_t i = 0; i < batch->x_count; i++)
        self->answer.real_total = (is_f32 ? plain_dtw_f32 : plain_dtw_f64)(
            batch->xs[i].values, batch->xs[i].frames, batch->ys[i].values, batch->ys[i].frames,
            band, self->output);
}

static void make_call(void *argument) {
    call *self = argument;
    gridpath_status status = GRIDPATH_OK;
    if (!self->by)
        call_plain_c(self);
    else if (self->kind == MATRIX)
        status = self->by->dtw_matrix(&self->batch, self->output, 0);
    else if (self->kind == TABLE)
        status = self->by->solve_table(&self->task, &self->rules, self->output);
    else
        status = self->by->solve(&self->task, &self->rules, &self->answer);
    if (status != GRIDPATH_OK)
        errx(1, "%s", gridpath_status_text(status));
}

static double seconds_per_call(call *timed, size_t calls) {
    double wall = 0, cpu = 0;
    time_calls(make_call, timed, calls, &wall, &cpu);
    return cpu;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Times the two calls alternately. Prints and returns how many times as fast the first call is. */
static double race(call *sides, size_t turns) {
    double *ratios = allocate(2 * turns * sizeof *ratios), *ours = ratios + turns;
    double skipped = sides[1].kind == MATRIX && !sides[1].by ? SERIES : 1;
    const bool is_long = sides[0].kind == MATRIX || sides[0].task.rows >= 20000;
    size_t calls[2];
    for (size_t i = 0; i < 2; i++)
        calls[i] = 1 + (size_t)(0.004 / seconds_per_call(&sides[i], is_long ? 1 : 10));
    for (size_t turn = 0; turn < turns; turn++) {
        ours[turn] = seconds_per_call(&sides[0], calls[0]);
        ratios[turn] = seconds_per_call(&sides[1], calls[1]) * skipped / ours[turn];
    }
    qsort(ratios, turns, sizeof *ratios, by_value);
    qsort(ours, turns, sizeof *ours, by_value);
    double median = ratios[turns / 2];
    printf(" %7.2f %10.2f", median, ours[turns / 2] * 1e6);
    free(ratios);
    return median;
}

/* Returns whether the two calls give the same result, which is `bytes` long. Their shared output
 * buffer must be twice that long, since the first result is saved in its second half. */
static bool have_same_result(call *sides, size_t bytes) {
    char *output = sides[0].output;
    make_call(&sides[0]);
    const char *first = memcpy(output + bytes, output, bytes);
    make_call(&sides[1]);
    size_t last = SERIES * SERIES - 1;
    if (sides[0].kind == MATRIX && !sides[1].by)
        return sides[1].answer.real_total == (sides[0].batch.type == GRIDPATH_F32
                                                  ? ((const float *)first)[last]
                                                  : ((const double *)first)[last]);
    return (sides[0].kind == TABLE || sides[0].answer.real_total == sides[1].answer.real_total) &&
           ((sides[0].kind != TABLE && !sides[1].by) || !memcmp(first, output, bytes));
}

/* Runs one benchmark, and returns the speed-up of `new` over `old`. If `old` is NULL, the
 * comparison is with the job's `rival`. */
static double run_job(const job *self, gridpath_cell_type type, const library *new,
                      const library *old) {
    bool is_matrix = self->ours.kind == MATRIX;
    size_t count = is_matrix ? SERIES : self->dims > 0, cells = self->rows * self->cols;
    gridpath_series all[2 * SERIES] = {{0}};
    rng random = {2};
    for (size_t i = 0; i < 2 * count; i++)
        all[i] = (gridpath_series){random_values(type, self->cols * self->dims),
                                   self->rows + random_below(&random, self->cols - self->rows + 1)};
    if (self->is_near_copy && count > 0)
        make_near_copies(type, (void *)all[0].values, (void *)all[1].values, self->cols);
    const gridpath_metric metric = self->metric;
    gridpath_pair pair = {type, metric, all[0].values, all[1].values, self->dims};
    void *grid = self->dims ? NULL : random_values(type, cells);
    size_t entries = grid && !self->rival ? cells : 4 * (self->rows + self->cols);
    size_t bytes = (is_matrix ? (size_t)SERIES * SERIES : entries) * sizeof(double);
    call given = {.task = {GRIDPATH_CUSTOM, GRIDPATH_MIN, grid ? type : GRIDPATH_PAIR,
                           grid ? grid : &pair, self->rows, self->cols, 0},
                  .batch = {type, metric, self->dims, 0, 0, all,
                            old && is_matrix ? FEW_SERIES : count, all + count, count},
                  .output = allocate(2 * bytes)};
    call sides[] = {prepare_call(given, new, self->ours), prepare_call(given, old, self->ours)};
    if (!old && self->rival)
        sides[1] = prepare_call(given, new, *self->rival);
    if (!have_same_result(sides, bytes) && (old || (!self->rival && self->dims <= 1)))
        errx(1, "%s: the two sides have different results", self->name);
    double ratio = race(sides, old ? 51 : 15);
    for (size_t i = 0; i < 2 * count; i++)
        free((void *)all[i].values);
    free(given.output);
    free(grid);
    return ratio;
}

int main(int count, char **words) {
    bool has_builds = count > 2;
    const char *wanted = count % 2 ? "" : words[count - 1];
    library new = {gridpath_solve, gridpath_solve_table, gridpath_dtw_matrix}, old = new;
    if (has_builds) {
        old = load_library(words[1]);
        new = load_library(words[2]);
    }
    printf("%-50s %7s %10s %7s\n", "times as fast, and our microseconds", "f32", "", "f64");
    size_t run = 0, slower = 0;
    for (const job *each = jobs; each < jobs + sizeof jobs / sizeof *jobs; each++) {
        if (!strstr(each->name, wanted))
            continue;
        size_t shown = has_builds ? (size_t)(strstr(each->name, ", against") - each->name)
                                  : strlen(each->name);
        printf("%-50.*s", (int)shown, each->name);
        for (gridpath_cell_type type = GRIDPATH_F32; type <= GRIDPATH_F64; type++, run++)
            slower += run_job(each, type, &new, has_builds ? &old : NULL) < 1 / 1.05;
        printf("\n");
    }
    if (run == 0)
        errx(2, "no job has \"%s\" in its name", wanted);
    if (has_builds)
        printf("NEW is over 5%% slower than OLD in %zu of %zu races.\n", slower, run);
    return has_builds && slower > 0;
}
