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
    const domain *tasks = &tested->entry.tasks;
    return same_combination(tasks, &work->tasks) && domain_has_values(tasks, work->tasks.values) &&
           domain_has_shape(tasks, work->least) && domain_has_shape(tasks, work->most) &&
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
    const domain *tasks = &work->tasks;
    work->with_path = choice->with_path || !tested->entry.gives_total;
    work->variant = format("%s%s%s", work->variant,
                           tasks->type == GRIDPATH_U8 ? "" : format("/%s", type_names[tasks->type]),
                           work->with_path ? "/path" : "");
    if (!takes_workload(tested, work) || (choice->minimise && tasks->goal != GRIDPATH_MIN))
        return false;
    if (choice->reading.has_type ? tasks->type != choice->reading.type
                                 : tested->file->is_library && tasks->type != natural_type)
        return false;
    if (tested->file->is_library && choice->minimise != (tasks->goal == GRIDPATH_MIN))
        return false;
    FOR_EACH (old, list)
        if (same_question(&old->tasks.problem, &tasks->problem) &&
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
    note("%s %zux%zu is not timed: it has no path", work.tasks.problem.name, work.size.rows,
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
    const trial *cases = input_cases(choice, &tested->entry.tasks.problem);
    workload work = {.tasks = tested->entry.tasks,
                     .size = shape_of(&cases->items[0].cells),
                     .is_from_file = true};
    work.tasks.is_bit_exact = false; /* a user's kernel may meet these grids too */
    work.tasks.values = trial_values(&work.tasks, cases);
    work.least = work.most = work.size;
    gridpath_cell_type widest = GRIDPATH_U8;
    FOR_EACH (each, cases) {
        widest = each->cells.type > widest ? each->cells.type : widest;
        if (!domain_has(&tested->entry.tasks, &each->cells))
            return;
        work.least = (shape){smaller(work.least.rows, each->cells.rows),
                             smaller(work.least.cols, each->cells.cols)};
        work.most = (shape){larger(work.most.rows, each->cells.rows),
                            larger(work.most.cols, each->cells.cols)};
    }
    work.variant = variant_name(file_name(choice->input), work.tasks.goal, JUDGE_VALUES);
    if (is_wanted(list, choice, tested, widest, &work))
        add_with_grids(list, work, rotation_of(&work.tasks, cases));
}

static void add_generated(workload_list *list, const grid_choice *choice, const kernel *tested,
                          shape size, pattern kind) {
    workload work = {.tasks = tested->entry.tasks, .size = size, .least = size, .most = size};
    work.tasks.is_bit_exact = false;
    value_range nearest = clamp_range(work.tasks.problem.values, work.tasks.values);
    work.tasks.values = choice->has_values           ? choice->values
                        : nearest.low < nearest.high ? nearest
                                                     : work.tasks.values;
    work.variant = variant_name(pattern_names[kind], work.tasks.goal, work.tasks.values);
    if (is_wanted(list, choice, tested, narrowest_type(&work.tasks.problem, work.tasks.values),
                  &work))
        add_with_grids(list, work,
                       generated_rotation(&work.tasks, (grid_spec){size, kind, work.tasks.values,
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
    const domain *tasks = &tested->entry.tasks;
    size_t longest = is_reference_replaced() ? quick_side(tasks, sides[0]) : SIZE_MAX;
    for (size_t i = 0; i < (choice->for_plot ? COUNT_OF(sides) : 1); i++) {
        size_t side = smaller(sides[i], longest);
        add_size(list, choice, tested, domain_fit(tasks, (shape){side, side}));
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
