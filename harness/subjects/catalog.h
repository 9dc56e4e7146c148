/* Loads the kernels that a command works on, whether they are the user's or gridpath's own.
 * The question is what the command's options ask for.
 * A kernel's domain is the set of inputs to test it on.
 * Binding gives each kernel a domain, or leaves the kernel out if it does not fit the question.
 * The returned lists last until exit. */
#pragma once

#include "harness/hosts/runner.h"
#include "inputs/formats/read_options.h"

typedef struct {
    string_list files, names; /* from --load and --kernel */
} kernel_choice;

/* Returns every kernel in the chosen files, not yet bound to a question. The list starts with the
 * built-in kernels in two cases: no file is chosen, or `with_builtins` is set and there is no
 * --reference. Fails the command if a file cannot be loaded, or if a chosen name matches
 * nothing. */
kernel_list load_kernels(const kernel_choice *choice, bool with_builtins, const oracle *judge);

/* Like load_kernels, for an argument FILE or FILE:NAME. With a NAME, only the kernels of that name
 * are returned. */
kernel_list load_argument(const char *argument, const oracle *judge);

/* Splits FILE:NAME, and returns FILE. `*name` is NULL if the argument has no NAME. */
const char *split_kernel_name(const char *argument, const char **name);

/* Whether the kernel has one of these names. An empty list matches every kernel. */
bool is_named(const kernel *self, const string_list *names);
kernel_list kernels_named(const kernel_list *kernels, const string_list *names);

/* Returns the kernels in `loaded` that fit the question, each with its domain. `rivals` are the
 * kernels that the result may be compared with. A rival can define a problem by declaring its own
 * moves. If the command names no problem, gridpath's general-purpose (GRIDPATH_CUSTOM) kernels are
 * set to solve the rival's problem. */
kernel_list bind_kernels(const kernel_list *loaded, const question *asked,
                         const kernel_list *rivals);

/* Fails the command if a band was requested and none of the user's kernels accepts one. */
void require_band_taker(const kernel_list *kernels, const question *asked);

/* Fails the command if a kernel can be checked only against a --reference, and none was given. */
void require_reference(const kernel_list *kernels, const question *asked);

/* Fails the command if a --param names no parameter of these kernels or their references. */
void require_known_params(const kernel_list *kernels, const question *asked);

/* Loads the chosen kernels, filters them by name, and binds them to the question. Fails the
 * command, saying why, if no kernel remains, or if a name or file that the user chose is left with
 * none. */
kernel_list choose_kernels(const kernel_choice *choice, bool with_builtins, const question *asked);

/* Returns the options for reading input files: `reading`, plus the settings that these kernels
 * imply, such as their alphabet. */
read_options reading_for(const kernel_list *kernels, read_options reading);

/* Returns the built-in reference for the question's problem, as a kernel with its domain set. */
kernel shipped_kernel(const question *asked);

/* Returns the options that select this kernel, such as " --load mine.c --kernel fast". */
const char *options_choosing(const kernel *tested);

/* The library's kernel of this name, or NULL. */
const gridpath_builtin *builtin_named(const char *name);

/* The files that the kernels come from, each once. */
file_list files_of(const kernel_list *kernels);
