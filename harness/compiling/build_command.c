/* Runs the user's --build command, in a private copy of the repository. */
#include "old_tree.h"

#include "kernel_file.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>
#include <unistd.h>

/* A shell script that adds gridpath's header folder ($1) and library folder ($2) to the compiler's
 * search paths, and then runs the user's command ($3). */
static const char runner_script[] =
    "CPATH=${CPATH:+$CPATH:}$1 LIBRARY_PATH=${LIBRARY_PATH:+$LIBRARY_PATH:}$2 "
    "exec /bin/sh -c \"$3\"";

/* Makes a folder in which -lgridpath finds only the static library, so that the built file does not
 * depend on libgridpath.so. */
static const char *static_library_folder(void) {
    const char *folder = scratch_path("lib");
    make_folder(folder);
    make_link(format("%s/libgridpath.a", folder),
              installed_path(GRIDPATH_LIBRARY_DIR "/libgridpath.a"));
    return folder;
}

static string_list build_environment(const old_tree *tree) {
    string_list environment = {0};
    append_list(&environment, &tree->search_paths);
    for (const char *const *name =
             ARGV("CC", "CXX", "CPPFLAGS", "CFLAGS", "CXXFLAGS", "LDFLAGS", "LDLIBS", "RUSTFLAGS",
                  "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH", "PYTHONPATH");
         *name; name++) {
        const char *value = getenv(*name);
        if (value)
            APPEND(&environment, format("%s=%s", *name, redirected(tree, value, false)));
    }
    leave_hook(&environment);
    return environment;
}

/* Like absolute_path, but the path need not exist. */
static const char *planned_path(const char *path) {
    return first_line(
        ask_tool((launch){.argv = ARGV("realpath", "-m", "--", path)}, "coreutils").output);
}

const char *build_in_tree(const old_tree *tree, const char *command, const char *file,
                          const char **made) {
    string_list environment = build_environment(tree);
    const char *scratch = folder_of(tree->top), *target = getenv("CARGO_TARGET_DIR");
    *made = old_path_of(tree, file);
    require_scratch_to_run_code();
    if (target && *target) {
        const char *own = old_path_of(tree, target),
                   *rest = path_below(planned_path(target), planned_path(file));
        own = own ? own : scratch_path("target");
        APPEND(&environment, format("CARGO_TARGET_DIR=%s", own));
        *made = rest ? format("%s%s", own, rest) : *made;
    }
    if (!*made || !path_below(scratch, planned_path(*made)))
        fail("%s: --build must make it inside the repository, so that each side has its own", file);
    if (!is_source(&(kernel_file){.path = file}))
        unlink(*made); /* delete any committed copy, so that the command must build it */

    /* Make the compilers list the headers that they read, so that we can check afterwards that none
     * came from the user's working tree. gcc writes its list to rules.d, and clang to `headers`.
     * rustc, and a gcc that is given -MD, write .d files of their own. */
    const char *headers = scratch_path("headers");
    append_all(&environment,
               ARGV(format("SUNPRO_DEPENDENCIES=%s", scratch_path("rules.d")), "CC_PRINT_HEADERS=1",
                    format("CC_PRINT_HEADERS_FILE=%s", headers)));
    progress("building %s at %s", printable(file), printable(tree->revision));
    const char *const *shell =
        ARGV("/bin/sh", "-c", runner_script, "sh", installed_path(GRIDPATH_INCLUDE_DIR),
             static_library_folder(), redirected(tree, command, false));
    tool_reply reply =
        ask_tool((launch){shell, tree->working_folder, .environment = environment}, "dash");
    free(environment.items);
    end_progress();
    const char *const *read_rules = ARGV("grep", "-rhI", "--include=*.d", "", scratch);
    refuse_todays_prerequisites(tree, ask_tool((launch){.argv = read_rules}, "grep").output);
    if (file_exists(headers))
        refuse_todays_listed_files(tree, read_file(headers));
    if (reply.succeeded && file_exists(*made))
        return NULL;
    fprintf(stderr, "%s%s", reply.output, reply.errors);
    return reply.succeeded ? "the --build command did not make it" : "the --build command failed";
}
