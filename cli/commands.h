/* The commands, each defined in a file of its own, and the option lists and helpers that they
 * share. */
#pragma once

#include "options.h"
#include "search/check_run.h"

#include <stdio.h>

extern const command solve_command, gen_command, describe_command, list_command, check_command,
    fuzz_command, call_command, stress_command, bench_command, compare_command, new_command,
    completion_command;

/* main.c: all the commands in the order of --help, and their names. Both end with NULL. */
extern const command *const commands[];
const char *const *command_names(void);

#define ACCEPTS(...) ((const accepted_option[]){__VA_ARGS__, {.id = OPTION_END}})
/* clang-format off */
#define KERNEL_OPTIONS {.id = OPTION_LOAD}, {.id = OPTION_KERNEL}
#define GRID_OPTIONS {.id = OPTION_SIZE}, {.id = OPTION_PATTERN}, {.id = OPTION_VALUES}, \
                     {.id = OPTION_TYPE}, {.id = OPTION_SEED}, {.id = OPTION_BAND}
#define READING_OPTIONS {.id = OPTION_FORMAT}, {.id = OPTION_ROW_LABELS}, \
                        {.id = OPTION_HEADER}, {.id = OPTION_COLUMNS}, {.id = OPTION_DECIMAL}, \
                        {.id = OPTION_TIME_AXIS}
#define PAIR_OPTIONS {.id = OPTION_METRIC}, {.id = OPTION_DIMS}
#define TIMED_PARAM_OPTIONS {.id = OPTION_BATCH}, {.id = OPTION_PARAM, .argument = "NAME=VALUE,...", \
    .help = "Time with this value of a parameter, or with each of a list, as in tile=8,16,32. " \
            "Default: the kernel's usual value."}
#define REPORT_OPTIONS {.id = OPTION_JSON}, {.id = OPTION_MARKDOWN}, {.id = OPTION_HTML}
#define FINDING_OPTIONS {.id = OPTION_TIME_LIMIT}, {.id = OPTION_OUT}
/* clang-format on */

/* help.c: the --help texts and the manual page. */
void print_overview(FILE *out);
void print_help(const command *self);
void print_manual(void);

/* check.c: the start and end of both `check` and `fuzz`.
 * - open_check_run loads the chosen kernels. Unless --input is given, it also retries the failing
 *   inputs saved by earlier runs. Set `brings_rules` if each input may state its own problem.
 * - close_check_run prints the verdicts, and returns the exit status. */
check_run open_check_run(options *chosen, bool brings_rules);
exit_status close_check_run(const options *chosen, check_run *self);

/* list.c: returns the text in which `gridpath list` describes the inputs that a kernel accepts. */
const char *covered_tasks(const kernel_entry *entry);

/* bench.c: collects the options that `bench` and `compare` share. */
timing_request timing_request_of(const options *chosen);

/* deferred_output.c: a stream that holds back standard output until finish_deferred_output. If a
 * later test case of the input has an error, no partial output is then mistaken for the answer.
 * Past 1 MiB, output is no longer held back. A failed write ends the command at once. */
FILE *begin_deferred_output(void);
void finish_deferred_output(void);
