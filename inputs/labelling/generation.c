/* Generates CTC scores and labels, and lists the inputs that `check` tries. */
#include "labelling.h"

#include <stdlib.h>

size_t frames_needed(const int32_t *labels, size_t count) {
    size_t frames = count;
    for (size_t i = 1; i < count; i++)
        frames += labels[i] == labels[i - 1];
    return frames;
}

/* Returns random labels, which the caller frees. At most `spare` of them repeat the previous label,
 * unless only one label exists. */
static int32_t *draw_labels(rng *random, size_t count, size_t classes, size_t spare,
                            double repeating) {
    int32_t *labels = allocate(count, sizeof *labels);
    const size_t choices = classes - 1;
    for (size_t i = 0, place = random_below(random, choices); i < count; i++) {
        const bool repeats = i > 0 && spare > 0 && random_fraction(random) < repeating;
        spare -= repeats;
        /* Labels that differ by 256 look equal to a kernel that keeps them in bytes. */
        if (!repeats && choices > 256 && random_below(random, 3) == 0)
            place = place + 256 < choices ? place + 256 : place >= 256 ? place - 256 : choices - 1;
        else if (!repeats && choices > 1)
            place = (place + 1 + random_below(random, choices - 1)) % choices;
        labels[i] = (int32_t)place + 1;
    }
    return labels;
}

/* Generates the scores as a series, to reuse the series generator's ties, random walks and
 * patterns. */
static void draw_scores(const task_domain *domain, const grid_spec *spec, grid *input) {
    task_domain of_series = *domain;
    of_series.problem.id = GRIDPATH_CUSTOM;
    grid_spec one = *spec;
    one.size = (shape){input->rows, 1};
    one.frames = input->frames;
    one.relation = RELATION_UNRELATED;
    grid series = generate_series(&of_series, &one);
    memcpy(input->cells, series.cells, value_count(input) * size_of_cell(input->type));
    grid_free(&series);
}

grid generate_labelling(const task_domain *domain, const grid_spec *spec) {
    static const double repeatings[] = {0.05, 0.3, 0.9};
    rng random = {spec->seed ^ 0xc7c};
    const bool is_by_seed = spec->dressing == DRESSING_BY_SEED;
    const grid model = {.frames = domain_fit_frames(domain, spec->size, spec->frames, spec->seed)};
    const size_t classes = model.frames.dims;
    shape size = spec->size;
    size.cols = larger(smaller(size.cols, classes == 2 ? (size.rows + 1) / 2 : size.rows),
                       domain->cols.least);
    int32_t *labels =
        draw_labels(&random, size.cols, classes, size.rows - smaller(size.cols, size.rows),
                    is_by_seed ? RANDOM_ITEM(&random, repeatings) : repeatings[0]);
    const size_t needed = frames_needed(labels, size.cols);
    size.rows = larger(size.rows, needed);
    if (spec->relation == EXACTLY_ENOUGH_FRAMES || spec->relation == ONE_FRAME_TOO_FEW) {
        const bool lacks_one =
            spec->relation == ONE_FRAME_TOO_FEW && domain->takes & GRIDPATH_TAKES_NO_PATH;
        size.rows = larger(needed - lacks_one, domain->rows.least);
    }
    grid input = grid_like(&model, size, domain->type);
    memcpy(labels_of(&input), labels, label_bytes(&input));
    free(labels);
    draw_scores(domain, spec, &input);
    return input;
}

static void add_input(planner *plan, spec_list *specs, shape size, size_t classes) {
    static const relation relations[] = {RELATION_UNRELATED, RELATION_UNRELATED,
                                         EXACTLY_ENOUGH_FRAMES, ONE_FRAME_TOO_FEW};
    const value_range all = plan->domain->values;
    grid_spec spec = random_spec(&plan->random, size, all);
    const size_t choice = random_below(&plan->random, 4);
    if (choice == 0) /* use so few values that many paths tie */
        spec = (grid_spec){size, PATTERN_RANDOM, clamp_range((value_range){-3, 0}, all), spec.seed,
                           .dressing = DRESSING_OPEN};
    if (choice == 1) /* one class dominates */
        spec.pattern = PATTERN_COLUMN;
    spec.frames.dims = classes;
    spec.relation =
        area(size) > 100000 ? RELATION_UNRELATED : RANDOM_ITEM(&plan->random, relations);
    APPEND(specs, spec);
}

void plan_labelling(planner *plan, plan_depth depth) {
    static const shape long_inputs[] = {
        {1000, 100}, {1500, 450}, {600, 600}, {70000, 3}, {4000, 1100}};
    const bool thorough = depth == PLAN_THOROUGH;
    rng *random = &plan->random;
    spec_list specs = {0};
    for (size_t frames = 1; frames <= (thorough ? 10 : 4); frames++)
        for (size_t i = 0; i < frames * (thorough ? 30 : 2); i++)
            add_input(plan, &specs, (shape){frames, 1 + i % frames}, 2 + random_below(random, 4));
    for (size_t i = 0; i < (thorough ? 500 : 20); i++) {
        const size_t frames = random_magnitude(random, thorough ? 200 : 60);
        add_input(plan, &specs, (shape){frames, random_magnitude(random, frames)},
                  1 + random_magnitude(random, 40));
    }
    /* CTC's table has two states per label, plus one. Choose label counts that put the number of
     * states just below and above a multiple of each likely vector width. */
    for (size_t width = 4; width <= (thorough ? 256 : 16); width *= 2)
        for (size_t i = 0; i < (thorough ? 12 : 3); i++)
            add_input(plan, &specs,
                      (shape){2 * width + random_below(random, width), width - 1 + i % 3}, 3 + i);
    for (size_t i = 0; i < (thorough ? 16 : 1); i++)
        add_input(plan, &specs, (shape){8, 6}, smaller(plan->domain->dims.most, 1 << 16));
    for (size_t i = 0; thorough && i < 2 * COUNT_OF(long_inputs); i++)
        add_input(plan, &specs, long_inputs[i / 2], 3 + 7 * (i % 2));
    add_by_work(plan, specs);
}
