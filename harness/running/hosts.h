/* The kinds of process that a kernel can run in, and how each is started. */
#pragma once

#include "support/basics.h"

typedef enum { HOST_WORKER, HOST_SANITIZED, HOST_TIMER, HOST_CALLGRIND } host_kind;

/* The helper program of a host. Fails the command, saying what to install, if it was left out. */
const char *require_host(host_kind host);

/* For the sanitized processes that start from now on. */
void set_sanitizer_options(bool names_source_lines);

/* Adds the command that starts a host, and prepares its environment. callgrind writes what came
 * before call n to COUNT_FILE.(2n + 1), and the call itself to COUNT_FILE.(2n + 2), from n = 0. */
void append_host(string_list *words, host_kind host, const char *count_file,
                 bool names_source_lines);
