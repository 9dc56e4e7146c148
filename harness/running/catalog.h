/* The kernels that a command works on: the library's and the user's, through the same door. */
#pragma once

#include "runner.h"

typedef struct {
    string_list files, names; /* --load and --kernel */
    bool has_problem;
    gridpath_problem problem;
} kernel_choice;

/* The chosen files' kernels, after the built-in ones if asked or if there is no file. Fails the
 * command if a file cannot be loaded, or if a chosen name matches nothing. */
kernel_list load_kernels(const kernel_choice *choice, bool with_builtins);

bool is_chosen(const kernel_choice *choice, const kernel *candidate);

/* Drops what is not chosen, and fails the command if nothing is left. */
void drop_unchosen(kernel_list *kernels, const kernel_choice *choice);

/* The options by which a command line chooses this kernel, each after a space. */
const char *options_choosing(const kernel *tested);

/* The library's kernel of this name, or NULL. */
const gridpath_builtin *builtin_named(const char *name);

/* Whether the list has a built-in kernel of this name, as it does if the CPU runs it. */
bool has_builtin(const kernel_list *kernels, const char *name);

/* Each file of the list, once, in a held list. */
source_list files_of(const kernel_list *kernels);
