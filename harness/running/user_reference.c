#include "user_reference.h"

#include "slow_shapes.h"
#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *argument;
    double time_limit, tolerance;
    size_t answered, skipped;
    kernel_list entries; /* of a kernel file */
    runner process;
    program command; /* or else */
    char *output;    /* its latest */
} reference;

static noreturn void blame_reference(const char *what, shape size, const char *errors) {
    text_builder text;
    put_indented(begin_text(&text), errors);
    fail("the reference, %s, is at fault, and not the code under test: on a %zux%zu grid, %s%s%s",
         printable(reference.argument), size.rows, size.cols, what, *errors ? "\n" : "",
         end_text(&text));
}

/* A reference with one entry serves every domain, whatever problem it names. */
static int suitability(const kernel *entry, const task_domain *domain) {
    bool is_custom = entry->entry.declared_problem == GRIDPATH_CUSTOM;
    bool fits = is_custom || (entry->entry.declared_problem == domain->problem.id &&
                              entry->entry.declared_goal == domain->goal);
    if (!fits && reference.entries.count > 1)
        return 0;
    return 1 + 4 * !is_custom + 2 * (entry->entry.declared_goal == domain->goal) +
           (entry->entry.domain.type == domain->type);
}

kernel reference_entry_for(const task_domain *domain) {
    const kernel *best = NULL;
    FOR_EACH (each, &reference.entries)
        if (suitability(each, domain) > (best ? suitability(best, domain) : 0))
            best = each;
    if (!best)
        fail("the reference, %s, has no entry for %s", printable(reference.argument),
             combination_name(domain));
    FOR_EACH (each, &reference.entries)
        if (each != best && suitability(each, domain) == suitability(best, domain))
            fail("the reference, %s, has several entries for %s; choose one, as in FILE:%s",
                 printable(reference.argument), combination_name(domain), printable(best->label));
    if (!best->entry.gives_total)
        fail("the reference, %s, gives only a path, and must give a total",
             printable(reference.argument));
    kernel entry = *best;
    entry.entry.domain.problem = domain->problem;
    entry.entry.domain.takes |= domain->takes;
    if (entry.entry.declared_problem == GRIDPATH_CUSTOM && domain->problem.is_from_file)
        entry.entry.domain.goal = domain->goal;
    return entry;
}

static expected call_reference(const kernel *entry, const grid *cells) {
    verdict outcome = {0};
    reply result = {0};
    runner_place(&reference.process, entry, &(call){.cells = *cells});
    double start = seconds_now();
    bool returned = runner_request(&reference.process, entry, (request){.kind = CALL_BEST}, &result,
                                   NULL, &outcome);
    record_time(shape_of(cells),
                is_timeout(outcome.kind) ? reference.time_limit : seconds_now() - start,
                reference.time_limit);
    /* Recursion that runs out of stack has only met a grid that is too large for it. */
    if (outcome.kind == FAULT_STACK_OVERFLOW && larger(cells->rows, cells->cols) > 1000)
        record_time(shape_of(cells), reference.time_limit, reference.time_limit);
    else if (outcome.kind != NO_FAULT && !is_timeout(outcome.kind))
        blame_reference(format("%s: %s", fault_name(outcome.kind), printable(outcome.detail)),
                        shape_of(cells), outcome.errors);
    if (!returned)
        return (expected){.status = GRIDPATH_UNSUPPORTED};

    const answer *given = &result.given;
    if (given->side_effect != NO_FAULT)
        blame_reference(printable(given->detail), shape_of(cells), "");
    if (given->status == GRIDPATH_INVALID ||
        (given->status == GRIDPATH_OK &&
         given->total.whole == unset_total(entry->entry.domain.goal)))
        blame_reference("it gave no total", shape_of(cells), "");
    return converted_answer(given->status, given->total, entry->entry.domain.type, cells->type);
}

static expected ask_reference_kernel(const task_domain *domain, const grid *cells) {
    kernel entry = reference_entry_for(domain);
    expected right = {.status = GRIDPATH_UNSUPPORTED};
    if (!is_too_slow(shape_of(cells)) && reference_takes(&entry.entry.domain, cells))
        right = call_reference(&entry, cells);
    ++*(is_askable(right) ? &reference.answered : &reference.skipped);
    return right;
}

void use_reference_kernel(const char *argument, double relative_tolerance, double time_limit) {
    const char *name = NULL, *file = split_kernel_name(argument, &name);
    kernel_choice choice = {
        .files = {&file, 1}, .names = {&name, name != NULL}, .has_reference = true};
    reference.argument = argument;
    reference.tolerance = relative_tolerance;
    reference.time_limit = time_limit;
    reference.entries = load_kernels(&choice, false);
    drop_unchosen(&reference.entries, &choice);
    reference.process = new_runner(HOST_WORKER, reference.entries.items->file, time_limit);
    replace_reference(ask_reference_kernel);
}

bool is_reference_entry(const kernel *candidate) {
    FOR_EACH (each, &reference.entries)
        if (!is_builtin(each->file) && strcmp(each->entry.name, candidate->entry.name) == 0 &&
            strcmp(absolute_path(each->file->path), absolute_path(candidate->file->path)) == 0)
            return true;
    return false;
}

void drop_reference(kernel_list *kernels) {
    size_t kept = 0;
    FOR_EACH (each, kernels)
        if (!is_reference_entry(each))
            kernels->items[kept++] = *each;
    if (kept == 0)
        fail("the reference is the only kernel, and would be held to itself; --load the one to "
             "test");
    kernels->count = kept;
}

size_t quick_side(const task_domain *domain, size_t most) {
    const double quick_seconds = 0.003, table_seconds_per_cell = 1e-7;
    size_t quick = 1;
    for (size_t side = 1; quick < most && !poll_interrupt();
         side = smaller(side + 1 + side / 8, most)) {
        grid_spec spec = {.size = domain_fit(domain, (shape){side, side}),
                          .values = domain->values,
                          .seed = side,
                          .dressing = DRESSING_OPEN};
        grid cells = domain_grid(domain, &spec);
        kernel entry = reference_entry_for(domain);
        double allowed = quick_seconds + table_seconds_per_cell * (double)cell_count(&cells);
        bool is_quick = false; /* further tries allow for starting up, or for a busy moment */
        for (int tries = 0; tries < 3 && !is_quick && reference_takes(&entry.entry.domain, &cells);
             tries++) {
            double start = seconds_now();
            is_quick =
                is_askable(call_reference(&entry, &cells)) && seconds_now() - start < allowed;
        }
        grid_free(&cells);
        if (!is_quick && side > 4)
            break;
        quick = side;
    }
    return quick;
}

static bool is_blank(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    return !*text;
}

static const char *ask_reference_program(const trial *input, const char *path) {
    shape largest = {0, 0};
    FOR_EACH (each, input)
        if (cell_count(&each->cells) > largest.rows * largest.cols)
            largest = shape_of(&each->cells);
    reference.skipped++;
    if (is_too_slow(largest))
        return NULL;
    program_run run;
    run_program(&reference.command, path, &run);
    free(reference.output);
    reference.output = run.output;
    bool gave_up = run.ending.time != WITHIN_LIMIT || run.ending.out_of_memory;
    record_time(largest, gave_up ? reference.time_limit : run.ending.seconds, reference.time_limit);
    if (gave_up || poll_interrupt())
        return NULL;
    char errors[OUTLINE_SIZE];
    outline_excerpt(&run.errors, errors);
    if (run.ending.status != 0 || run.flooded)
        blame_reference(run.flooded
                            ? "it printed without end"
                            : format("it ended with %s", ending_text(run.ending.status).text),
                        largest, errors);
    if (is_blank(run.output))
        blame_reference("it printed nothing", largest, errors);
    reference.skipped--;
    reference.answered++;
    return run.output;
}

void use_reference_program(const char *command, program *tested) {
    reference.argument = command;
    /* A tight limit is meant for the program, and must not keep the reference from starting. */
    reference.time_limit =
        tested->time_limit > DEFAULT_PROGRAM_SECONDS ? tested->time_limit : DEFAULT_PROGRAM_SECONDS;
    reference.command = shell_program(command, reference.time_limit);
    tested->right_output = ask_reference_program;
}

const char *reference_option(void) {
    const char *within =
        reference.tolerance > 0 ? format(" --tolerance %g", reference.tolerance) : "";
    return reference.argument ? format(" --reference %s%s", shell_word(reference.argument), within)
                              : "";
}

void conclude_reference(void) {
    if (reference.skipped && !reference.answered && !poll_interrupt())
        fail("the reference, %s, answered nothing: it declined all %s inputs, or ran out of time",
             printable(reference.argument), grouped(reference.skipped));
    if (reference.skipped)
        note("skipped %s input%s that the reference declined, or was too slow for",
             grouped(reference.skipped), plural(reference.skipped));
    reference.skipped = 0;
}
