/* Files and folders. Every call fails the command, naming the path, if it cannot do its job. */
#pragma once

#include "basics.h"

#include <jansson.h>
#include <stdio.h>

/* A file that appears whole or not at all. One that it replaces keeps its mode. Devices, pipes,
 * and a file that we already write to, such as a redirected /dev/stdout, are written directly. */
typedef struct {
    FILE *file;
    const char *path, *temporary;
} output_file;

output_file begin_file(const char *path);
void finish_file(output_file *self);
void write_file(const char *path, const char *text);

/* The same, but it returns 0 or an errno rather than fail. */
int try_write_file(const char *path, const char *text);

/* Makes the file unless it exists, even if another process tries at the same moment. True if it
 * then holds this text. */
bool claim_file(const char *path, const char *text);

/* Fails now, rather than after a long run, if begin_file(path) would. `path` may be NULL. */
void require_writable(const char *path);

/* Fails now if a file stands where make_folder(path) would need a folder. */
void require_folder(const char *path);

/* Whether the name ends in .json, in any letter case. */
bool is_json_name(const char *path);

/* The caller must json_decref the result. */
json_t *read_json(const char *path);

/* Returns the whole file as a string that lasts until exit. */
const char *read_file(const char *path);
const char *read_bytes(const char *path, size_t *size);

bool file_exists(const char *path);
bool is_folder(const char *path);
void make_folder(const char *path);
void make_link(const char *path, const char *target);
const char *absolute_path(const char *path);
const char *file_name(const char *path);
const char *folder_of(const char *path);

/* The paths in a folder that end in `suffix`, sorted. The caller frees `items`. */
string_list files_in(const char *folder, const char *suffix);

/* A new, absolute path in a private folder that is removed at exit. It ends in `name`. */
const char *scratch_path(const char *name);

bool is_scratch(const char *path);

/* Fails with advice on TMPDIR if the scratch folder is full. Call it after something else has
 * failed. `ran_out` says that this failure was for lack of space somewhere. */
void require_scratch_room(bool ran_out);

/* Fails with advice on TMPDIR if code that is built in the scratch folder could not be loaded. */
void require_scratch_to_run_code(void);

/* The absolute path of the running command, and of one given relative to the command's folder. */
const char *own_path(void);
const char *installed_path(const char *relative);
