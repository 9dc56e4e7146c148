/* `gridpath solve`: prints the best total of each grid in a file, and on request a best path. */
#include "commands.h"
#include "inputs/formats/drawing.h"
#include "inputs/formats/input.h"
#include "search/report.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>
#include <strings.h>

static void print_path(FILE *out, const problem_spec *problem, const grid *cells,
                       const gridpath_answer *best) {
    for (size_t i = 0; i < best->length; i++)
        fprintf(out, "(%u,%u)%c", best->path[i].row + 1, best->path[i].col + 1,
                i + 1 < best->length ? ' ' : '\n');
    if (is_drawable(problem, cells))
        kind_of(cells)->draw(out, &(task_domain){.problem = *problem}, cells,
                             (drawing){"", best->path, .length = best->length});
}

static void print_table(FILE *out, const problem_spec *problem, const grid *cells) {
    void *totals = best_totals(problem, problem->goal, cells);
    if (!totals)
        fail("cannot fill the table: there is too little memory, or a total overflows");
    for (size_t row = 0; row < cells->rows; row++) {
        for (size_t col = 0, end = row_length(problem, shape_of(cells), row); col < end; col++) {
            fputs(best_total_text(cells->type, totals, row * cells->cols + col).text, out);
            fputc(col + 1 < end ? ' ' : '\n', out);
        }
    }
    free(totals);
}

/* The kernels chosen with --load or --kernel. Each runs on every grid that it accepts, and is
 * checked against the reference. */
typedef struct {
    const question *asked;
    kernel_list kernels;
    subject *subjects; /* one for each kernel */
    const char *path;  /* the input file, or NULL for standard input */
    const options *chosen;
    string_list answered; /* the labels of the kernels that have returned a total */
    bool wrong;
} named_kernels;

/* Returns the options that make `gridpath check` read the same input. */
static const char *options_reading(const named_kernels *self, const grid *cells) {
    const char *path = self->path ? shell_word(self->path) : "FILE";
    const char *y_path = self->chosen->grids.reading.y_path;
    const char *files =
        y_path ? format("--pair %s %s", path, shell_word(y_path)) : format("--input %s", path);
    for (const accepted_option *each = ACCEPTS(READING_OPTIONS); each->id; each++)
        FOR_EACH (value, &self->chosen->values[each->id])
            files = format("%s --%s %s", files, option_texts[each->id].name, shell_word(*value));
    return is_pair(cells) && has_rules(&self->asked->problem)
               ? format("--metric %s --dims %zu %s", metric_names[cells->frames.metric],
                        cells->frames.dims, files)
               : files;
}

static bool ask_kernel(named_kernels *self, const kernel *tested, const grid *cells,
                       expected *printed) {
    const task_domain *domain = &tested->domain;
    call converted = {.cells = grid_copy(cells, domain->type)};
    verdict outcome =
        try_fairly(&self->subjects[tested - self->kernels.items], &(trial){&converted, 1});
    expected right = outcome.kind == NO_FAULT
                         ? (expected){0}
                         : ask_oracle(self->asked->oracle, domain, &converted.cells);
    grid_free(&converted.cells);
    require_verdict(outcome.kind, tested->label);
    if (outcome.kind == NO_FAULT)
        return !outcome.declined;
    self->wrong = true;
    note("%s: %s%s%s; the right total is %s", printable(tested->label), fault_name(outcome.kind),
         outcome.detail[0] ? ": " : "", printable(outcome.detail),
         expected_text(domain->type, right).text);
    note("to shrink the fault: gridpath check %s%s%s %s", shell_word(self->chosen->problem_word),
         options_asking(self->asked, false), options_choosing(tested),
         options_reading(self, cells));
    if (!outcome.has_total)
        exit(EXIT_FINDING);
    *printed = converted_answer(GRIDPATH_OK, outcome.total, domain->type, cells->type);
    return true;
}

/* Runs the named kernels on the grid. If one gives a wrong total, that total replaces
 * `*printed`. */
static void ask_kernels(named_kernels *self, const problem_spec *problem, const grid *cells,
                        expected *printed) {
    bool answered = false;
    FOR_EACH (each, &self->kernels) {
        const task_domain *domain = &each->domain;
        if (domain->goal != problem->goal || is_spare(&each->entry, self->asked, cells->type) ||
            !domain_has(domain, cells) || !ask_kernel(self, each, cells, printed))
            continue;
        answered = true;
        append_once(&self->answered, each->label);
    }
    if (answered)
        return;
    const task_domain judge = judge_domain(problem);
    value_range values = counted_values(&judge, cells);
    fail("no chosen kernel takes a %zux%zu grid of %d..%d with the goal %s: it is outside "
         "their domains, or they declined it",
         cells->rows, cells->cols, values.low, values.high, goal_names[problem->goal]);
}

/* Tells the user that their kernels computed only the total, and that gridpath computed any route,
 * path, table or plot. */
static void say_whose_output(const options *chosen, named_kernels *named) {
    const char *ours[5] = {NULL};
    size_t count = 0;
    if (chosen->asked.problem.route[0])
        ours[count++] = "route";
    if (chosen->given[OPTION_PATH])
        ours[count++] = "path";
    if (chosen->given[OPTION_TABLE])
        ours[count++] = "table";
    if (chosen->plot)
        ours[count++] = "plot";
    APPEND(&named->answered, NULL);
    if (count > 0 && named->kernels.count > 0)
        note("the total is from %s, but the %s %s gridpath's own",
             printable(joined(named->answered.items, ", ")), joined(ours, " and "),
             count > 1 ? "are" : "is");
    free(named->answered.items);
}

/* Returns whether the solver found no path only because the totals overflowed. It solves the grid
 * again with every cell, except the blocked ones, set to 0 or 1. */
static bool overflows(const problem_spec *problem, const grid *cells) {
    if (is_pair(cells)) /* A pair of series has no infinite cell to block a path. */
        return !problem->rules.has_wall && has_path(problem, shape_of(cells));
    grid zeroed = grid_copy(cells, cells->type);
    double open = problem->rules.has_wall && problem->rules.wall == 0;
    for (size_t i = 0; i < cell_count(cells); i++)
        if (isfinite(cell_at(cells, i)) && !is_rules_wall(problem, cell_at(cells, i)))
            set_cell(&zeroed, i, open);
    ruled_task posed = problem_task(problem, problem->goal, &zeroed);
    bool has_one = gridpath_solve(&posed.task, &posed.rules, &(gridpath_answer){0}) == GRIDPATH_OK;
    grid_free(&zeroed);
    return has_one;
}

static void require_plot(const char *path) {
    const char *ending = strrchr(file_name(path), '.');
    if (ending ? strcasecmp(ending, ".svg") != 0 : strcmp(path, "-") == 0)
        fail("--plot writes SVG, so it needs FILE.svg, not \"%s\"", printable(path));
    require_writable(path);
    require_tool("gnuplot", "gnuplot-nox");
}

static const char *plot_case(const char *name, const problem_spec *problem, const grid *cells,
                             const gridpath_answer *best) {
    const char *caption = format(
        "%s%s", cells->band.is_set ? format("band %u, ", cells->band.radius) : "",
        best->length ? format("%s total %s", problem->goal == GRIDPATH_MIN ? "least" : "greatest",
                              total_text(cells->type, total_of(cells->type, best)).text)
                     : "no path");
    return plot_heat_map(format("%s: %s", problem->name, name), caption, problem, cells, best);
}

/* Solves and prints one test case. Unless `picture` is NULL, it receives the SVG plot. */
static void solve_case(FILE *out, const options *chosen, named_kernels *named, const char *name,
                       const grid *cells, const char **picture) {
    const problem_spec *problem = &chosen->asked.problem;
    ruled_task posed = problem_task(problem, problem->goal, cells);
    gridpath_answer best = {0};
    if (chosen->given[OPTION_PATH] || problem->route[0] || picture)
        best = answer_with_room(problem, shape_of(cells));
    gridpath_status status = gridpath_solve(&posed.task, &posed.rules, &best);
    if (status == GRIDPATH_NO_PATH && !problem->no_path[0])
        fail("%s: no path: %s", printable(name),
             overflows(problem, cells)
                 ? format("the total of every open one overflows %s", type_names[cells->type])
                 : why_no_path(problem, shape_of(cells)));
    if (status == GRIDPATH_INVALID && is_real(cells->type))
        fail("%s: %s", printable(name), kind_of(cells)->why_invalid(problem->goal, cells));
    if (status != GRIDPATH_OK && status != GRIDPATH_NO_PATH)
        fail("cannot solve it: %s", gridpath_status_text(status));
    expected printed = {.status = status, .total = total_of(cells->type, &best)};
    if (named->kernels.count)
        ask_kernels(named, problem, cells, &printed);

    fprintf(out, "%s\n",
            printed.status == GRIDPATH_OK ? total_text(cells->type, printed.total).text
                                          : problem->no_path);
    if (status == GRIDPATH_OK && problem->route[0])
        write_route(out, problem, best.path, best.length);
    if (status == GRIDPATH_OK && chosen->given[OPTION_PATH])
        print_path(out, problem, cells, &best);
    /* A built-in problem has no DP table to print if the grid's shape rules out any path. */
    bool has_table = status == GRIDPATH_OK || problem->id == GRIDPATH_CUSTOM ||
                     (cells->band.is_set && gridpath_path_capacity(&posed.task) > 0);
    if (chosen->given[OPTION_TABLE] && has_table)
        print_table(out, problem, cells);
    best.length = status == GRIDPATH_OK ? best.length : 0;
    if (picture)
        *picture = plot_case(name, problem, cells, &best);
    free(best.path);
}

/* Solves and prints one test case with the reference solver, for a problem with no library kernel,
 * such as levenshtein. `usual` describes the inputs and parameters that the reference accepts. */
static void solve_by_reference(FILE *out, named_kernels *named, const task_domain *usual,
                               const char *name, const grid *input) {
    /* If the user chose kernels, compute the expected total with their parameters. */
    task_domain domain = named->kernels.count ? named->kernels.items->domain : *usual;
    domain.type = input->type;
    domain.takes |= GRIDPATH_TAKES_NO_PATH;
    grid cells = *input;
    for (const param *each = domain.params.items; each < domain.params.items + domain.params.count;
         each++)
        if (each->role != PARAM_KNOB)
            set_param(&cells.params, each->key, each->usual);
    expected printed = ask_oracle(our_oracle(), &domain, &cells);
    if (printed.status != GRIDPATH_OK)
        fail("%s: no path: %s", printable(name), why_no_path(&domain.problem, shape_of(&cells)));
    if (named->kernels.count)
        ask_kernels(named, &named->asked->problem, &cells, &printed);
    fprintf(out, "%s\n", total_text(cells.type, printed.total).text);
    if (named->chosen->given[OPTION_PATH]) {
        const gridpath_answer best = oracle_path(our_oracle(), &domain, &cells);
        kind_of(&cells)->write_path(out, &cells, &best);
        free(best.path);
    }
}

/* Two series with more frames than this in total are solved in float64, unless --type is given,
 * since float32 sums would be off by whole percents. The Python package has the same limit. */
enum { MOST_FLOAT32_FRAMES = 32768 };

/* Returns the cell type in which to solve the two series of --pair, and prints what was read. */
static gridpath_cell_type announce_pair(const question *asked, const grid *pair) {
    bool is_long = pair->rows + pair->cols > MOST_FLOAT32_FRAMES;
    gridpath_cell_type type = is_long && !asked->has_type ? GRIDPATH_F64 : pair->type;
    note("read %zu frame%s of x and %zu of y, with %zu value%s in each frame, as %s", pair->rows,
         plural(pair->rows), pair->cols, pair->frames.dims, plural(pair->frames.dims),
         type_names[type]);
    return type;
}

static exit_status run(options *chosen) {
    const question *asked = resolve_question(chosen, first_argument(chosen), NEEDS_PROBLEM);
    if (!is_stated(&asked->problem))
        fail("%s has no \"moves\", so only your own --reference can solve it",
             printable(chosen->problem_word));
    if (chosen->grids.input && chosen->arguments.count > 1)
        fail("--pair takes exactly two files, and \"%s\" is a third",
             printable(chosen->arguments.items[1]));
    const gridpath_kernel *shipped = shipped_reference(asked->problem.id);
    const bool is_whole = shipped && !is_real(shipped->type);
    if (asked->pairs.is_set && asked->has_type && is_real(asked->type) == is_whole)
        fail(is_whole ? "--type of sequences is u8 or i32"
                      : "--type of a pair is f32 or f64, since its distances are real");
    if (shipped && (chosen->given[OPTION_TABLE] || chosen->plot))
        fail("%s has no grid of cells, so it takes no --table or --plot", asked->problem.name);
    const char *path = chosen->grids.input           ? chosen->grids.input
                       : chosen->arguments.count > 1 ? chosen->arguments.items[1]
                                                     : "-";
    named_kernels named = {
        .asked = asked, .path = strcmp(path, "-") != 0 ? path : NULL, .chosen = chosen};
    if (chosen->given[OPTION_LOAD] || chosen->given[OPTION_KERNEL]) {
        named.kernels = choose_kernels(&chosen->kernels, chosen->given[OPTION_KERNEL], asked);
        named.subjects = keep_until_exit(allocate(named.kernels.count, sizeof *named.subjects));
        for (size_t i = 0; i < named.kernels.count; i++)
            named.subjects[i] = kernel_subject(asked, &named.kernels.items[i], HOST_WORKER);
    }

    kernel reference = shipped ? shipped_kernel(asked) : (kernel){0};
    reference.domain.symbols.alphabet[0] = '\0'; /* the reference accepts any letters */
    const kernel_list readers =
        named.kernels.count ? named.kernels : (kernel_list){&reference, shipped != NULL};
    require_known_params(&readers, asked);

    if (chosen->plot)
        require_plot(chosen->plot);
    const char *picture = NULL;
    grid_file file =
        input_open(path, &asked->problem, reading_for(&readers, chosen->grids.reading));
    FILE *out = begin_deferred_output();
    const char *shown_name = printable(file.name);
    size_t case_index = 0;
    for (const grid *cells = input_next(&file); cells; cells = input_next(&file)) {
        require_symbols(shown_name, &asked->problem, case_index++, cells);
        if (shipped) {
            solve_by_reference(out, &named, &reference.domain, file.name, cells);
            continue;
        }
        bool is_joined = chosen->given[OPTION_PAIR];
        grid pair = is_joined ? grid_copy(cells, announce_pair(asked, cells)) : (grid){0};
        solve_case(out, chosen, &named, file.name, is_joined ? &pair : cells,
                   chosen->plot && !picture ? &picture : NULL);
        grid_free(&pair);
    }
    finish_deferred_output();
    say_whose_output(chosen, &named);
    if (picture && case_index > 1)
        note("%s has %zu cases, and the plot shows the first", shown_name, case_index);
    if (picture)
        write_file(chosen->plot, picture);
    return named.wrong ? EXIT_FINDING : EXIT_PASSED;
}

const command solve_command = {
    .name = "solve",
    .arguments = "PROBLEM [FILE] [OPTION]...",
    .summary = "print the best total of each grid in a file",
    .details = "With no FILE, the grids are read from standard input.",
    .example = "maze grid.txt --path\nseam energy.csv --min --plot seam.svg\ndtw --pair x.csv "
               "y.csv --band 10\nlevenshtein --pair a.fa b.fa --path",
    .accepts = ACCEPTS({.id = OPTION_MIN}, {.id = OPTION_BAND}, {.id = OPTION_TYPE},
                       READING_OPTIONS, PAIR_OPTIONS, {.id = OPTION_PAIR}, {.id = OPTION_PARAM},
                       {.id = OPTION_PATH,
                        .help = "Also print a best path, and draw it if the grid is small. For "
                                "sequences, print its CIGAR and where it starts."},
                       {.id = OPTION_TABLE}, {.id = OPTION_PLOT}, KERNEL_OPTIONS,
                       {.id = OPTION_TIME_LIMIT}),
    .max_arguments = 2,
    .run = run,
};
