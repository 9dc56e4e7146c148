/* Runs the user's --build command, in today's working tree or in an old revision. */
#include "old_tree.h"

#include "kernel_file.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Adds a folder at the end of a search path, as it would stand after the changes so far. */
static void extend_search_path(string_list *environment, const char *name, const char *folder) {
    const char *start = format("%s=", name), *inherited = getenv(name);
    const char **entry = NULL;
    FOR_EACH (each, environment)
        if (starts_with(*each, start))
            entry = each;
    if (!entry) {
        APPEND(environment, format("%s%s", start, inherited ? inherited : ""));
        entry = &environment->items[environment->count - 1];
    }
    *entry = format("%s%s%s", *entry, strcmp(*entry, start) == 0 ? "" : ":", folder);
}

/* Makes a folder in which -lgridpath finds only the static library, so that the built file does not
 * depend on libgridpath.so. */
static const char *static_library_folder(void) {
    const char *folder = scratch_path("lib");
    make_folder(folder);
    make_link(format("%s/libgridpath.a", folder),
              installed_path(GRIDPATH_LIBRARY_DIR "/libgridpath.a"));
    return folder;
}

/* Runs the command, and frees `environment`. Returns NULL on success. Otherwise it shows the
 * command's output and returns an error message. */
static const char *run_command(const char *command, const char *folder, string_list environment,
                               const char *file) {
    leave_hook(&environment);
    extend_search_path(&environment, "CPATH", installed_path(GRIDPATH_INCLUDE_DIR));
    extend_search_path(&environment, "LIBRARY_PATH", static_library_folder());
    tool_reply reply = ask_tool((launch){.argv = ARGV("/bin/sh", "-c", command),
                                         .folder = folder,
                                         .environment = environment},
                                "dash");
    free(environment.items);
    end_progress();
    if (reply.succeeded && file_exists(file))
        return NULL;
    fprintf(stderr, "%s%s", reply.output, reply.errors);
    return reply.succeeded ? "the --build command did not make it" : "the --build command failed";
}

static bool is_built(const char *file) {
    return !is_source(&(kernel_file){.path = file});
}

void build_today(const char *command, const char *file) {
    /* Backdate any earlier output, so that Make rebuilds it. Deleting it would lose it if the build
     * failed. */
    const struct timespec long_ago[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = 1}};
    struct stat before, after;
    bool aged =
        is_built(file) && stat(file, &before) == 0 && utimensat(AT_FDCWD, file, long_ago, 0) == 0;
    progress("building %s", printable(file));
    const char *error = run_command(command, NULL, (string_list){0}, file);
    if (aged && stat(file, &after) == 0 && after.st_mtime == long_ago[1].tv_sec)
        utimensat(AT_FDCWD, file, (struct timespec[]){before.st_atim, before.st_mtim}, 0);
    if (error)
        fail("%s: %s", file, error);
}

static string_list old_environment(const old_tree *tree) {
    string_list environment = {0};
    append_list(&environment, &tree->search_paths);
    for (const char *const *name =
             ARGV("CC", "CXX", "CPPFLAGS", "CFLAGS", "CXXFLAGS", "LDFLAGS", "LDLIBS", "RUSTFLAGS",
                  "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH", "PYTHONPATH");
         *name; name++) {
        const char *value = getenv(*name);
        if (value)
            APPEND(&environment, format("%s=%s", *name, redirected_command(tree, value)));
    }
    return environment;
}

const char *build_old(const old_tree *tree, const char *command, const char *file,
                      const char **made) {
    string_list environment = old_environment(tree);
    *made = old_path_of(tree, file);
    require_scratch_to_run_code();
    const char *target = getenv("CARGO_TARGET_DIR");
    if (target && file_exists(target)) {
        const char *own = old_path_of(tree, target),
                   *rest = path_below(absolute_path(target), absolute_path(file));
        own = own ? own : scratch_path("target");
        APPEND(&environment, format("CARGO_TARGET_DIR=%s", own));
        *made = rest ? format("%s%s", own, rest) : *made;
    }
    if (!*made || (file_exists(*made) && !path_below(folder_of(tree->top), absolute_path(*made))))
        fail("%s: --build must make it inside the repository, so that each side has its own", file);
    if (is_built(file))
        unlink(*made); /* the revision may have a committed copy */

    /* gcc and clang add the headers that they read to these files. */
    const char *rules = scratch_path("rules"), *headers = scratch_path("headers");
    append_all(&environment, ARGV(format("SUNPRO_DEPENDENCIES=%s", rules), "CC_PRINT_HEADERS=1",
                                  format("CC_PRINT_HEADERS_FILE=%s", headers)));
    progress("building %s at %s", printable(file), printable(tree->revision));
    const char *error =
        run_command(redirected_command(tree, command), tree->working_folder, environment, *made);
    if (file_exists(rules))
        refuse_todays_prerequisites(tree, read_file(rules));
    if (file_exists(headers))
        refuse_todays_listed_files(tree, read_file(headers));
    return error;
}
