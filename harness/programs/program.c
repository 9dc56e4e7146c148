/* Runs a whole program, such as a solution for an online judge, within limits of time and memory,
 * and checks what it prints. */
#include "program.h"

#include "checker.h"
#include "support/text.h"
#include "support/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = OUTPUT_LIMIT_MIB << 20 };

program shell_program(const char *command, double time_limit) {
    const char *const words[] = {"sh", "-c", command, NULL};
    return (program){.argv =
                         keep_until_exit(memcpy(allocate(1, sizeof words), words, sizeof words)),
                     .time_limit = time_limit,
                     .memory_limit_mib = DEFAULT_PROGRAM_MIB};
}

static pid_t start_launcher(const program *self, launch how) {
    static const char *launcher;
    char seconds[32], mib[32];
    snprintf(seconds, sizeof seconds, "%.17g", self->time_limit);
    snprintf(mib, sizeof mib, "%.17g", self->memory_limit_mib);
    string_list words = {0};
    launcher = launcher ? launcher : helper_path("gridpath-launcher", "a C compiler");
    append_all(&words, ARGV(launcher, seconds, mib));
    append_all(&words, self->argv);
    APPEND(&words, NULL);
    how.argv = words.items;
    how.cleans_up = true;
    pid_t child = start_child(&how, NULL);
    free(words.items);
    return child;
}

/* Reads the program's output and errors. Both pipes reach their end once the launcher has stopped
 * every process that could write to them. */
static void collect_streams(pid_t launcher, int output, int errors, program_run *run) {
    struct pollfd watched[] = {{output, POLLIN, 0}, {errors, POLLIN, 0}};
    while ((watched[0].fd >= 0 || watched[1].fd >= 0) && !run->flooded && !poll_interrupt()) {
        int ready = poll(watched, 2, 100);
        if (ready == 0 && child_ended(launcher))
            break;
        if (ready > 0 && watched[1].revents && !read_excerpt(&run->errors, errors))
            watched[1].fd = -1;
        if (ready > 0 && watched[0].revents) {
            ssize_t count =
                read(output, run->output + run->output_length, OUTPUT_LIMIT - run->output_length);
            run->output_length += count > 0 ? (size_t)count : 0;
            run->flooded = run->output_length == OUTPUT_LIMIT;
            watched[0].fd = count == 0 ? -1 : output;
        }
    }
    run->output[run->output_length] = '\0';
}

static const char *start_advice(const char *command, int error) {
    if (!file_exists(command))
        return strchr(command, ' ') ? "; no shell splits it, so give each word unquoted" : "";
    if (access(command, X_OK) != 0 || error == ENOEXEC)
        return "; if it is source code, compile it, or put its interpreter first, as in `python3 "
               "FILE`";
    return strchr(command, '/') ? "" : format("; for the file in this folder, write ./%s", command);
}

/* Whether the program may have read its input. Reading through /dev/stdin or mmap does not move our
 * file offset, so the access time is checked too. */
static bool may_have_been_read(int input) {
    struct stat about;
    struct statvfs system;
    return lseek(input, 0, SEEK_CUR) > 0 || fstat(input, &about) != 0 || about.st_atime != 0 ||
           fstatvfs(input, &system) != 0 || system.f_flag & ST_NOATIME;
}

void run_program(const program *self, const char *input_path, program_run *run) {
    /* Standard input is a file, as it is at a judge. A program that never reads it cannot block us,
     * and mmap works on it. */
    int input = open(input_path, O_RDONLY | O_CLOEXEC), output[2], errors[2], channel[2];
    if (input < 0)
        fail("cannot read %s: %s", input_path, strerror(errno));
    futimens(input, (struct timespec[]){{0, 0}, {0, UTIME_OMIT}}); /* clear the access time */
    open_pipe(output);
    open_pipe(errors);
    open_pipe(channel);
    pid_t launcher = start_launcher(
        self,
        (launch){.input = input, .output = output[1], .errors = errors[1], .channel = channel[1]});
    close(output[1]);
    close(errors[1]);
    close(channel[1]);

    *run = (program_run){.output = reallocate(NULL, OUTPUT_LIMIT + 1, 1)};
    collect_streams(launcher, output[0], errors[0], run);
    int status = stop_child(launcher);
    if (read(channel[0], &run->ending, sizeof run->ending) != sizeof run->ending)
        run->ending = (launch_report){.status = status};
    run->read_input = may_have_been_read(input);
    close(input);
    close(output[0]);
    close(errors[0]);
    close(channel[0]);
    if (run->ending.start_error)
        fail("cannot start %s: %s%s", self->argv[0], strerror(run->ending.start_error),
             start_advice(self->argv[0], run->ending.start_error));
}

output_file reopen_scratch(const char **path, const char *name) {
    *path = *path ? *path : scratch_path(name);
    /* Unlink first, since truncating makes some file systems flush the old contents to disk. */
    unlink(*path);
    output_file out = {fopen(*path, "we"), *path, NULL};
    if (!out.file)
        fail("cannot write %s: %s", *path, strerror(errno));
    return out;
}

const char *trial_as_file(const problem_spec *problem, const trial *input, const char *text) {
    static const char *path;
    output_file out = reopen_scratch(&path, "input.txt");
    if (text)
        fputs(text, out.file);
    else
        write_trial(out.file, problem, input);
    finish_file(&out);
    return path;
}

void judge_printed(const program *self, const char *path, const char *output, size_t length,
                   const expected_output *right, const task_domain *domain, const trial *input,
                   verdict *outcome) {
    if (self->checker)
        ask_checker(self->checker, path, output, length, right->text, outcome);
    else
        judge_output(output, length, right, domain, input, outcome);
}

/* Returns the hash of a line if all the lines of `text` are the same, and otherwise 0. */
static uint64_t hash_of_lines(const char *text) {
    uint64_t shared = 0, hash = 1;
    for (; *text; text++) {
        hash = *text == '\n' ? hash : random_bits(&(rng){hash ^ (unsigned char)*text}) | 1;
        if (*text != '\n' && text[1])
            continue;
        if (shared && hash != shared)
            return 0;
        shared = hash;
        hash = 1;
    }
    return shared;
}

verdict judge_program(const program *self, oracle *judge, const task_domain *domain,
                      const trial *input, const char *text) {
    verdict outcome = {.call = input->count - 1, .declined = true, .is_unjudged = true};
    const char *path = trial_as_file(&domain->problem, input, text);
    expected_output right = ask_for_output(judge, domain, input, path);
    budget *unjudged = right.text ? NULL : self->unjudged;
    if (!is_to_be_run(right.reply) || (unjudged && !can_afford(unjudged, largest_shape(input))))
        return outcome;

    program_run run;
    run_program(self, path, &run);
    outcome = (verdict){.call = outcome.call,
                        .seconds = run.ending.seconds,
                        .peak_mib = run.ending.peak_mib,
                        .wait_status = run.ending.status,
                        .is_unjudged = !right.text,
                        .ran_too_long = !right.text && run.ending.time != WITHIN_LIMIT,
                        .answer_hash = right.text ? hash_of_lines(right.text) : 0};
    if (unjudged)
        record_call(unjudged, largest_shape(input),
                    outcome.ran_too_long ? INFINITY : run.ending.own_seconds);
    if (poll_interrupt() || outcome.ran_too_long)
        outcome.declined = true;
    else if (run.flooded)
        set_fault(&outcome, FAULT_OLE, "it printed over %d MiB", OUTPUT_LIMIT_MIB);
    else if (run.ending.out_of_memory)
        set_fault(&outcome, FAULT_MLE, "it reached %.0f MiB; the limit is %g", run.ending.peak_mib,
                  self->memory_limit_mib);
    else if (run.ending.time != WITHIN_LIMIT)
        set_fault(&outcome, run.ending.time == PAST_LIMIT ? FAULT_TLE : TOO_BUSY,
                  "it had not finished after %g s", self->time_limit);
    else if (run.ending.status != 0)
        set_fault(&outcome, FAULT_RE, "%s", ending_text(run.ending.status).text);
    else if (right.text)
        judge_printed(self, path, run.output, run.output_length, &right, domain, input, &outcome);

    if (outcome.kind != NO_FAULT && !run.read_input) {
        size_t used = strlen(outcome.detail);
        snprintf(outcome.detail + used, sizeof outcome.detail - used,
                 "; it seems not to have read standard input");
    }
    outline_excerpt(&run.errors, outcome.errors);
    snprintf(outcome.output, sizeof outcome.output, "%s", run.output);
    free(run.output);
    return outcome;
}
