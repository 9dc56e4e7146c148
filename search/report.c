/* Prints a failing input with its right and wrong answers, and builds the command to replay it. */
#include "report.h"

#include "harness/programs/program.h"
#include "harness/subjects/user_oracles.h"
#include "inputs/domains/batch.h"
#include "inputs/formats/drawing.h"
#include "support/text.h"
#include "support/tools.h"

#include <errno.h>
#include <stdlib.h>

enum { MAX_SHOWN_CALLS = 4 };

static void print_layout(const kernel_entry *entry, grid_layout layout, size_t cols) {
    /* For a Python kernel, `layout.gap` is an index into `orders`. Its cells are always copied into
     * a new array, so the stride and offset printed below apply only to C. */
    static const char *const orders[] = {"", ", in Fortran order", ", with reversed strides",
                                         ", with gaps between its cells"};
    if (entry->form == GRID_AS_ANY_ARRAY)
        fputs(orders[smaller(layout.gap, COUNT_OF(orders) - 1)], stdout);
    if (entry->form != GRID_IN_C)
        return;
    if (layout.gap)
        printf(", stride %zu with %d between the rows", cols + layout.gap, layout.filler);
    if (layout.offset)
        printf(", %u cell%s from a page boundary", layout.offset, plural(layout.offset));
}

static bool shows_table(const finding *self, size_t which) {
    const fault kind = self->outcome.kind;
    const grid *cells = &self->input.items[which].cells;
    return (kind == FAULT_WRONG_TOTAL || kind == FAULT_WRONG_PATH || kind == FAULT_WA) &&
           which == self->outcome.call && cell_count(cells) > 1 &&
           is_drawable(&self->domain.problem, cells);
}

static void print_batch(const task_domain *domain, const call *input) {
    const batch_layout batch = input->layout.batch;
    trial items = batch_items(domain, &input->cells, batch);
    const shape padded = padded_shape(domain, &items, batch);
    const char *sizes = "";
    FOR_EACH (each, &items)
        sizes = format("%s, %zux%zu", sizes, each->cells.rows, each->cells.cols);
    print_wrapped(
        "  ",
        format("it is item %u, counting from 0, of a batch with the size%s%s, padded to %zux%zu",
               batch.place, plural(items.count), sizes + 1, padded.rows, padded.cols));
    trial_free(&items);
}

static void print_call(const finding *self, size_t which) {
    const grid *cells = &self->input.items[which].cells;
    gridpath_answer best = oracle_path(self->oracle, &self->domain, cells);
    expected right = ask_oracle(self->oracle, &self->domain, cells);

    fputs("  ", stdout);
    if (self->input.count > 1)
        printf("%s %zu: ", self->of_program ? "case" : "call", which + 1);
    print_heading(stdout, &self->domain, cells);
    if (self->entry)
        print_layout(self->entry, self->input.items[which].layout, cells->cols);
    if (is_answered(right)) {
        printf(", %s%s", right.status == GRIDPATH_OK ? "right total " : "",
               expected_text(cells->type, right).text);
        if (right.allowed.total > 0)
            printf(" ± %.2g", right.allowed.total);
    } else if (!self->of_program || !*self->right_output) {
        fputs(", which is past the reference's reach", stdout);
    }
    if (which == self->outcome.call && self->outcome.has_total)
        printf(self->outcome.has_path_worth && self->outcome.kind == FAULT_WRONG_PATH
                   ? ", but its path is worth %s"
                   : ", but it gave %s",
               total_text(self->domain.type, self->outcome.total).text);
    putchar('\n');

    if (self->domain.is_batched)
        print_batch(&self->domain, &self->input.items[which]);
    void *totals =
        shows_table(self, which) ? oracle_table(self->oracle, &self->domain, cells) : NULL;
    const verdict *outcome = &self->outcome;
    const number_text right_text = expected_text(cells->type, right),
                      worth = total_text(self->domain.type, outcome->total);
    drawing how = {"    ", best.path, best.length, totals, .right_total = right_text.text};
    if (which == outcome->call) {
        how.given = outcome->path;
        how.given_length = outcome->path_length;
        how.given_known = smaller(outcome->path_length, MOST_KEPT_POSITIONS);
        how.given_worth = outcome->has_path_worth ? worth.text : NULL;
    }
    kind_of(cells)->draw(stdout, &self->domain, cells, how);
    free(totals);
    free(best.path);
}

static void print_stream(const char *heading, const char *text) {
    if (!*text)
        return;
    printf("  %s:\n", heading);
    put_indented(stdout, text);
}

static const char *right_output_of(const finding *self) {
    const trial *input = &self->input;
    if (!self->of_program) {
        const grid *last = &input->items[input->count - 1].cells;
        expected right = ask_oracle(self->oracle, &self->domain, last);
        return is_answered(right) ? format("%s\n", expected_text(last->type, right).text) : "";
    }
    expected_output right = ask_for_output(self->oracle, &self->domain, input,
                                           trial_as_file(&self->domain.problem, input, NULL));
    return format("%s", right.text ? right.text : "");
}

void print_finding(finding *self) {
    self->right_output = right_output_of(self);
    bool shows_right_output = self->of_program && self->oracle->name;
    end_progress();
    const char *solving =
        self->of_program
            ? format("%s %s", self->domain.problem.name,
                     shows_right_output ? "by its reference" : goal_names[self->domain.goal])
            : combination_name(&self->domain);
    printf("%s %s (%s): %s\n", coloured(RED, "FAIL"), printable(self->tested), solving,
           verdict_name(&self->outcome));
    failure_rate rate = self->outcome.rate;
    if (rate.runs)
        printf("  it comes and goes: this input failed in %zu of %zu runs\n", rate.failures,
               rate.runs);
    if (self->remark)
        printf("  %s\n", self->remark);
    if (self->outcome.detail[0])
        printf("  %s\n", printable(self->outcome.detail));
    if (self->place)
        printf("  at %s\n", self->place);
    size_t count = self->input.count;
    if (count > MAX_SHOWN_CALLS) {
        printf("  %zu grids in all, of which:\n", count);
        print_call(self, self->outcome.call);
    }
    for (size_t i = 0; count <= MAX_SHOWN_CALLS && i < count; i++)
        print_call(self, i);
    if (shows_right_output)
        print_stream("the reference's output", format("%.511s", self->right_output));
    print_stream("its output", self->outcome.output);
    print_stream("its errors", self->outcome.errors);
    string_list hints = hints_for(self);
    FOR_EACH (hint, &hints)
        print_wrapped("  ", format("hint: %s", *hint));
    free(hints.items);
    fflush(stdout);
}

static const char *unless_default(const char *option, double value, double usual) {
    return value == usual ? "" : format(" --%s %g", option, value);
}

const char *options_asking(const question *asked, bool of_program) {
    const char *reference = asked->oracle->name, *params = "";
    FOR_EACH (each, &asked->params)
        if (each->values.count == 1)
            params = format("%s --param %s=%.17g", params, each->name, each->values.items[0]);
    return format(
        "%s%s%s%s%s%s%s%s", band_option(asked), params,
        asked->checker ? format(" --checker %s", shell_word(asked->checker)) : "",
        asked->allows_leaks ? " --allow-leaks" : "",
        reference ? format(" --reference %s", shell_word(reference)) : "",
        unless_default("tolerance", asked->tolerance, 0),
        of_program ? unless_default("time-limit", asked->program_seconds, DEFAULT_PROGRAM_SECONDS)
                   : unless_default("time-limit", asked->kernel_seconds, DEFAULT_KERNEL_SECONDS),
        unless_default("memory-limit", asked->program_mib, DEFAULT_PROGRAM_MIB));
}

const char *command_for(const kernel *tested, const oracle *judge) {
    const char *const *for_c = ARGV("CC", "CXX", "CFLAGS", "CXXFLAGS", "LDFLAGS", "LDLIBS", "CPATH",
                                    "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "GRIDPATH_WORKER"),
                      *const *for_python = ARGV("PYTHON", "PYTHONPATH", "JAX_ENABLE_X64",
                                                "NUMBA_NUM_THREADS", "NUMBA_THREADING_LAYER");
    kernel reference = *tested;
    oracle_kernel(judge, &tested->domain, &reference);
    string_list names = {0};
    if (is_python(tested->file) || is_python(reference.file))
        append_all(&names, for_python);
    if (!is_python(tested->file) || !is_python(reference.file))
        append_all(&names, for_c);
    APPEND(&names, "OMP_NUM_THREADS");
    const char *settings = "";
    FOR_EACH (name, &names) {
        const char *value = getenv(*name);
        if (value && *value)
            settings = format("%s%s=%s ", settings, *name, shell_word(value));
    }
    free(names.items);
    return format("%s%s", settings, shell_word(program_invocation_name));
}

const char *save_and_say(const finding *self, const char *folder) {
    const char *stem = save_finding(self, folder);
    printf("  saved: %s.in, .out%s\n", printable(stem),
           has_log(self) ? ", .json and .log" : " and .json");
    return format("%s.in", stem);
}
