/* The kernels that a command works on: the library's and the user's, through the same door. */
#pragma once

#include "runner.h"

typedef struct {
    string_list files, names;    /* --load and --kernel */
    const problem_spec *problem; /* NULL if the user named none */
    bool minimise;
    double tolerance; /* 0, or what every entry gets */
    /* Entries of GRIDPATH_CUSTOM are no use without a problem file, but for these two cases. */
    bool has_reference; /* the user's need no rules */
    bool brings_rules;  /* findings and the fuzzer have rules of their own */
} kernel_choice;

/* The chosen files' kernels, after the built-in ones if asked or if there is no file. They are
 * bound to a problem file that is chosen. Fails the command if a file cannot be loaded, or if a
 * chosen name matches nothing. */
kernel_list load_kernels(const kernel_choice *choice, bool with_builtins);

/* Makes an entry one of this problem, with the problem's goal. False if it solves another. */
bool bind_to_problem(kernel *self, const problem_spec *problem);

/* Binds each entry that it can to a chosen problem file, and sets its tolerance. */
void apply_choice(kernel_list *kernels, const kernel_choice *choice);

/* Binds the library's entries for any rules to those that a user's entry brings, to race it. */
void lend_rules(kernel_list *borrowers, const kernel_list *owners);

/* Whether an entry is of GRIDPATH_CUSTOM, and no problem has been bound to it. */
bool is_unbound(const kernel *self);

bool is_chosen(const kernel_choice *choice, const kernel *candidate);

/* Drops what is not chosen, and fails the command if nothing is left. */
void drop_unchosen(kernel_list *kernels, const kernel_choice *choice);

/* Splits FILE:NAME. `*name` is NULL if there is none. */
const char *split_kernel_name(const char *argument, const char **name);

/* The options by which a command line chooses this kernel, each after a space. */
const char *options_choosing(const kernel *tested);

/* The library's kernel of this name, or NULL. */
const gridpath_builtin *builtin_named(const char *name);

/* Whether the list has a built-in kernel of this name, as it does if the CPU runs it. */
bool has_builtin(const kernel_list *kernels, const char *name);

/* Each file of the list, once, in a held list. */
file_list files_of(const kernel_list *kernels);
