#include "commands.h"
#include "formats/input.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void require_ok(gridpath_status status) {
    if (status != GRIDPATH_OK)
        fail("cannot solve it: %s", gridpath_status_text(status));
}

static void print_path(FILE *out, const gridpath_task *task, const grid *cells) {
    size_t capacity = gridpath_path_capacity(task), length = 0;
    gridpath_position *path = allocate(capacity, sizeof *path);
    int64_t total = 0;
    require_ok(gridpath_best_path(task, &total, path, capacity, &length));
    for (size_t i = 0; i < length; i++)
        fprintf(out, "(%u,%u)%c", path[i].row + 1, path[i].col + 1, i + 1 < length ? ' ' : '\n');
    if (is_drawable(cells))
        draw_grid(out, "", task->problem, cells, path, length);
    free(path);
}

static void print_table(FILE *out, const gridpath_task *task) {
    size_t count = task->rows * task->cols;
    int64_t *totals = allocate(count, sizeof *totals);
    require_ok(gridpath_table(task, totals));
    for (size_t i = 0; i < count; i++) {
        if (totals[i] == GRIDPATH_UNREACHABLE)
            fputc('-', out);
        else
            fprintf(out, "%" PRId64, totals[i]);
        fputc((i + 1) % task->cols ? ' ' : '\n', out);
    }
    free(totals);
}

/* The kernels that the user named. All that take a grid solve it, and are held to `right`. */
typedef struct {
    kernel_list kernels;
    runner worker;
    const char *path; /* of the grids, or NULL for standard input */
    bool wrong;
} named_kernels;

static bool ask_kernel(named_kernels *self, const kernel *tested, const grid *cells, int64_t right,
                       int64_t *total) {
    verdict outcome = {0};
    runner_judge(&self->worker, tested, &(call){.cells = *cells}, right, &outcome);
    if (is_timeout(outcome.kind)) { /* it stands only if it repeats */
        outcome = (verdict){0};
        runner_judge(&self->worker, tested, &(call){.cells = *cells}, right, &outcome);
    }
    if (outcome.too_busy)
        fail("the machine is too busy to tell whether %s hangs", printable(tested->label));
    if (outcome.kind == NO_FAULT)
        return !outcome.declined;
    self->wrong = true;
    note("%s: %s%s%s; the right total is %" PRId64, printable(tested->label),
         fault_name(outcome.kind), outcome.detail[0] ? ": " : "", printable(outcome.detail), right);
    note("to shrink the fault: gridpath check %s%s --input %s",
         problem_names[tested->entry.tasks.problem], options_choosing(tested),
         self->path ? shell_word(self->path) : "FILE");
    if (!outcome.has_total)
        exit(EXIT_FINDING);
    *total = outcome.total;
    return true;
}

static int64_t ask_kernels(named_kernels *self, const gridpath_task *task, const grid *cells,
                           int64_t right) {
    int64_t total = right;
    bool answered = false;
    FOR_EACH (each, &self->kernels) {
        const domain *tasks = &each->entry.tasks;
        if (tasks->goal == task->goal && (!each->file->is_library || tasks->type == task->type) &&
            domain_has(tasks, cells))
            answered |= ask_kernel(self, each, cells, right, &total);
    }
    value_range values = grid_values(cells);
    if (!answered)
        fail("no chosen kernel takes a %zux%zu grid of %d..%d with the goal %s: it is outside "
             "their domains, or they declined it",
             cells->rows, cells->cols, values.low, values.high, goal_names[task->goal]);
    return total;
}

/* Output is held back, so that an error in a later case leaves no numbers to be mistaken for an
 * answer. Only a file of very many cases gets its totals sooner. */
enum { HELD_BYTES = 1 << 20 };

static void release(text_builder *held) {
    fclose(held->file);
    fwrite(held->text, 1, held->size, stdout);
    free(held->text);
}

static exit_status run(options *chosen) {
    take_problem(chosen, true);
    const char *path = chosen->arguments.count > 1 ? chosen->arguments.items[1] : "-";
    named_kernels named = {.path = strcmp(path, "-") != 0 ? path : NULL};
    if (chosen->given[OPTION_LOAD] || chosen->given[OPTION_KERNEL]) {
        named.kernels = load_kernels(&chosen->kernels, chosen->given[OPTION_KERNEL]);
        drop_unchosen(&named.kernels, &chosen->kernels);
        source_list files = files_of(&named.kernels);
        named.worker = (runner){.files = files.items,
                                .file_count = files.count,
                                .time_limit = chosen->checking.time_limit};
    }

    input file = input_open(path, chosen->kernels.problem, chosen->format);
    text_builder held;
    begin_text(&held);
    for (const grid *cells = input_next(&file); cells; cells = input_next(&file)) {
        gridpath_task task = grid_task(cells, chosen->kernels.problem, chosen_goal(chosen));
        int64_t total = 0;
        require_ok(gridpath_best(&task, &total));
        fprintf(held.file, "%" PRId64 "\n",
                named.kernels.count ? ask_kernels(&named, &task, cells, total) : total);
        if (chosen->given[OPTION_PATH])
            print_path(held.file, &task, cells);
        if (chosen->given[OPTION_TABLE])
            print_table(held.file, &task);
        if (ftell(held.file) > HELD_BYTES) {
            release(&held);
            begin_text(&held);
        }
    }
    release(&held);
    return named.wrong ? EXIT_FINDING : EXIT_HELD;
}

const command solve_command = {
    .name = "solve",
    .arguments = "PROBLEM [FILE] [OPTION]...",
    .summary = "print the best total of each grid in a file, or on standard input",
    .example = "maze grid.txt --path",
    .accepts = ACCEPTS({.id = OPTION_MIN}, {.id = OPTION_FORMAT},
                       {OPTION_PATH, "also print a best path, and draw it on a small grid"},
                       {.id = OPTION_TABLE}, KERNEL_OPTIONS, {.id = OPTION_TIME_LIMIT}),
    .max_arguments = 2,
    .run = run,
};
