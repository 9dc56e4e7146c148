/* Drives `gridpath fuzz`: starts libFuzzer's processes, watches them, and reproduces and reports
 * their failures. Each process records its recent inputs in a file, its journal (journal.h). */
#include "campaign.h"

#include "harness/subjects/user_oracles.h"
#include "journal.h"
#include "search/check.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"
#include "unreached_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* One run of libFuzzer, which lasts until the time is up or a kernel fails. */
typedef struct {
    check_run *run;
    const char *folder;
    LIST_OF(size_t) briefed; /* the kernels being fuzzed, as indices into run->kernels */
    journal *page;           /* a buffer for reading one journal */
} round_state;

/* Returns whether the kernel or its reference is written in Python, which libFuzzer cannot call. */
static bool needs_python(const check_run *run, size_t which) {
    const kernel *tested = &run->kernels.items[which];
    kernel judge;
    return is_python(tested->file) ||
           (oracle_kernel(run->asked->oracle, &tested->domain, &judge) && is_python(judge.file));
}

static bool is_for_libfuzzer(const check_run *run, size_t which) {
    return is_in_running(run, which) && !needs_python(run, which);
}

static void write_bytes(const char *path, const void *bytes, size_t size) {
    output_file out = begin_file(path);
    fwrite(bytes, 1, size, out.file);
    finish_file(&out);
}

/* Writes a starting input for libFuzzer, so that even a short run calls the kernels whose problem,
 * goal and cell type match `key`. */
static void write_seed(const char *folder, task_key key) {
    recipe seed = recipe_for(key, 0);
    seed.steps[0] = (recipe_step){.kind = STEP_GRID, .words = {7, 5}};
    seed.steps[1] =
        (recipe_step){.kind = STEP_PATTERN, .words = {PATTERN_RANDOM, 0, 100, key.problem}};
    write_bytes(
        format("%s/seeds/%d-%d-%d-%d", folder, key.problem, key.goal, key.type, key.takes_pairs),
        &seed, recipe_bytes(&seed));
}

static brief_kernel brief_of(const kernel *listed, build_kind kind) {
    const char *object = built_object(listed->file, kind);
    if (!object)
        fail("%s: clang cannot compile it", listed->file->name);
    brief_kernel item = {.entry = listed->entry, .domain = listed->domain};
    snprintf(item.path, sizeof item.path, "%s", object);
    return item;
}

static void write_brief(round_state *self) {
    LIST_OF(brief_item) brief = {0};
    for (size_t i = 0; i < self->run->kernels.count; i++) {
        const kernel *tested = &self->run->kernels.items[i];
        if (!is_for_libfuzzer(self->run, i))
            continue;
        APPEND(&brief, (brief_item){.tested = brief_of(tested, BUILD_SANITIZED)});
        kernel judge;
        if (oracle_kernel(self->run->asked->oracle, &tested->domain, &judge))
            brief.items[brief.count - 1].oracle = brief_of(&judge, BUILD_PLAIN);
        write_seed(self->folder, key_of(&tested->entry, &tested->domain));
        APPEND(&self->briefed, i);
    }
    const char *path = format("%s/brief", self->folder);
    write_bytes(path, brief.items, brief.count * sizeof *brief.items);
    setenv(BRIEF_VARIABLE, path, 1);
    free(brief.items);
}

static pid_t start_fuzzer(const round_state *self, const campaign_options *options, double seconds,
                          uint64_t seed) {
    string_list words = {0};
    /* The timeout is generous, since one input runs every kernel under the sanitizers. The real
     * time limit is applied later, when a failure is reproduced. */
    append_all(&words,
               ARGV("./fuzzer", "corpus", "seeds", "-artifact_prefix=./", "-close_fd_mask=3",
                    "-detect_leaks=0", "-rss_limit_mb=4096",
                    format("-max_len=%d", MAX_RECIPE_BYTES),
                    format("-max_total_time=%.0f", ceil(seconds)),
                    format("-timeout=%.0f", ceil(self->run->asked->kernel_seconds * 4) + 2)));
    /* Give parallel workers no seed, or they would all try the same inputs. */
    if (options->jobs > 1) {
        APPEND(&words, format("-jobs=%zu", options->jobs));
        APPEND(&words, format("-workers=%zu", options->jobs));
    } else {
        APPEND(&words, format("-seed=%u", (unsigned)(seed % INT32_MAX) + 1));
    }
    APPEND(&words, NULL);
    set_sanitizer_options(false);
    int log = open_log(format("%s/log", self->folder));
    pid_t child =
        start_child(&(launch){.argv = words.items, .folder = self->folder, .errors = log}, NULL);
    close(log);
    free(words.items);
    return child;
}

/* Reads one process's journal into self->page. Returns true if the process died in a kernel. */
static bool read_journal(const round_state *self, const char *path) {
    size_t size = journal_bytes(self->briefed.count);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool dead = file >= 0 && flock(file, LOCK_SH | LOCK_NB) == 0;
    if (file < 0 || read(file, self->page, size) != (ssize_t)size)
        memset(self->page, 0, size);
    if (file >= 0)
        close(file);
    return dead && self->page->running > 0 && self->page->running <= self->briefed.count;
}

/* Waits for the fuzzer. Returns the journal's path if a process died in a kernel, or NULL. */
static const char *watch(const round_state *self, pid_t fuzzer, double deadline) {
    const char *proposal = NULL;
    string_list journals = {0};
    /* Wait well past the deadline, so that libFuzzer can still report an input that hangs. */
    double last_call = deadline + self->run->asked->kernel_seconds * 8 + 10, next_listing = 0;
    for (bool ended = false; !ended && !proposal; usleep(20000)) {
        ended = child_ended(fuzzer) || poll_interrupt() || seconds_now() > last_call;
        if (ended || seconds_now() > next_listing) {
            free(journals.items);
            journals = files_in(self->folder, JOURNAL_SUFFIX);
            next_listing = seconds_now() + 0.5;
        }
        size_t grids = self->run->grids;
        for (size_t i = 0; i < journals.count; i++) {
            proposal = read_journal(self, journals.items[i]) ? journals.items[i] : proposal;
            grids += self->page->grids;
        }
        progress("fuzzing: %zu grids, %zu findings, %.0f s left", grids, self->run->findings,
                 fmax(deadline - seconds_now(), 0));
    }
    free(journals.items);
    return proposal;
}

static void add_up_journals(const round_state *self) {
    string_list journals = files_in(self->folder, JOURNAL_SUFFIX);
    for (size_t i = 0; i < journals.count; i++) {
        read_journal(self, journals.items[i]);
        if (self->page->grids) {
            count_grid(self->run, self->page->largest);
            self->run->grids += self->page->grids - 1;
        }
        for (size_t k = 0; k < self->briefed.count; k++)
            add_coverage(&self->run->tallies[self->briefed.items[k]].met, &self->page->counts[k]);
    }
    free(journals.items);
}

/* Searches the fuzzer's folder for `text`: in the contents of the logs, and in the names of all
 * other files. Returns whether it was found. */
static bool has_left_trace(const round_state *self, const char *text) {
    string_list files = files_in(self->folder, "");
    bool found = false;
    FOR_EACH (path, &files)
        found |=
            strstr(ends_with(*path, "log") ? read_file(*path) : file_name(*path), text) != NULL;
    free(files.items);
    return found;
}

/* Returns "time", "memory" or "stack" if the fuzzer ran out of that resource, which the sanitizers'
 * overhead may have caused. Otherwise returns NULL. */
static const char *exhausted_resource(const round_state *self) {
    if (self->page->outcome.kind != NO_FAULT)
        return NULL;
    return has_left_trace(self, "timeout-")         ? "time"
           : has_left_trace(self, "oom-")           ? "memory"
           : has_left_trace(self, "stack-overflow") ? "stack"
                                                    : NULL;
}

/* Returns the calls that the kernel got from the last `depth` fuzzer inputs in the journal. The
 * list ends with the call that was running when the process died. */
static trial recent_calls(const journal *page, const kernel *tested, oracle *judge, size_t depth) {
    trial calls = {0};
    for (size_t n = page->inputs - smaller(depth, page->inputs); n < page->inputs; n++) {
        size_t before = calls.count;
        if (same_key(page->recent[n % JOURNAL_DEPTH].given_to,
                     key_of(&tested->entry, &tested->domain)))
            expand_recipe(&page->recent[n % JOURNAL_DEPTH].input, &tested->domain, &calls);
        while (n + 1 == page->inputs && calls.count > before + page->outcome.call + 1)
            grid_free(&calls.items[--calls.count].cells);
    }
    FOR_EACH (each, &calls)
        aim_at_total(judge, &tested->domain, &each->cells);
    return calls;
}

/* Reports a fault in gridpath_dtw_matrix. That function is not a kernel, so the input cannot be
 * shrunk, and is saved as a raw fuzzer input. */
static void report_matrix_fault(const round_state *self, size_t which) {
    verdict *outcome = &self->page->outcome;
    if (outcome->kind == NO_FAULT)
        set_fault(outcome, FAULT_CRASH, "it ended the fuzzer's process");
    const recipe *input = &self->page->recent[(self->page->inputs - 1) % JOURNAL_DEPTH].input;
    const char *corpus = format("%s/matrix", self->run->out);
    make_folder(corpus);
    write_bytes(format("%s/%" PRIu64 "-%zu", corpus, self->run->asked->seed, which), input,
                recipe_bytes(input));
    end_progress();
    printf("%s gridpath_dtw_matrix: %s\n  %s\n  replay: gridpath fuzz dtw --corpus %s\n\n",
           coloured(RED, "FAIL"), fault_name(outcome->kind), outcome->detail, shell_word(corpus));
    self->run->tallies[which].seen = outcome->kind;
    self->run->tallies[which].named = "a fault of the matrix";
    self->run->findings++;
}

static void judge_proposal(const round_state *self, const char *path) {
    read_journal(self, path);
    size_t which = self->briefed.items[self->page->running - 1];
    kernel *tested = &self->run->kernels.items[which];
    const task_domain briefed = tested->domain;
    if (draws_rules(&briefed, self->run->asked->oracle))
        tested->domain = with_drawn_rules(
            &briefed, &self->page->recent[(self->page->inputs - 1) % JOURNAL_DEPTH].input);
    trial last = recent_calls(self->page, tested, self->run->asked->oracle, 1);
    trial all = recent_calls(self->page, tested, self->run->asked->oracle, JOURNAL_DEPTH);
    bool repeated = reproduce(self->run, which, HOST_WORKER, &last) ||
                    reproduce(self->run, which, HOST_SANITIZED, &last) ||
                    reproduce(self->run, which, HOST_WORKER, &all) ||
                    reproduce(self->run, which, HOST_SANITIZED, &all);
    const char *lacked = repeated ? NULL : exhausted_resource(self);
    if (!repeated && self->page->in_reference) {
        note("the reference could not finish one input; going on");
    } else if (lacked) {
        note("%s ran out of %s under the sanitizers, but not without them; going on",
             printable(tested->label), lacked);
    } else if (!repeated && self->page->in_matrix) {
        report_matrix_fault(self, which);
    } else if (!repeated && last.count) {
        verdict *outcome = &self->page->outcome;
        if (outcome->kind == NO_FAULT)
            set_fault(outcome, FAULT_CRASH, "it ended the fuzzer's process, on input %zu",
                      self->page->inputs);
        report_unrepeatable(self->run, which, &last.items[last.count - 1], outcome);
    }
    tested->domain = briefed;
    trial_free(&last);
    trial_free(&all);
}

static void run_round(check_run *run, const campaign_options *options, const char *corpus,
                      double *seconds, uint64_t seed) {
    round_state self = {.run = run, .folder = scratch_path("fuzz")};
    make_folder(format("%s/seeds", self.folder));
    /* libFuzzer passes paths to a shell unquoted, so give it symbolic links with safe names. */
    make_link(format("%s/fuzzer", self.folder), require_host(HOST_SANITIZED));
    make_link(format("%s/corpus", self.folder), corpus);
    write_brief(&self);
    self.page = allocate(1, journal_bytes(self.briefed.count));

    double deadline = seconds_now() + *seconds;
    pid_t fuzzer = start_fuzzer(&self, options, *seconds, seed);
    const char *proposal = watch(&self, fuzzer, deadline);
    bool failed = child_ended(fuzzer);
    failed &= stop_child(fuzzer) != 0;
    *seconds = deadline - seconds_now();
    add_up_journals(&self);
    if (proposal) {
        judge_proposal(&self, proposal);
    } else if (failed && has_left_trace(&self, "timeout-")) {
        /* libFuzzer's timeout is on the wall clock, so a busy machine can cause it anywhere. */
        note("the reference could not finish one input; going on");
    } else if ((failed || *seconds > 1) && !poll_interrupt()) {
        const char *log = read_file(format("%s/log", self.folder));
        require_scratch_room(strstr(log, strerror(ENOSPC)));
        fail("the fuzzer stopped early, outside any kernel:\n%s",
             log + strlen(log) - smaller(strlen(log), 1500));
    } else {
        *seconds = 0;
    }
    free(self.page);
    free(self.briefed.items);
}

static bool none_left(const check_run *self) {
    for (size_t i = 0; i < self->kernels.count; i++)
        if (is_for_libfuzzer(self, i))
            return false;
    return true;
}

/* Limits each kernel's test inputs to those that the reference answers quickly, because inside
 * libFuzzer a slow reference cannot be interrupted. Returns whether any kernel lost some inputs. */
static bool keep_within_reach(check_run *self) {
    enum { LARGEST_SQUARE = 1448 }; /* the side of the largest square within MAX_RECIPE_CELLS */
    bool is_cut = false;
    FOR_EACH (each, &self->kernels) {
        task_domain part = judged_part(self->asked->oracle, &each->domain);
        size_t wanted = smaller(longest_side(&part), LARGEST_SQUARE);
        size_t side = quick_side(self->asked->oracle, &part, wanted);
        if (side < wanted) {
            note("the reference is slow beyond %zux%zu, so libFuzzer keeps to that for %s", side,
                 side, printable(each->label));
            limit_sides(&part, larger(side, larger(part.rows.least, part.cols.least)));
        }
        is_cut |= !same_domain(&part, &each->domain);
        each->domain = part;
    }
    return is_cut;
}

const char *run_campaign(check_run *self, const campaign_options *options) {
    double seconds = options->seconds, share = seconds / (double)self->kernels.count;
    for (size_t i = 0; i < self->kernels.count; i++) {
        if (!needs_python(self, i))
            continue;
        check_at_random(self, i, share);
        seconds -= share;
    }
    if (none_left(self)) {
        if (options->corpus || options->jobs > 1)
            note("--corpus and --jobs are libFuzzer's, which does not run Python");
        return report_unreached_lines(self, false);
    }
    const char *corpus = options->corpus ? options->corpus : scratch_path("corpus");
    make_folder(corpus);
    require_writable(format("%s/input", corpus));
    kernel *whole = memcpy(allocate(self->kernels.count, sizeof *whole), self->kernels.items,
                           self->kernels.count * sizeof *whole);
    /* If libFuzzer will skip some inputs because the reference is slow, reserve 15% of the time to
     * test random grids from the full range afterwards. */
    double rest_share = keep_within_reach(self) ? 0.15 : 0;
    seconds *= 1 - rest_share;
    for (uint64_t round = 0; seconds > 0 && !none_left(self) && !poll_interrupt(); round++)
        run_round(self, options, absolute_path(corpus), &seconds, self->asked->seed + round);
    memcpy(self->kernels.items, whole, self->kernels.count * sizeof *whole);
    free(whole);
    for (size_t i = 0; i < self->kernels.count; i++)
        if (rest_share > 0 && is_for_libfuzzer(self, i))
            check_at_random(self, i, rest_share * share);
    end_progress();
    return report_unreached_lines(self, rest_share > 0);
}
