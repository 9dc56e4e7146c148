/* Chooses the workloads (the sets of grids to time), generates or reads their grids, and checks the
 * kernels' answers before timing. */
#include "workload.h"

#include "inputs/domains/kind.h"
#include "inputs/formats/cases.h"
#include "param_sets.h"
#include "search/check.h"
#include "support/files.h"
#include "support/text.h"

const char *variant_name(const char *origin, const task_domain *domain, value_range values) {
    bool usual = values.low == JUDGE_VALUES.low && values.high == JUDGE_VALUES.high;
    const size_t letters = strlen(domain->symbols.alphabet);
    return format("%s%s%s%s", origin, domain->goal == GRIDPATH_MIN ? "/min" : "",
                  usual     ? ""
                  : letters ? format("/%zu-letters", letters)
                            : format("/%d..%d", values.low, values.high),
                  band_and_frames_name(domain));
}

bool takes_workload(const kernel *tested, const workload *work) {
    const task_domain *domain = &tested->domain;
    return (work->mixes_types ? same_but_for_width : same_combination)(domain, &work->domain) &&
           domain_has_values(domain, work->domain.values) &&
           domain_has_symbols(domain, &work->domain.symbols) &&
           has_param_values(&domain->params, &work->params) &&
           domain_has_band(domain, band_in(&work->domain.problem.rules)) &&
           domain_has_frames(domain, least_frames(&work->domain)) &&
           domain_has_shape(domain, work->least) && domain_has_shape(domain, work->most) &&
           (work->with_path ? tested->entry.gives_path : tested->entry.gives_total);
}

bool takes_any_workload(const kernel *tested, const workload_list *works) {
    FOR_EACH (work, works)
        if (takes_workload(tested, work))
            return true;
    return false;
}

/* The arguments shared by the functions that add one kernel's workloads. */
typedef struct {
    workload_list *list;
    const question *asked;
    const grid_choice *choice;
    const kernel *tested;
    timed_params params;
    size_t batch_items; /* inputs per call, if any kernel takes many at once; otherwise 0 */
    /* Whether the workloads being added may be left out, without an error, if the reference cannot
     * solve their grids. */
    bool is_optional;
} adder;

/* Completes the workload's settings and name. Returns true if the kernel accepts the workload and
 * it is not in the list yet. */
static bool is_wanted(const adder *self, gridpath_cell_type narrowest, double divergence,
                      workload *work) {
    const task_domain *domain = &work->domain;
    work->with_path = self->choice->with_path || !self->tested->entry.gives_total;
    work->mixes_types = self->choice->mixes_types && !is_real(domain->type);
    work->params = self->params.values;
    work->domain.timed_items = self->batch_items;
    work->variant = format(
        "%s%s%s%s%s%s", work->variant,
        domain->type == GRIDPATH_U8 || work->mixes_types ? ""
                                                         : format("/%s", type_names[domain->type]),
        work->with_path ? "/path" : "",
        divergence == UNRELATED ? "" : format("/near-%g", divergence), self->params.name,
        self->batch_items ? format("/batch-%zu", self->batch_items) : "");
    gridpath_cell_type type = self->asked->has_type ? self->asked->type : narrowest;
    if (!takes_workload(self->tested, work) || is_spare(&self->tested->entry, self->asked, type) ||
        (self->asked->has_type && domain->type != type))
        return false;
    FOR_EACH (old, self->list)
        if (same_problem(&old->domain.problem, &domain->problem) &&
            strcmp(old->variant, work->variant) == 0 &&
            compare_shapes(&old->size, &work->size) == 0)
            return false;
    return true;
}

static void add_with_grids(const adder *self, workload work, rotation grids) {
    work.grids = grids;
    work.time_limit = self->asked->kernel_seconds;
    keep_until_exit(grids.block);
    if (grids.count > 0 && !work.is_from_file &&
        compare_shapes(&rotation_entry(&grids, 0)->size, &work.size) != 0)
        /* Drop the grids, since the generator changed their size. It does so when a CTC input has
         * too few frames for its labels. */
        grids.count = 0;
    if (grids.count > 0) {
        APPEND(self->list, work);
        return;
    }
    if (self->asked->oracle->skipped && !self->is_optional)
        fail("the reference has no answer for a %zux%zu grid; choose a smaller --size",
             work.size.rows, work.size.cols);
    note("%s %zux%zu is not timed: %s", work.domain.problem.name, work.size.rows, work.size.cols,
         self->asked->oracle->skipped ? "the reference has no answer for it" : "it has no path");
}

/* Returns the input file's test cases. They are cached, since the file may be a pipe. */
static const trial *input_cases(const grid_choice *choice, const task_domain *domain) {
    const problem_spec *spec = &domain->problem;
    const char *path = choice->input;
    static trial cases[PROBLEM_VALUES];
    gridpath_problem problem = spec->id;
    if (cases[problem].count == 0) {
        append_cases(&cases[problem], path, spec, choice->reading);
        if (cases[problem].count == 1)
            note("%s has only one grid to repeat, so the CPU may learn it, and make a "
                 "kernel look faster than it is",
                 printable(path));
    }
    FOR_EACH (each, &cases[problem]) {
        each->cells.band = NO_BAND; /* clear the band set for the previous kernel */
        domain_complete(domain, &each->cells);
    }
    return &cases[problem];
}

/* For text input, sets the domain's alphabet to the characters that occur in the cases. */
static void narrow_symbols(task_domain *domain, const trial *cases) {
    bool is_used[UINT8_MAX + 1] = {false};
    if (domain->symbols.form == SYMBOLS_NUMBERS || domain->values.low < 1 ||
        domain->values.high > UINT8_MAX)
        return;
    FOR_EACH (each, cases)
        for (size_t i = 0; i < value_count(&each->cells); i++)
            is_used[(size_t)cell_at(&each->cells, i)] = true;
    char *letter = memset(domain->symbols.alphabet, 0, sizeof domain->symbols.alphabet);
    for (int code = 1; code <= UINT8_MAX; code++)
        if (is_used[code])
            *letter++ = (char)code;
}

static void add_file(const adder *self) {
    const grid_choice *choice = self->choice;
    const kernel *tested = self->tested;
    const trial *cases = input_cases(choice, &tested->domain);
    workload work = {
        .domain = tested->domain, .size = shape_of(&cases->items[0].cells), .is_from_file = true};
    /* Accept answers that differ by rounding, since a user's kernel may be timed on these grids
     * too. */
    work.domain.is_bit_exact = false;
    work.domain.values = trial_values(&work.domain, cases);
    fix_frames(&work.domain, cases->items[0].cells.frames);
    narrow_symbols(&work.domain, cases);
    work.least = work.most = work.size;
    gridpath_cell_type widest = GRIDPATH_U8;
    FOR_EACH (each, cases) {
        widest = each->cells.type > widest ? each->cells.type : widest;
        if (!domain_has(&tested->domain, &each->cells))
            return;
        work.least = (shape){smaller(work.least.rows, each->cells.rows),
                             smaller(work.least.cols, each->cells.cols)};
        work.most = (shape){larger(work.most.rows, each->cells.rows),
                            larger(work.most.cols, each->cells.cols)};
    }
    work.variant = variant_name(file_name(choice->input), &work.domain, JUDGE_VALUES);
    if (is_wanted(self, widest, UNRELATED, &work))
        add_with_grids(self, work,
                       rotation_of(self->asked->oracle, &work.domain, cases, &work.params));
}

task_domain generated_domain(const kernel *tested, const grid_choice *choice) {
    task_domain domain = tested->domain;
    domain.is_bit_exact = false;
    if (domain_kind(&domain)->make_typical && !choice->has_values)
        domain_kind(&domain)->make_typical(&domain, &(shape){1, 1});
    fix_frames(&domain, least_frames(&domain));
    if (domain.symbols.alphabet[0] && choice->has_values)
        fail("%s has an alphabet, so it takes no --values", printable(tested->label));
    value_range nearest = clamp_range(domain.problem.values, domain.values);
    domain.values = choice->has_values                                          ? choice->values
                    : nearest.low < nearest.high && !domain.symbols.alphabet[0] ? nearest
                                                                                : domain.values;
    return domain;
}

shape usual_size(const task_domain *domain, size_t side) {
    task_domain typical = *domain;
    shape size = {smaller(side, longest_side(domain)), smaller(side, longest_side(domain))};
    if (!domain_kind(domain)->make_typical)
        return domain_fit(domain, (shape){side, side});
    domain_kind(domain)->make_typical(&typical, &size);
    return domain_fit(domain, size);
}

grid_spec generated_spec(const task_domain *domain, const grid_choice *choice, shape size,
                         size_t pattern_index, uint64_t seed) {
    return (grid_spec){
        size, choice->patterns.count ? choice->patterns.items[pattern_index] : PATTERN_RANDOM,
        domain->values, seed, .dressing = DRESSING_USUAL};
}

static void add_generated(const adder *self, shape size, double divergence) {
    const grid_choice *choice = self->choice;
    for (size_t i = 0; i < larger(choice->patterns.count, 1); i++) {
        workload work = {generated_domain(self->tested, choice), .size = size, .least = size,
                         .most = size};
        const task_domain *domain = &work.domain;
        grid_spec spec = generated_spec(domain, choice, size, i, self->asked->seed);
        spec.params = self->params.values;
        work.variant = variant_name(pattern_names[spec.pattern], domain, domain->values);
        if (is_wanted(self, usual_type(domain), divergence, &work))
            add_with_grids(self, work,
                           generated_rotation(self->asked->oracle, domain, spec, divergence));
    }
}

static void add_size(const adder *self, shape size) {
    const double usual_divergence = 2;
    if (self->choice->divergences.count == 0)
        add_generated(self, size, UNRELATED);
    if (!domain_kind(&self->tested->domain)->make_near_copy)
        return;
    /* Reset the reference solver's time budget before generating pairs of similar series, since the
     * pairs of unrelated series above may have used it up. */
    renew_budget(&self->asked->oracle->effort);
    if (self->choice->divergences.count == 0)
        add_generated(self, size, usual_divergence);
    FOR_EACH (divergence, &self->choice->divergences)
        add_generated(self, size, *divergence);
}

/* Adds a pair of unrelated series of very unequal lengths. The longer has about `side` frames, so
 * even a kernel that is quadratic in the longer length stays within the time limit. */
static void add_unequal_pair(adder self, size_t side) {
    bool wants_unrelated = self.choice->divergences.count == 0;
    FOR_EACH (divergence, &self.choice->divergences)
        wants_unrelated |= *divergence == UNRELATED;
    size_t shorter = larger(side / UNEQUAL_RATIO, 1);
    const shape size = {shorter, shorter * UNEQUAL_RATIO};
    const task_domain judged = judged_part(self.asked->oracle, &self.tested->domain);
    self.is_optional = true;
    if (wants_unrelated && domain_has_shape(&judged, size) && has_path(&judged.problem, size))
        add_generated(&self, size, UNRELATED);
}

static void add_workloads(adder self) {
    static const size_t sides[] = {1000, 30, 100, 300, 2000};
    const grid_choice *choice = self.choice;
    const task_domain *domain = &self.tested->domain;
    if (choice->input)
        add_file(&self);
    FOR_EACH (size, &choice->sizes)
        add_size(&self, *size);
    if (choice->input || choice->sizes.count)
        return;
    size_t count = choice->for_plot && count_param_sets(self.asked) == 1 ? COUNT_OF(sides) : 1;
    size_t longest = quick_side(self.asked->oracle, domain, sides[count - 1]);
    for (size_t i = 0; i < count; i++) {
        size_t side = smaller(sides[i], longest);
        add_size(&self, usual_size(domain, side));
    }
    if (domain_kind(domain)->make_near_copy)
        add_unequal_pair(self, smaller(smaller(sides[0], longest), domain->cols.most));
}

workload_list choose_workloads(const question *asked, const grid_choice *choice,
                               const kernel_list *kernels) {
    workload_list works = {0};
    bool has_users = false;
    size_t batch_items = 0;
    FOR_EACH (each, kernels) {
        has_users |= is_users(each);
        batch_items = larger(batch_items, each->domain.timed_items);
    }
    require_known_params(kernels, asked);
    if (asked->batch_items && !batch_items)
        fail("--batch is for Python kernels that have batch=True, and none of these has");
    grid_choice settled = *choice;
    settled.reading = reading_for(kernels, choice->reading);
    FOR_EACH (each, kernels)
        for (size_t i = 0; is_users(each) == has_users && i < count_param_sets(asked); i++)
            add_workloads((adder){&works, asked, &settled, each, param_set(asked, i, each, kernels),
                                  .batch_items = batch_items});
    if (works.count == 0)
        fail(
            "no chosen kernel takes those grids; `gridpath list --load FILE` shows what each "
            "covers, and a "
            "kernel that names no problem or moves of its own needs a problem file or --reference");
    keep_until_exit(works.items);
    return works;
}

check_run screen_kernels(const question *asked, kernel_list kernels, const char *out) {
    check_run screen = begin_check_run(asked, kernels, out);
    check_planned(&screen, PLAN_SCREEN);
    require_quiet_machine(&screen);
    return screen;
}

bool solves_workload(check_run *screen, size_t which, const workload *work) {
    bool solves = takes_workload(&screen->kernels.items[which], work);
    for (size_t i = 0; solves && i < smaller(work->grids.count, MIN_ROTATION_GRIDS); i++) {
        call input = rotation_call(&work->grids, i);
        input.cells = grid_copy(&input.cells, screen->kernels.items[which].domain.type);
        solves = check_call(screen, which, &input, &rotation_entry(&work->grids, i)->right,
                            work->with_path);
        grid_free(&input.cells);
    }
    return solves;
}
