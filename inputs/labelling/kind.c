/* The input_kind operations for CTC, whose input is class scores for each frame, and labels. */
#include "inputs/formats/drawing.h"
#include "inputs/formats/writer.h"
#include "labelling.h"

static gridpath_cell_type usual_score_type(const task_domain *domain) {
    return domain->type;
}

static bool has_valid_labels(const task_domain *domain, const grid *input) {
    const int32_t *labels = labels_of(input);
    for (size_t i = 0; i < input->cols; i++)
        if (labels[i] < 1 || (size_t)labels[i] >= input->frames.dims)
            return false;
    return domain->takes & GRIDPATH_TAKES_NO_PATH ||
           frames_needed(labels, input->cols) <= input->rows;
}

/* Clamps the labels to the classes that remain, since the shrinker may have removed some. */
static void mend_labels(const task_domain *domain, grid *input) {
    (void)domain;
    int32_t *labels = labels_of(input);
    for (size_t i = 0; i < input->cols; i++)
        labels[i] = clamp_value(labels[i], (value_range){1, (int32_t)input->frames.dims - 1});
}

static cell_rounding no_rounding(const grid *input) {
    (void)input;
    return (cell_rounding){0, 0};
}

static const char *why_invalid(gridpath_goal goal, const grid *input) {
    (void)goal, (void)input;
    return "a score is not finite";
}

static void write_labelling(FILE *out, const problem_spec *problem, const grid *input) {
    const grid labels = series_of(input, SERIES_Y);
    write_pair(out, problem, input);
    write_values(out, problem, &labels);
}

static void list_classes(FILE *out, const char *whose, const gridpath_position *path, size_t known,
                         size_t length, const char *worth) {
    fprintf(out, "  %s:", whose);
    for (size_t frame = 0; frame < smaller(known, MOST_DRAWN_VALUES); frame++)
        fprintf(out, "%s %d", frame && frame % 24 == 0 ? "\n   " : "", (int32_t)path[frame].col);
    fprintf(out, "%s%s%s\n", length > smaller(known, MOST_DRAWN_VALUES) ? " ..." : "",
            worth ? ", worth " : "", worth ? worth : "");
}

static void draw_labelling(FILE *out, const task_domain *domain, const grid *input, drawing how) {
    const grid scores = stored_values(input);
    if (is_drawable(&domain->problem, &scores)) {
        fputs("  scores, with a row for each frame and the blank in the first column:\n", out);
        draw_cells(out, &domain->problem, &scores,
                   (drawing){how.indent, how.path, .length = how.length});
    }
    fputs("  labels:\n", out);
    draw_series(out, how.indent, input, SERIES_Y);
    if (how.given_length)
        list_classes(out, "its labelling", how.given, how.given_known, how.given_length,
                     how.given_worth);
    if (how.length)
        list_classes(out, "a best labelling", how.path, how.length, how.length, how.right_total);
}

static const char *heading(const task_domain *domain, const grid *input) {
    (void)domain;
    return format("frames and labels, %zu classes", input->frames.dims);
}

static const char *no_suffix(const task_domain *domain) {
    (void)domain;
    return "";
}

static const char *benchmark_suffix(const task_domain *domain) {
    return format("/%zu-classes", domain->dims.least);
}

static void write_classes(FILE *out, const grid *input, const gridpath_answer *best) {
    (void)input;
    for (size_t frame = 0; frame < best->length; frame++)
        fprintf(out, "%u%c", best->path[frame].col, frame + 1 < best->length ? ' ' : '\n');
}

/* Makes a benchmark resemble speech recognition: a few frames per label, and a few dozen
 * classes. */
static void make_typical(task_domain *domain, shape *size) {
    enum { FRAMES_PER_LABEL = 4, CLASSES = 32 };
    size->cols = larger(size->cols / FRAMES_PER_LABEL, 1);
    domain->dims.least = clamp_count(CLASSES, domain->dims);
    domain->problem.values = domain->values;
}

const input_kind labelling_kind = {
    .adds_values = true,
    .least_dims = 2,
    .usual_type = usual_score_type,
    .generate = generate_labelling,
    .plan = plan_labelling,
    .admits = has_valid_labels,
    .mend = mend_labels,
    .rounding = no_rounding,
    .why_invalid = why_invalid,
    .write = write_labelling,
    .draw = draw_labelling,
    .write_path = write_classes,
    .heading = heading,
    .domain_suffix = no_suffix,
    .benchmark_suffix = benchmark_suffix,
    .make_typical = make_typical,
};
