/* A finding is a failing test case, saved as NAME.in, NAME.out, NAME.json and NAME.log.
 * docs/reference/files.md has the format. */
#pragma once

#include "verdict.h"

typedef struct {
    const char *tested;     /* a kernel's label, or a program's command line */
    const char *short_name; /* the prefix of the saved files' names */
    const char *remark;     /* NULL, or a line for the report */
    /* Whether the code that failed is a whole program. If so, all the grids in `input` go into one
     * input file. If it is a kernel, each grid is passed in a call of its own. */
    bool of_program;
    bool sanitized; /* the fault shows only under the sanitizers */
    /* The failing kernel's declaration. NULL for a program, and in a finding loaded from disk. */
    const struct kernel_entry *entry;
    /* Whether the failure needs an empty sequence: the test passes once each empty sequence in the
     * input is given one symbol. The report then gives a hint. */
    bool needs_emptiness;
    bool has_checker;
    /* Whether the program passes once the cells in its input are separated by commas. */
    bool wants_commas;
    task_domain domain;
    oracle *oracle;
    const char *right_output; /* what NAME.out holds */
    const char *log;          /* what NAME.log holds; may be NULL */
    const char *place;        /* the function and source line of the fault, or NULL */
    trial input;
    /* How the test failed. In a finding loaded from disk, only `kind` and `rate` are set. */
    verdict outcome;
} finding;

static inline bool has_log(const finding *self) {
    return self->log && *self->log;
}

/* Writes the finding's files, and returns their common path, FOLDER/NAME. NAME ends in a number:
 * the lowest that is unused, or that already holds this same finding. */
const char *save_finding(const finding *self, const char *folder);

/* Returns the path of the marker file that exists in a folder while a test set is being written to
 * it. */
static inline const char *unfinished_mark(const char *folder) {
    return format("%s/UNFINISHED", folder);
}

/* Returns the inputs to replay for --input: `path` itself, or its .in files if it is a folder. The
 * caller frees `items`. */
string_list replay_paths(const char *path);

/* Returns the label of the kernel that NAME.in was saved for, or NULL if it is not a kernel's
 * finding. */
const char *owner_of_finding(const char *input_path);

/* Reads NAME.json and NAME.in. Returns false, reading no grid, if NAME.json is missing or does not
 * describe a finding. */
bool load_finding(finding *self, const char *input_path);
