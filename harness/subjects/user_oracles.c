/* Gets the expected answers from the user's --reference, a kernel or a program, by running it in a
 * child process. */
#include "user_oracles.h"

#include "catalog.h"
#include "subject.h"
#include "support/files.h"
#include "support/text.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

/* The total time that a reference may use, as a multiple of its time limit for one call. */
#define BUDGET_LIMITS 7.5

/* With this exit status a program declines an input, as a skipped test does in Automake. */
enum { EXIT_DECLINES = 77 };

/* An oracle (source of right answers) backed by the user's reference. Its functions get a pointer
 * to `base`, and cast it to this struct. */
typedef struct {
    oracle base;
    /* For a kernel. */
    LIST_OF(kernel_entry) entries;
    runner process;
    /* For a program. */
    program command;
    char *last_output;
} user_oracle;

static user_oracle *new_oracle(const char *name, double time_limit) {
    user_oracle *self = keep_until_exit(allocate(1, sizeof *self));
    self->base.name = name;
    self->base.effort = (budget){.seconds = BUDGET_LIMITS * time_limit, .time_limit = time_limit};
    return self;
}

static oracle_reply blame(oracle *self, const char *what, shape size, const char *errors) {
    const char *advice =
        !self->answered ? ""
        : self->output
            ? "; if it is only for smaller grids, give --max-side, or let it exit with 77"
            : "; if it is only for smaller grids, give it a max_side";
    text_builder text;
    put_indented(begin_text(&text), errors);
    self->fault = format(
        "the reference, %s, is at fault, and not the code under test: on a %zux%zu grid, %s%s%s%s",
        printable(self->name), size.rows, size.cols, printable(what), advice, *errors ? "\n" : "",
        end_text(&text));
    return ORACLE_AT_FAULT;
}

/* Whether the reference overflowed its stack on a large grid. That means the grid is too large for
 * its recursion, not that the reference is broken. */
static bool ran_out_of_stack(oracle *self, shape size, bool crashed, const char *errors) {
    enum { DEEP = 200 };
    bool ran_out = size.rows + size.cols > DEEP && (crashed || strstr(errors, "RecursionError") ||
                                                    strstr(errors, "StackOverflowError"));
    self->ran_out_of_stack |= ran_out;
    return ran_out;
}

static task_domain kernel_reach(const oracle *self, const task_domain *domain) {
    kernel entry;
    task_domain part = *domain;
    if (oracle_kernel(self, domain, &entry)) {
        part.values = clamp_range(entry.domain.values, domain->values);
        /* A float holds integers exactly only up to 2^24. */
        if (entry.domain.type == GRIDPATH_F32 && !is_real(domain->type))
            part.values = clamp_range((value_range){-(1 << 24), 1 << 24}, part.values);
        part.rows.least = clamp_count(entry.domain.rows.least, part.rows);
        part.cols.least = clamp_count(entry.domain.cols.least, part.cols);
        if (entry.domain.symbols.alphabet[0])
            part.symbols = entry.domain.symbols;
        part.equal_sides |= entry.domain.equal_sides;
        part.rows.most = larger(part.rows.least, smaller(part.rows.most, entry.domain.rows.most));
        part.cols.most = larger(part.cols.least, smaller(part.cols.most, entry.domain.cols.most));
    }
    return part;
}

static expected ask_kernel(oracle *base, const task_domain *domain, const grid *cells) {
    user_oracle *self = (user_oracle *)base;
    shape size = shape_of(cells);
    kernel entry;
    if (!oracle_kernel(base, domain, &entry) || !takes_unchanged(&entry.domain, cells))
        return (expected){.reply = ORACLE_OUT_OF_REACH};
    verdict outcome = {0};
    reply result = {0};
    runner_place(&self->process, &entry, &(call){.cells = *cells});
    bool returned = runner_request(&self->process, &entry, (request){.kind = CALL_BEST}, &result,
                                   NULL, &outcome);
    require_verdict(outcome.kind, "the reference");
    const answer *given = &result.given;
    bool declined = returned && is_declining(given->status);
    /* If the reference declines a grid far larger than any it has answered, assume that the grid is
     * too large rather than invalid. */
    bool gave_up =
        is_timeout(outcome.kind) || (declined && area(size) > larger(4 * base->most_cells, 100)) ||
        (!returned &&
         ran_out_of_stack(base, size, outcome.kind == FAULT_STACK_OVERFLOW, outcome.detail));
    if (gave_up || !declined)
        record_call(&base->effort, size, gave_up ? INFINITY : outcome.seconds);
    if (gave_up || (!returned && outcome.kind == NO_FAULT))
        return (expected){.reply = ORACLE_OUT_OF_REACH};

    bool has_no_total =
        given->status == GRIDPATH_INVALID ||
        (given->status == GRIDPATH_OK && given->total.whole == unset_total(entry.domain.goal));
    const char *what = !returned ? format("%s: %s", fault_name(outcome.kind), outcome.detail)
                       : given->side_effect != NO_FAULT ? given->detail
                       : has_no_total                   ? "it gave no total"
                                                        : NULL;
    return what ? (expected){.reply = blame(base, what, size, outcome.errors)}
                : converted_answer(given->status, given->total, entry.domain.type, cells->type);
}

static reference_traits describe_entry(const oracle *self, const task_domain *domain) {
    kernel entry;
    return oracle_kernel(self, domain, &entry)
               ? (reference_traits){entry.entry.params, entry.entry.scores_paths}
               : (reference_traits){0};
}

static path_score score_by_kernel(oracle *base, const task_domain *domain, const grid *cells,
                                  const gridpath_position *path, size_t length) {
    user_oracle *self = (user_oracle *)base;
    kernel entry;
    verdict outcome = {0};
    reply result = {0};
    if (!oracle_kernel(base, domain, &entry))
        return (path_score){0};
    runner_place(&self->process, &entry, &(call){.cells = *cells});
    runner_request(&self->process, &entry, (request){.kind = SCORE_PATH, .path_length = length},
                   &result, (gridpath_position *)path, &outcome);
    require_verdict(outcome.kind, "the reference");
    if (outcome.kind != NO_FAULT) {
        blame(base,
              format("its score_path failed: %s: %s", fault_name(outcome.kind), outcome.detail),
              shape_of(cells), outcome.errors);
        fail("%s", base->fault);
    }
    path_score score = result.given.score;
    score.worth = converted_total(score.worth, entry.domain.type, cells->type);
    return score;
}

static gridpath_answer path_by_kernel(oracle *base, const task_domain *domain, const grid *cells) {
    user_oracle *self = (user_oracle *)base;
    kernel entry;
    if (!oracle_kernel(base, domain, &entry) || !entry.entry.gives_path ||
        !takes_unchanged(&entry.domain, cells) || !can_afford(&base->effort, shape_of(cells)))
        return (gridpath_answer){0};
    gridpath_answer best = answer_with_room(&entry.domain.problem, shape_of(cells));
    reply result = {0};
    runner_place(&self->process, &entry, &(call){.cells = *cells});
    if (runner_request(&self->process, &entry, (request){.kind = CALL_PATH}, &result, best.path,
                       &(verdict){0}) &&
        result.given.status == GRIDPATH_OK)
        best.length = result.path_sent;
    return best;
}

oracle *kernel_oracle(const char *argument, double time_limit) {
    user_oracle *self = new_oracle(argument, time_limit);
    self->base.answer = ask_kernel;
    self->base.reach = kernel_reach;
    self->base.entry = describe_entry;
    self->base.score = score_by_kernel;
    self->base.path = path_by_kernel;
    kernel_list loaded = load_argument(argument, our_oracle());
    FOR_EACH (each, &loaded)
        APPEND(&self->entries, each->entry);
    self->process = new_runner(HOST_WORKER, loaded.items->file, time_limit);
    return &self->base;
}

bool oracle_kernel(const oracle *self, const task_domain *tested, kernel *entry) {
    if (self->answer != ask_kernel)
        return false;
    const user_oracle *own = (const user_oracle *)self;
    size_t chosen = 0;
    binding bound = bind_reference(own->entries.items, own->entries.count, tested, &chosen);
    const kernel_entry *found = &own->entries.items[chosen];
    if (bound.refusal == GIVES_NO_TOTAL)
        fail("the reference, %s, gives only a path, and must give a total", printable(self->name));
    if (bound.refusal == SEVERAL_FIT)
        fail("the reference, %s, has several entries for %s; choose one, as in FILE:%s",
             printable(self->name), combination_name(tested), printable(found->name));
    if (bound.refusal == TAKES_NO_BAND)
        fail("the reference, %s, takes no band, but the kernel under test does; give it %s",
             printable(self->name), band_declaration(found));
    if (bound.refusal != BOUND)
        fail("the reference, %s, has no entry for %s", printable(self->name),
             combination_name(tested));
    *entry = (kernel){own->process.host.file, *found, bound.domain, found->name};
    return true;
}

bool is_oracle(const oracle *self, const kernel *candidate) {
    const user_oracle *own = (const user_oracle *)self;
    if (self->answer != ask_kernel || is_builtin(own->process.host.file))
        return false;
    FOR_EACH (each, &own->entries)
        if (strcmp(each->name, candidate->entry.name) == 0)
            return strcmp(absolute_path(own->process.host.file->path),
                          absolute_path(candidate->file->path)) == 0;
    return false;
}

static expected_output ask_program(oracle *base, const task_domain *domain, const trial *input,
                                   const char *path) {
    (void)domain;
    user_oracle *self = (user_oracle *)base;
    program_run run;
    run_program(&self->command, path, &run);
    free(self->last_output);
    self->last_output = run.output;
    shape size = largest_shape(input);
    int status = run.ending.status;
    char errors[OUTLINE_SIZE];
    outline_excerpt(&run.errors, errors);
    require_verdict(run.ending.time == TOO_BUSY_TO_TELL ? TOO_BUSY : NO_FAULT, "the reference");
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_DECLINES)
        return (expected_output){.reply = ORACLE_DECLINED};
    /* The shell reports its command's signal as an exit status above 128. */
    bool has_segfault =
        (WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128) == SIGSEGV;
    bool gave_up =
        run.ending.time != WITHIN_LIMIT || run.ending.out_of_memory ||
        (status != 0 &&
         ran_out_of_stack(base, size, has_segfault && larger(size.rows, size.cols) > 1000, errors));
    record_call(&base->effort, size, gave_up ? INFINITY : run.ending.own_seconds);
    if (gave_up || poll_interrupt())
        return (expected_output){.reply = ORACLE_OUT_OF_REACH};

    const char *what = run.flooded ? "it printed without end"
                       : run.ending.status != 0
                           ? format("it ended with %s", ending_text(run.ending.status).text)
                       : !run.output[strspn(run.output, " \t\r\n")] ? "it printed nothing"
                                                                    : NULL;
    return what ? (expected_output){.reply = blame(base, what, size, errors)}
                : (expected_output){.text = run.output};
}

oracle *program_oracle(const char *command, double time_limit) {
    /* A tight --time-limit is meant for the program under test, so give the reference at least the
     * default. */
    time_limit = fmax(time_limit, DEFAULT_PROGRAM_SECONDS);
    user_oracle *self = new_oracle(command, time_limit);
    self->base.output = ask_program;
    self->command = shell_program(command, time_limit);
    return &self->base;
}

void conclude_oracle(oracle *self) {
    if (self->skipped && !self->answered && !poll_interrupt())
        fail("the reference, %s, answered nothing: all %s inputs were outside its limits, declined "
             "by it, or too slow for it",
             printable(self->name), grouped(self->skipped));
    if (self->skipped)
        note("skipped %s input%s that the reference declined or could not reach%s",
             grouped(self->skipped), plural(self->skipped),
             !self->ran_out_of_stack ? ""
             : self->output          ? "; its recursion ran out of stack, which --max-side avoids"
                                     : "; its recursion ran out of stack, which a max_side avoids");
}
