/* A failing trial on disk: NAME.in, NAME.out and NAME.json. docs/files.md has the format. */
#pragma once

#include "formats/reader.h"
#include "verdict.h"

typedef struct {
    const char *tested;     /* a kernel's label, or a program's command line */
    const char *short_name; /* starts the names of its files */
    const char *remark;     /* NULL, or a line for the report */
    bool of_program;        /* its grids are cases of one file, not calls */
    bool sanitized;         /* the fault shows only under the sanitizers */
    domain tasks;
    const char *right_output; /* NULL, or what the user's reference printed for a program's input */
    trial input;
    verdict outcome; /* of a loaded finding, only the rate is known */
} finding;

/* Returns the path of the files, less their endings. It never replaces a different finding. */
const char *save_finding(const finding *self, const char *folder);

/* The .in files that --input names, as a file or a folder. The caller frees `items`. */
string_list replay_paths(const char *path);

/* Reads NAME.json and NAME.in. False, reading nothing, if there is no NAME.json. */
bool load_finding(finding *self, const char *input_path);

/* Adds each case of a judge or matrix file to the trial. */
void append_cases(trial *calls, const char *path, const problem_spec *problem,
                  read_options options);

/* The same for the text of a judge file. `name` is for errors. */
void append_text(trial *calls, const char *name, const char *text, const problem_spec *problem);

/* The same as append_cases, for a program. Returns a judge file's own text, to be sent as it is, or
 * NULL for a file that has to be converted. */
const char *read_program_input(trial *cases, const char *path, const problem_spec *problem,
                               read_options options);
