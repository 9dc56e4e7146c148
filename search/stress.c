/* Runs a program, such as a solution for an online judge, on many inputs and checks its output. A
 * failing input is shrunk and saved, and is then called a finding. */
#include "stress.h"

#include "coverage_text.h"
#include "harness/programs/checker.h"
#include "harness/subjects/user_oracles.h"
#include "inputs/formats/cases.h"
#include "plans.h"
#include "report.h"
#include "search/shrinker/shrink.h"
#include "support/files.h"
#include "support/stopwatch.h"
#include "support/text.h"
#include "support/tools.h"
#include "verdict_file.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const stress_options *options;
    rng random;
    program tested;  /* a copy of options->tested that refers to the budget below */
    budget unjudged; /* the time allowed for inputs that have no expected answer */
    coverage met;
    size_t inputs, failures, disputed_answers;
    double slowest, peak_mib;
    shape slowest_shape;
    size_t slowest_cases;
} stress_run;

stress_options stress_options_for(const question *asked, const char *const *argv) {
    return (stress_options){
        .asked = asked,
        .tested = {argv, asked->program_seconds, asked->program_mib, asked->checker, NULL},
        .domain = judge_domain(&asked->problem)};
}

static const char *command_line(const program *tested) {
    const char *line = shell_word(tested->argv[0]);
    for (const char *const *word = tested->argv + 1; *word; word++)
        line = format("%s %s", line, shell_word(*word));
    return line;
}

static const char *replay_command(const stress_options *options) {
    const problem_spec *problem = &options->domain.problem;
    /* Put the problem's name in the command only if it is built in. A problem from a file needs no
     * argument, because the saved failure includes a copy of that file. */
    return format("%s stress%s%s%s", shell_word(program_invocation_name),
                  problem->is_from_file ? "" : " ", problem->is_from_file ? "" : problem->name,
                  options_asking(options->asked, true));
}

/* Returns a short name for the program: the script or class if an interpreter runs it, as in
 * `python3 a.py`, and otherwise the command's file name. */
static const char *program_name(const program *tested) {
    const char *const *words = tested->argv;
    if (words[1] && words[2] && strcmp(words[1], "-c") == 0 && ends_with(words[0], "sh")) {
        string_list split = {0};
        char *rest = keep_until_exit(strdup(words[2]));
        for (char *word = strtok(rest, " '\""); word; word = strtok(NULL, " '\""))
            APPEND(&split, word);
        APPEND(&split, NULL);
        words = *split.items ? split.items : words;
        keep_until_exit(split.items);
    }
    for (size_t i = 1; !strchr(words[0], '/') && words[i]; i++)
        if ((file_exists(words[i]) && !is_folder(words[i])) ||
            (strcmp(words[0], "java") == 0 && !words[i + 1]))
            return file_name(words[i]);
    return file_name(words[0]);
}

/* Returns whether a program that crashed on space-separated cells passes with commas. */
static bool wants_commas(const stress_options *options, const trial *input,
                         const verdict *outcome) {
    problem_spec problem = options->domain.problem;
    if (outcome->kind != FAULT_RE || outcome->rate.runs || problem.has_commas ||
        problem.cells == CELLS_PACKED)
        return false;
    problem.has_commas = true;
    program_run run;
    run_program(&options->tested, trial_as_file(&problem, input, NULL), &run);
    verdict with_commas = {0};
    expected_output right = ask_for_output(options->asked->oracle, &options->domain, input,
                                           trial_as_file(&options->domain.problem, input, NULL));
    if (right.text)
        judge_output(run.output, run.output_length, &right, &options->domain, input, &with_commas);
    free(run.output);
    return right.text && run.ending.status == 0 && with_commas.kind == NO_FAULT;
}

static finding announce(const stress_options *options, trial input, verdict outcome,
                        const char *remark) {
    finding found = {.tested = command_line(&options->tested),
                     .short_name = program_name(&options->tested),
                     .remark = remark,
                     .of_program = true,
                     .has_checker = options->tested.checker,
                     .wants_commas = wants_commas(options, &input, &outcome),
                     .domain = options->domain,
                     .oracle = options->asked->oracle,
                     .input = input,
                     .outcome = outcome};
    print_finding(&found);
    return found;
}

void report_program_failure(const stress_options *options, const trial *input, verdict outcome,
                            const char *remark) {
    subject tested = program_subject(options->asked, &options->tested, &options->domain);
    trial smallest = {0};
    FOR_EACH (each, input)
        append_copy(&smallest, each, options->domain.type);
    shrink(&tested, &smallest, &outcome);
    finding found = announce(options, smallest, outcome, remark);
    found.log = outcome.errors;
    const char *saved = save_and_say(&found, options->out);
    record_finding(found.tested, saved);
    printf("  replay: %s --input %s -- %s\n\n", replay_command(options), shell_word(saved),
           found.tested);
    fflush(stdout);
    trial_free(&smallest);
}

/* Runs the program on one input, and updates the counts. When replaying a finding, `saved` is its
 * recorded verdict; otherwise `saved` is all zeros. */
static verdict run_input(stress_run *self, const task_domain *domain, const trial *input,
                         const char *text, const verdict *saved) {
    assert(input->count > 0);
    subject tested = program_subject(self->options->asked, &self->tested, domain);
    tested.input_text = text;
    verdict outcome = replay_trial(&tested, input, saved);
    require_verdict(outcome.kind, tested.label);
    self->inputs += !outcome.declined && (!outcome.is_unjudged || outcome.kind != NO_FAULT);
    if (outcome.kind == NO_FAULT)
        count_input(&self->met, domain, input, &outcome);
    self->failures += outcome.kind != NO_FAULT;
    self->peak_mib = fmax(outcome.peak_mib, self->peak_mib);
    if (outcome.seconds > self->slowest && !outcome.declined) {
        self->slowest = outcome.seconds;
        self->slowest_shape = shape_of(&input->items[0].cells);
        self->slowest_cases = input->count;
    }
    progress("stressing: %zu inputs", self->inputs);
    return outcome;
}

static bool test_input(void *context, const trial *input, const char *sample_text) {
    stress_run *self = context;
    verdict outcome = run_input(self, &self->options->domain, input, sample_text, &(verdict){0});
    if (outcome.kind != NO_FAULT)
        report_program_failure(
            self->options, input, outcome,
            sample_text
                ? "it fails the problem's own sample; this is the smallest input that fails alike"
                : NULL);
    return !self->failures && !poll_interrupt();
}

static void search(stress_run *self) {
    const task_domain *domain = &self->options->domain;
    double deadline = work_seconds_now() + self->options->seconds;
    bool goes_on =
        send_fixed_inputs(domain, self->options->asked->oracle, &self->random, test_input, self);
    while (goes_on && work_seconds_now() < deadline)
        goes_on = send_random_input(domain, self->options->asked->oracle, &self->random, test_input,
                                    self);
}

/* If the input file NAME.in has an answer file beside it, NAME.out or NAME.ans, compares that with
 * the reference's output, and reports any difference. */
static void check_answer_files(stress_run *self, const char *path, const task_domain *domain,
                               const trial *input) {
    const char *dot = strrchr(file_name(path), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    for (const char *const *ending = ARGV("out", "ans"); *ending; ending++) {
        const char *answers = format("%.*s.%s", stem, path, *ending);
        if (!file_exists(answers) || access(answers, X_OK) == 0) /* skip executables: a.out */
            continue;
        const char *text = without_byte_order_mark(read_file(answers));
        verdict outcome = {0};
        const char *sent = trial_as_file(&domain->problem, input, NULL);
        expected_output right = ask_for_output(self->options->asked->oracle, domain, input, sent);
        if (right.text)
            judge_printed(&self->tested, sent, text, strlen(text), &right, domain, input, &outcome);
        if (outcome.kind == NO_FAULT)
            continue;
        self->disputed_answers++;
        printf("%s disagrees with the reference: %s\n\n", printable(answers),
               printable(outcome.detail));
    }
}

static void replay_input(stress_run *self, const char *path, const finding *saved,
                         const char *text) {
    stress_options options = *self->options;
    options.domain = options.asked->has_problem ? options.domain : saved->domain;
    options.domain.goal = saved->domain.goal;
    /* A kernel's finding may hold several calls. Send them all only if the problem's input format
     * allows several test cases, and otherwise only the last. */
    trial whole = saved->input, last = {whole.items + whole.count - 1, 1};
    trial input = options.domain.problem.cases != CASES_ONE ? whole : last;
    FOR_EACH (each, &input)
        if (lacks_path(&options.domain, &each->cells))
            fail("%s: no path, and the problem has no \"no_path\" answer for that",
                 printable(path));
    check_answer_files(self, path, &options.domain, saved->of_program ? &input : &last);

    verdict outcome = run_input(self, &options.domain, &input, text, &saved->outcome);
    if (outcome.kind != NO_FAULT) {
        record_finding(announce(&options, input, outcome, NULL).tested, path);
        printf("  from: %s\n\n", printable(path));
    }
}

static bool has_asked_band(const question *asked, const task_domain *domain, const grid *cells) {
    return asked->band.is_set ? same_band(asked->band, cells->band)
                              : domain_has_band(domain, cells->band);
}

static void replay(stress_run *self, const char *path) {
    const task_domain *domain = &self->options->domain;
    finding saved = {.domain = *domain, .of_program = true};
    const char *text = NULL;
    bool is_finding = load_finding(&saved, path);
    if (!is_finding && !self->options->asked->has_problem)
        fail("%s has no finding's .json beside it to name its problem; write `stress PROBLEM "
             "--input ...`",
             printable(path));
    if (!is_finding)
        text = read_program_input(&saved.input, path, &domain->problem, self->options->reading);
    else if (saved.of_program && !self->options->asked->has_problem)
        text = read_file(path);
    domain = self->options->asked->has_problem ? domain : &saved.domain;
    if (!same_problem(&saved.domain.problem, &domain->problem))
        note("%s: skipped, since it is a %s input", path, saved.domain.problem.name);
    else if (!has_asked_band(self->options->asked, domain,
                             &saved.input.items[saved.input.count - 1].cells))
        note("%s: skipped, since it has another band; see --band", path);
    else if (!saved.of_program &&
             (is_real(saved.domain.type) || saved.domain.goal != domain->goal ||
              !domain_has_trial(domain, &saved.input)))
        note("%s: skipped, since this kernel's finding is outside the program's goal or limits; "
             "see --min, --values and --max-side",
             path);
    else
        replay_input(self, path, &saved, text);
    trial_free(&saved.input);
}

static void require_proof(const stress_run *self) {
    if (has_judged_too_few(&self->met, self->options->asked->oracle))
        fail("only %zu input%s could be judged, and the reference skipped more, so this is no "
             "pass; lower --max-side, or raise --time or --time-limit",
             self->met.passed, plural(self->met.passed));
    if (has_one_answer(&self->met, &self->options->domain))
        fail("every answer was the same, so this is no pass; see that the reference reads its "
             "input, and that --values, or the problem's \"values\", let the cells matter");
}

exit_status stress(const stress_options *options) {
    stress_run self = {.options = options,
                       .random = {options->asked->seed},
                       .tested = options->tested,
                       .unjudged = unjudged_budget(options->tested.time_limit)};
    self.tested.unjudged = &self.unjudged;
    const char *name = command_line(&options->tested);
    record_verdict(name, UNDECIDED, 0, NULL);
    string_list paths = options->input ? replay_paths(options->input) : (string_list){0};
    for (size_t i = 0; i < paths.count && !poll_interrupt(); i++)
        replay(&self, paths.items[i]);
    free(paths.items);
    if (!options->input)
        search(&self);
    end_progress();
    free(self.unjudged.calls.items);
    record_verdict(name, self.failures ? FAILED : UNDECIDED, self.inputs, NULL);
    if (!self.failures || options->asked->oracle->answered)
        conclude_oracle(options->asked->oracle);

    const char *inputs = format("%s input%s", grouped(self.inputs), plural(self.inputs));
    if (self.failures) {
        printf("%s in %s\n",
               coloured(RED, format("%zu failure%s", self.failures, plural(self.failures))),
               inputs);
        return EXIT_FINDING;
    }
    if (poll_interrupt() || !self.inputs)
        fail("%s after %s",
             poll_interrupt() ? "interrupted, with no failure" : "nothing was checked", inputs);
    if (self.disputed_answers)
        fail("the program agrees with the reference, but %zu answer file%s not; is this the right "
             "problem and goal?",
             self.disputed_answers, self.disputed_answers == 1 ? " does" : "s do");
    require_checker_can_reject(options->tested.checker);
    if (!options->input)
        require_proof(&self);
    print_pass(name, self.inputs, "input");
    if (options->asked->has_problem)
        print_coverage(&self.met, &options->domain, NULL, options->asked->oracle);
    print_wrapped(
        "  ",
        format("Slowest run %.3f s (%zux%zu%s), peak memory %.1f MiB.", self.slowest,
               self.slowest_shape.rows, self.slowest_shape.cols,
               self.slowest_cases > 1 ? format(", the first of %zu cases", self.slowest_cases) : "",
               self.peak_mib));
    record_verdict(name, PASSED, self.inputs, NULL);
    return EXIT_PASSED;
}
