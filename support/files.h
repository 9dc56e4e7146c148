/* Files and folders. On an error, these functions exit with a message that names the path. */
#pragma once

#include "basics.h"

#include <jansson.h>
#include <stdio.h>

/* A file that is written atomically, through a temporary file. A file that it replaces keeps its
 * mode. Devices, pipes and files that this process already has open for writing, such as a
 * redirected /dev/stdout, are written directly. */
typedef struct {
    FILE *file;
    const char *path, *temporary;
} output_file;

output_file begin_file(const char *path);
void finish_file(output_file *self);
void write_file(const char *path, const char *text);

/* Like write_file(), but returns 0 or an errno instead of exiting. */
int try_write_file(const char *path, const char *text);

/* Creates the file with this text unless it already exists, safely even if other processes race to
 * create it. Returns whether the file then holds this text. */
bool claim_file(const char *path, const char *text);

/* Exits with an error if begin_file(path) would. Call it before a long run whose results go there.
 * Does nothing if `path` is NULL. */
void require_writable(const char *path);

/* Exits with an error if `path`, or one of its parents, exists and is not a folder. */
void require_folder(const char *path);

/* Whether the name ends in .json, in any letter case. */
bool is_json_name(const char *path);

/* Parses a JSON file. The caller must json_decref the result. */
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

/* Returns the sorted paths in a folder that end in `suffix`. The caller frees `items`. */
string_list files_in(const char *folder, const char *suffix);

/* Returns a new absolute path that ends in `name`, in a temporary folder that is removed at
 * exit. */
const char *scratch_path(const char *name);

bool is_scratch(const char *path);

/* Exits with advice to set TMPDIR if the temporary folder is full. Call it after an operation
 * fails, and set `ran_out` if the failure was "no space left on device". */
void require_scratch_room(bool ran_out);

/* Exits with advice to set TMPDIR if the temporary folder is mounted noexec. */
void require_scratch_to_run_code(void);

/* own_path() returns the absolute path of this executable. installed_path() resolves a path
 * relative to the executable's folder. */
const char *own_path(void);
const char *installed_path(const char *relative);
