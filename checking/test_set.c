/* Saves the inputs that `stress` would try, with their answers, as a test set. */
#include "stress.h"

#include "plans/plans.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

enum { RANDOM_INPUTS = 20 };

typedef struct {
    const stress_options *options;
    const char *folder;
    string_list inputs; /* those written so far */
} test_set;

static void write_new(const char *path, const char *text) {
    if (file_exists(path) && strcmp(read_file(path), text) != 0)
        fail("%s is from another test set, and is not replaced; choose an empty folder",
             printable(path));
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
        write_new(format("%s/%03zu.in", self->folder, self->inputs.count), text);
        write_new(format("%s/%03zu.out", self->folder, self->inputs.count), answers);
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
             goes_on ? "no input has an answer, so nothing was saved" : "interrupted");
    printf("saved %zu inputs and their answers in %s\n", self.inputs.count, printable(folder));
    free(self.inputs.items);
}
