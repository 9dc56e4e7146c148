/* Loads the kernels that a command works on, and binds them to its question. The library's kernels
 * are loaded just as a user's are. The lists that are returned last until exit. */
#pragma once

#include "harness/hosts/runner.h"
#include "inputs/formats/read_options.h"

typedef struct {
    string_list files, names; /* from --load and --kernel */
} kernel_choice;

/* Every entry of the chosen files, not yet bound. The built-in kernels come first if they are asked
 * for and the oracle can judge them, or if no file is chosen. Fails the command if a file cannot be
 * loaded, or if a chosen name matches nothing. */
kernel_list load_kernels(const kernel_choice *choice, bool with_builtins, const oracle *judge);

/* Like load_kernels, for an argument FILE or FILE:NAME. With a NAME, only the entries of that name
 * are returned. */
kernel_list load_argument(const char *argument, const oracle *judge);

/* Splits FILE:NAME, and returns FILE. `*name` is NULL if the argument has no NAME. */
const char *split_kernel_name(const char *argument, const char **name);

/* Whether the kernel has one of these names. An empty list names every kernel. */
bool is_named(const kernel *self, const string_list *names);
kernel_list kernels_named(const kernel_list *kernels, const string_list *names);

/* The kernels that can answer the question, each with its domain. If one of the `rivals` brings its
 * own rules, the library's kernels take those too, so that the two can be raced. */
kernel_list bind_kernels(const kernel_list *loaded, const question *asked,
                         const kernel_list *rivals);

/* Fails the command if the question's band leaves out all of the user's kernels among these. */
void require_band_taker(const kernel_list *kernels, const question *asked);

/* Fails the command if one of the kernels can be judged only by a --reference, and has none. */
void require_reference(const kernel_list *kernels, const question *asked);

/* Fails the command if a --param is that of none of these bound kernels, nor of their references.
 */
void require_known_params(const kernel_list *kernels, const question *asked);

/* Loads, picks by name, and binds. Fails the command, and says why, if no kernel is left, or if
 * a chosen name or file has none left. */
kernel_list choose_kernels(const kernel_choice *choice, bool with_builtins, const question *asked);

/* The user's options for reading a file, with what these bound kernels add to them. */
read_options reading_for(const kernel_list *kernels, read_options reading);

/* The reference that we ship for the question's problem, as a bound kernel. */
kernel shipped_kernel(const question *asked);

/* The options by which a command line chooses this kernel, each after a space. */
const char *options_choosing(const kernel *tested);

/* The library's kernel of this name, or NULL. */
const gridpath_builtin *builtin_named(const char *name);

/* The files that the kernels come from, each once. */
file_list files_of(const kernel_list *kernels);
