/* A failing trial on disk: NAME.in, NAME.out, NAME.json and NAME.log. docs/reference/files.md has
 * the format.
 */
#pragma once

#include "verdict.h"

typedef struct {
    const char *tested;               /* a kernel's label, or a program's command line */
    const char *short_name;           /* starts the names of its files */
    const char *remark;               /* NULL, or a line for the report */
    bool of_program;                  /* its grids are cases of one file, not calls */
    bool sanitized;                   /* the fault shows only under the sanitizers */
    const struct kernel_entry *entry; /* NULL for a program, and in a finding that was loaded */
    bool needs_emptiness;             /* it passes once each empty sequence has a symbol */
    bool has_checker;
    bool wants_commas; /* the program is right if the cells are separated by commas */
    task_domain domain;
    oracle *oracle;
    const char *right_output; /* what NAME.out holds */
    const char *log;          /* what NAME.log holds; may be NULL */
    const char *place;        /* NULL, or the function and the source line of its fault */
    trial input;
    verdict outcome; /* of a loaded finding, only the kind and the rate are known */
} finding;

static inline bool has_log(const finding *self) {
    return self->log && *self->log;
}

/* Writes the finding's files, and returns their common path, FOLDER/NAME. NAME ends in the first
 * number that no different finding has taken. */
const char *save_finding(const finding *self, const char *folder);

/* A test set's folder has this file until all of the set is written. */
static inline const char *unfinished_mark(const char *folder) {
    return format("%s/UNFINISHED", folder);
}

/* The .in files that --input names, as a file or a folder. The caller frees `items`. */
string_list replay_paths(const char *path);

/* The printable label of the kernel that NAME.in was saved for, or NULL if it is no kernel's. */
const char *owner_of_finding(const char *input_path);

/* Reads NAME.json and NAME.in. False, and no grid is read, if NAME.json is missing or is not a
 * finding's. */
bool load_finding(finding *self, const char *input_path);
