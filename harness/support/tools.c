#include "tools.h"

#include "files.h"
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool run_tool(const char *const *argv, const char *folder, const char *package,
              const char **output) {
    const char *log = scratch_path("tool.log");
    int file = open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        fail("cannot write %s: %s", log, strerror(errno));
    pid_t child =
        start_child(&(launch){.argv = argv, .folder = folder, .output = file, .errors = file});
    if (child < 0)
        fail("cannot run %s: %s; install the package %s", argv[0], strerror(errno), package);
    close(file);
    while (!child_ended(child)) {
        if (interrupted())
            fail("interrupted");
        usleep(1000);
    }
    int status = stop_child(child);
    *output = read_file(log);
    return status == 0;
}

void require_tool(const char *name, const char *package) {
    const char *version = NULL;
    run_tool(ARGV(name, "--version"), NULL, package, &version);
}

void append_words(string_list *words, const char *variable, const char *fallback) {
    const char *text = getenv(variable);
    if (!text || !text[strspn(text, " \t")])
        text = fallback;
    if (!*text)
        return;
    int count = 0;
    const char **parsed = NULL;
    if (poptParseArgvString(text, &count, &parsed) != 0)
        fail("cannot split $%s into words: %s", variable, text);
    keep(parsed);
    for (int i = 0; i < count; i++)
        APPEND(words, parsed[i]);
}

const char *helper_path(const char *name, const char *needs) {
    const char *path = installed_path(format("%s/%s", GRIDPATH_HELPER_DIR, name));
    if (!file_exists(path))
        fail("this gridpath was built without %s; install %s, then build it again", name, needs);
    return path;
}
