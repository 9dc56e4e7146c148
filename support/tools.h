/* Runs external tools, and locates gridpath's own helper programs. */
#pragma once

#include "process.h"

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    bool succeeded;
    const char *output, *errors;
} tool_reply;

/* Runs a tool, waits for it, and returns its output. If the tool is missing, exits with an error
 * that suggests installing `package`. */
tool_reply ask_tool(launch how, const char *package);

/* Appends each string of the NULL-terminated array `more`, such as an ARGV(...), to `words`. */
void append_all(string_list *words, const char *const *more);
void append_list(string_list *words, const string_list *more);

/* Exits with an error that suggests installing `package`, unless the program `name` is on PATH. */
void require_tool(const char *name, const char *package);

/* Splits an environment variable into words as a shell would, and appends them. Uses `fallback` if
 * the variable is unset or blank. */
void append_words(string_list *words, const char *variable, const char *fallback);

/* Returns the path of one of gridpath's helper programs. If it was not built, exits with advice to
 * install `needs` and rebuild. */
const char *helper_path(const char *name, const char *needs);
