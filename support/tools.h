/* The programs that the command relies on: outside tools, and its own helpers. */
#pragma once

#include "process.h"

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    bool succeeded;
    const char *output, *errors;
} tool_reply;

/* Runs a tool to its end. If it is missing, fails the command and names the package. */
tool_reply ask_tool(launch how, const char *package);

/* `more` ends with NULL, as ARGV does. */
void append_all(string_list *words, const char *const *more);
void append_list(string_list *words, const string_list *more);

/* Fails, naming the package, unless the program is on PATH. */
void require_tool(const char *name, const char *package);

/* Adds the words of an environment variable, or else of `fallback`, split as a shell would. */
void append_words(string_list *words, const char *variable, const char *fallback);

/* The path of one of our helper programs. If the build left it out, fails and says what to do. */
const char *helper_path(const char *name, const char *needs);
