/* Runs the user's --checker on a program's output. It also tests that the checker accepts a right
 * answer and rejects a corrupted ("spoiled") one. */
#include "checker.h"

#include "program.h"
#include "support/text.h"
#include "support/tools.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/wait.h>

/* How many corrupted outputs the checker may accept before we call it broken. One is not enough,
 * since a corrupted output can happen to be right. */
enum { MOST_SPOILED = 20 };

static bool has_accepted, has_rejected_spoiled;
static size_t spoiled_outputs;

typedef struct {
    enum { ACCEPTS, REJECTS, BREAKS } decision;
    char said[256]; /* the checker's last message, and for BREAKS also how it ended */
} checker_reply;

static checker_reply run_checker(const char *command, const char *input, const char *output,
                                 size_t length, const char *right) {
    enum { SECONDS = 60, WRONG_ANSWER = 1, WRONG_PRESENTATION = 2 };
    static const char *output_path, *answer_path;
    output_file printed = reopen_scratch(&output_path, "output.txt"),
                answer_file = reopen_scratch(&answer_path, "answer.txt");
    fwrite(output, 1, length, printed.file);
    fputs(right, answer_file.file);
    finish_file(&printed);
    finish_file(&answer_file);

    const program checker = {.argv = ARGV("sh", "-c", format("%s \"$@\"", command), "checker",
                                          input, output_path, answer_path),
                             .time_limit = SECONDS,
                             .memory_limit_mib = DEFAULT_PROGRAM_MIB};
    program_run run;
    run_program(&checker, "/dev/null", &run);
    const char *said = first_line(*run.errors.head ? last_lines(&run.errors, 1) : run.output);
    free(run.output);
    bool has_ended = run.ending.time == WITHIN_LIMIT;
    int status = has_ended && WIFEXITED(run.ending.status) ? WEXITSTATUS(run.ending.status) : -1;
    checker_reply reply = {status == 0                                              ? ACCEPTS
                           : status == WRONG_ANSWER || status == WRONG_PRESENTATION ? REJECTS
                                                                                    : BREAKS,
                           ""};
    const char *ending = reply.decision != BREAKS ? ""
                         : has_ended
                             ? format("it ended with %s", ending_text(run.ending.status).text)
                             : "it did not finish";
    snprintf(reply.said, sizeof reply.said, "%s%s%s", ending, *said ? ": " : "", said);
    return reply;
}

/* Tests the checker on a corrupted output: every digit changed, or empty if there are no digits. */
static void try_spoiled(const char *command, const char *input, const char *output, size_t length,
                        const char *right) {
    char *spoiled = memcpy(allocate(length + 1, 1), output, length);
    bool has_digit = false;
    for (char *at = spoiled; at < spoiled + length; at++) {
        if (isdigit((unsigned char)*at)) {
            *at = (char)('1' + (*at - '0') % 9);
            has_digit = true;
        }
    }
    has_rejected_spoiled =
        run_checker(command, input, spoiled, has_digit ? length : 0, right).decision != ACCEPTS;
    free(spoiled);
    if (++spoiled_outputs == MOST_SPOILED)
        require_checker_can_reject(command);
}

void ask_checker(const char *command, const char *input_path, const char *output, size_t length,
                 const char *right, verdict *outcome) {
    const checker_reply reply = run_checker(command, input_path, output, length, right);
    /* If the checker has accepted nothing so far, see whether it accepts the expected answer as the
     * program's output. Skip this test once it has accepted any output. A correct checker can fail
     * the test, since an answer file's format can differ from an output's. */
    has_accepted =
        has_accepted || reply.decision == ACCEPTS ||
        run_checker(command, input_path, right, strlen(right), right).decision == ACCEPTS;
    if (poll_interrupt())
        outcome->declined = true;
    else if (reply.decision == BREAKS || !has_accepted)
        fail("the checker, %s, is at fault, and not the program: %s%s", printable(command),
             reply.decision == BREAKS ? "" : "it rejects the right answer too",
             printable(reply.said));
    else if (reply.decision == REJECTS)
        set_fault(outcome, FAULT_WA, "the checker rejects it%s", reply.said);
    else if (!has_rejected_spoiled)
        try_spoiled(command, input_path, output, length, right);
}

void require_checker_can_reject(const char *command) {
    if (spoiled_outputs && !has_rejected_spoiled)
        fail(
            "the checker, %s, also accepts outputs whose numbers we changed, so it proves nothing; "
            "it must exit with status 1 to reject an output, whatever score it prints",
            printable(command));
}
