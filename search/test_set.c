/* Saves the inputs that `stress` would try, with their answers, as a test set. */
#include "stress.h"

#include "harness/verdicts/finding.h"
#include "plans.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <unistd.h>

enum { RANDOM_INPUTS = 20 };

typedef struct {
    const stress_options *options;
    const char *folder;
    string_list inputs; /* the text of each input written so far */
} test_set;

/* Writes a file, unless it already exists with the same text. The folder is marked as unfinished
 * only when a file is about to be written. So interrupting a repeated save leaves a complete set
 * valid. */
static void write_new(const test_set *self, const char *path, const char *text) {
    if (file_exists(path) && strcmp(read_file(path), text) != 0)
        fail("%s is from another test set, and is not replaced; choose an empty folder",
             printable(path));
    if (file_exists(path))
        return;
    if (!file_exists(unfinished_mark(self->folder)))
        write_file(unfinished_mark(self->folder),
                   "This is only a part of a test set. Run `gridpath stress --save` again.\n");
    write_file(path, text);
}

static bool save_input(void *context, const trial *input, const char *text) {
    test_set *self = context;
    const task_domain *domain = &self->options->domain;
    const char *path = trial_as_file(&domain->problem, input, text);
    text = read_file(path);
    if (list_has(&self->inputs, text))
        return true;
    const char *answers = ask_for_output(self->options->asked->oracle, domain, input, path).text;
    if (answers) {
        APPEND(&self->inputs, text);
        const char *stem = format("%s/%03zu", self->folder, self->inputs.count);
        write_new(self, format("%s.in", stem), text);
        write_new(self, format("%s.out", stem), answers);
    }
    return !poll_interrupt();
}

void save_test_set(const stress_options *options, const char *folder) {
    test_set self = {options, folder, {0}};
    rng random = {options->asked->seed};
    make_folder(folder);
    bool goes_on =
        send_fixed_inputs(&options->domain, options->asked->oracle, &random, save_input, &self);
    for (size_t i = 0; goes_on && i < RANDOM_INPUTS; i++)
        goes_on =
            send_random_input(&options->domain, options->asked->oracle, &random, save_input, &self);
    if (!goes_on || self.inputs.count == 0)
        fail("%s: %s", printable(folder),
             goes_on ? "no input has an answer, so nothing was saved"
                     : "interrupted, so the set is not whole");
    unlink(unfinished_mark(folder));
    printf("saved %zu inputs and their answers in %s\n", self.inputs.count, printable(folder));
    free(self.inputs.items);
}
