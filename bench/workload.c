#include "workload.h"

#include "checking/check.h"
#include "judging/cases.h"
#include "running/user_reference.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

const char *variant_name(const char *origin, gridpath_goal goal, value_range values) {
    bool usual = values.low == JUDGE_VALUES.low && values.high == JUDGE_VALUES.high;
    return format("%s%s%s", origin, goal == GRIDPATH_MIN ? "/min" : "",
                  usual ? "" : format("/%d..%d", values.low, values.high));
}

bool takes_workload(const kernel *tested, const workload *work) {
    const task_domain *domain = &tested->entry.domain;
    return same_combination(domain, &work->domain) &&
           domain_has_values(domain, work->domain.values) &&
           domain_has_shape(domain, work->least) && domain_has_shape(domain, work->most) &&
           (work->with_path ? tested->entry.gives_path : tested->entry.gives_total);
}

bool takes_any_workload(const kernel *tested, const workload_list *works) {
    FOR_EACH (work, works)
        if (takes_workload(tested, work))
            return true;
    return false;
}

/* Fills in the name, and says whether the kernel takes it and the list lacks it. The library has an
 * entry for everything, so it gets only the goal and the cell type that the choice implies. */
static bool is_wanted(const workload_list *list, const grid_choice *choice, const kernel *tested,
                      gridpath_cell_type natural_type, workload *work) {
    const task_domain *domain = &work->domain;
    work->with_path = choice->with_path || !tested->entry.gives_total;
    work->variant =
        format("%s%s%s", work->variant,
               domain->type == GRIDPATH_U8 ? "" : format("/%s", type_names[domain->type]),
               work->with_path ? "/path" : "");
    if (!takes_workload(tested, work) || (choice->minimise && domain->goal != GRIDPATH_MIN))
        return false;
    if (choice->reading.has_type ? domain->type != choice->reading.type
                                 : tested->file->is_library && domain->type != natural_type)
        return false;
    if (tested->file->is_library && choice->minimise != (domain->goal == GRIDPATH_MIN))
        return false;
    FOR_EACH (old, list)
        if (same_problem(&old->domain.problem, &domain->problem) &&
            strcmp(old->variant, work->variant) == 0 && old->size.rows == work->size.rows &&
            old->size.cols == work->size.cols)
            return false;
    return true;
}

static void add_with_grids(workload_list *list, workload work, rotation grids) {
    work.grids = grids;
    if (grids.count > 0) {
        APPEND(list, work);
        return;
    }
    free(grids.block);
    if (is_reference_replaced())
        fail("the reference has no answer for a %zux%zu grid; choose a smaller --size",
             work.size.rows, work.size.cols);
    note("%s %zux%zu is not timed: it has no path", work.domain.problem.name, work.size.rows,
         work.size.cols);
}

/* Read once for each problem, since it may be a pipe. */
static const trial *input_cases(const grid_choice *choice, const problem_spec *spec) {
    const char *path = choice->input;
    static trial cases[GRIDPATH_CUSTOM + 1];
    gridpath_problem problem = spec->id;
    if (cases[problem].count == 0) {
        append_cases(&cases[problem], path, spec, choice->reading);
        if (cases[problem].count == 1)
            note("%s has only one grid to repeat, so the CPU, or a kernel that remembers its last "
                 "call, may make it look faster than it is",
                 printable(path));
    }
    return &cases[problem];
}

static void add_file(workload_list *list, const grid_choice *choice, const kernel *tested) {
    const trial *cases = input_cases(choice, &tested->entry.domain.problem);
    workload work = {.domain = tested->entry.domain,
                     .size = shape_of(&cases->items[0].cells),
                     .is_from_file = true};
    work.domain.is_bit_exact = false; /* a user's kernel may meet these grids too */
    work.domain.values = trial_values(&work.domain, cases);
    work.least = work.most = work.size;
    gridpath_cell_type widest = GRIDPATH_U8;
    FOR_EACH (each, cases) {
        widest = each->cells.type > widest ? each->cells.type : widest;
        if (!domain_has(&tested->entry.domain, &each->cells))
            return;
        work.least = (shape){smaller(work.least.rows, each->cells.rows),
                             smaller(work.least.cols, each->cells.cols)};
        work.most = (shape){larger(work.most.rows, each->cells.rows),
                            larger(work.most.cols, each->cells.cols)};
    }
    work.variant = variant_name(file_name(choice->input), work.domain.goal, JUDGE_VALUES);
    if (is_wanted(list, choice, tested, widest, &work))
        add_with_grids(list, work, rotation_of(&work.domain, cases));
}

static void add_generated(workload_list *list, const grid_choice *choice, const kernel *tested,
                          shape size, pattern kind) {
    workload work = {.domain = tested->entry.domain, .size = size, .least = size, .most = size};
    work.domain.is_bit_exact = false;
    value_range nearest = clamp_range(work.domain.problem.values, work.domain.values);
    work.domain.values = choice->has_values           ? choice->values
                         : nearest.low < nearest.high ? nearest
                                                      : work.domain.values;
    work.variant = variant_name(pattern_names[kind], work.domain.goal, work.domain.values);
    if (is_wanted(list, choice, tested, narrowest_type(&work.domain.problem, work.domain.values),
                  &work))
        add_with_grids(list, work,
                       generated_rotation(&work.domain, (grid_spec){size, kind, work.domain.values,
                                                                    choice->seed, DRESSING_USUAL}));
}

static void add_size(workload_list *list, const grid_choice *choice, const kernel *tested,
                     shape size) {
    for (size_t i = 0; i < larger(choice->patterns.count, 1); i++)
        add_generated(list, choice, tested, size,
                      choice->patterns.count ? choice->patterns.items[i] : PATTERN_RANDOM);
}

void add_workloads(workload_list *list, const grid_choice *choice, const kernel *tested) {
    if (choice->input) {
        add_file(list, choice, tested);
        return;
    }
    if (choice->sizes.count) {
        FOR_EACH (size, &choice->sizes)
            add_size(list, choice, tested, *size);
        return;
    }
    static const size_t sides[] = {1000, 30, 100, 300, 2000};
    const task_domain *domain = &tested->entry.domain;
    size_t longest = is_reference_replaced() ? quick_side(domain, sides[0]) : SIZE_MAX;
    for (size_t i = 0; i < (choice->for_plot ? COUNT_OF(sides) : 1); i++) {
        size_t side = smaller(sides[i], longest);
        add_size(list, choice, tested, domain_fit(domain, (shape){side, side}));
    }
}

void free_workloads(workload_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].grids.block);
    free(list->items);
}

bool solves_workload(check_run *screen, size_t which, const workload *work) {
    bool solves = takes_workload(&screen->kernels.items[which], work);
    for (size_t i = 0; solves && i < smaller(work->grids.count, MIN_ROTATION_GRIDS); i++) {
        call input = rotation_call(&work->grids, i);
        solves = check_call(screen, which, &input, &rotation_entry(&work->grids, i)->right,
                            work->with_path);
    }
    return solves;
}
