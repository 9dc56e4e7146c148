/* The worker as a shared library, which python/host/gridpath_serving.py calls through ctypes. A
 * Python kernel arrives as an ordinary entry (a kernel's declaration) whose functions are
 * callbacks. */
#include "float_controls.h"
#include "inputs/domains/batch.h"
#include "serve.h"

#include <unistd.h>

/* A Python kernel's declaration: a gridpath_kernel, plus the fields that only Python needs. */
typedef struct {
    gridpath_kernel functions;
    const gridpath_rules *rules; /* the kernel's own rules, or NULL */
    size_t identity;             /* the same for kernels that share one Python function */
    bool prepares;               /* the user supplied a `prepare` or `finish` function */
    bool states_values;          /* whether the user declared the range of cell values */
    unsigned form;               /* lists or an array: a value of kernel_entry.form */
    unsigned symbol_form;        /* numbers, bytes or str: a value of symbol_set.form */
    bool is_batched;
} python_entry;

/* Extra facts about the problem, which gridpath_task lacks. A Python kernel declared with
 * form="judge" needs them, because its grid is laid out as in an online judge's input. */
typedef struct {
    const char *symbols; /* the characters that stand for cells, or NULL if cells are numbers */
    bool has_growing_rows;
} python_problem;

/* The grids of the current call, for a kernel that takes several at once. `items` is valid until
 * the next gridpath_describe_batch. */
typedef struct {
    gridpath_task *items;
    size_t count, place;
    size_t rows, cols; /* the size that every grid is padded to */
    int32_t padding[MOST_PARTS];
} python_batch;

GRIDPATH_API void gridpath_describe_batch(python_batch *described);
GRIDPATH_API void gridpath_report_no_path(void);
GRIDPATH_API noreturn void gridpath_serve_python(const python_entry *entries, size_t count,
                                                 const char *saved_requests);
GRIDPATH_API noreturn void gridpath_report_exception(const char *summary);
GRIDPATH_API void gridpath_report_compiler(bool has_started);
GRIDPATH_API void gridpath_describe_problem(python_problem *described);

void gridpath_serve_python(const python_entry *entries, size_t count, const char *saved_requests) {
    loaded_file file = {.is_python = true};
    reset_float_controls();
    for (const python_entry *each = entries; each < entries + count; each++) {
        loaded_kernel *added = add_kernel(&file, &each->functions);
        if (!added)
            break;
        kernel_entry *entry = &added->entry;
        entry->function = each->identity;
        entry->prepares = each->prepares;
        entry->states_values = each->states_values;
        entry->form = each->form;
        entry->is_batched = each->is_batched;
        if (each->symbol_form && !each->functions.alphabet)
            entry->symbols.form = each->symbol_form;
        if (each->rules)
            entry->rules = *each->rules;
    }
    serve_loaded(file, saved_requests);
}

void gridpath_report_exception(const char *summary) {
    reply last = {.kind = FAULT_EXCEPTION};
    snprintf(last.given.detail, sizeof last.given.detail, "%s", summary);
    tell_parent(&last);
    _exit(EXIT_FINDING);
}

void gridpath_report_compiler(bool has_started) {
    reply news = {.news = has_started ? COMPILER_STARTED : COMPILER_DONE};
    tell_parent(&news);
}

void gridpath_describe_problem(python_problem *described) {
    const problem_spec *problem = &served_domain()->problem;
    *described = (python_problem){problem->cells == CELLS_PACKED ? problem->symbols : NULL,
                                  has_growing_rows(problem)};
}

void gridpath_describe_batch(python_batch *described) {
    static trial items;
    static task_room *rooms;
    static gridpath_task *tasks;
    const task_domain *domain = served_domain();
    batch_layout layout;
    trial_free(&items);
    items = served_batch(&layout);
    rooms = reallocate(rooms, items.count, sizeof *rooms);
    tasks = reallocate(tasks, items.count, sizeof *tasks);
    for (size_t i = 0; i < items.count; i++)
        tasks[i] = task_of(&items.items[i].cells, domain->problem.id, domain->goal, &rooms[i]);
    const shape padded = padded_shape(domain, &items, layout);
    *described = (python_batch){
        tasks,        items.count,
        layout.place, padded.rows,
        padded.cols,  {batch_padding(domain, layout, 0), batch_padding(domain, layout, 1)}};
}

void gridpath_report_no_path(void) {
    report_no_path();
}
