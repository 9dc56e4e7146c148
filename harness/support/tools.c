#include "tools.h"

#include "files.h"
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int create_log(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0)
        fail("cannot write %s: %s", path, strerror(errno));
    return file;
}

static bool run_into(launch how, const char *package, const char *output, const char *errors) {
    how.output = create_log(output);
    how.errors = create_log(errors);
    pid_t child = start_child(&how);
    if (child < 0)
        fail("cannot run %s: %s; install the package %s", how.argv[0], strerror(errno), package);
    close(how.output);
    close(how.errors);
    while (!child_ended(child)) {
        if (poll_interrupt())
            fail("interrupted");
        usleep(1000);
    }
    bool succeeded = stop_child(child) == 0;
    if (!succeeded)
        require_scratch_room(strstr(read_file(errors), strerror(ENOSPC)));
    return succeeded;
}

tool_reply ask_tool(launch how, const char *package) {
    const char *output = scratch_path("tool.out"), *errors = scratch_path("tool.log");
    bool succeeded = run_into(how, package, output, errors);
    return (tool_reply){succeeded, read_file(output), read_file(errors)};
}

void append_all(string_list *words, const char *const *more) {
    for (; *more; more++)
        APPEND(words, *more);
}

void append_list(string_list *words, const string_list *more) {
    FOR_EACH (word, more)
        APPEND(words, *word);
}

void require_tool(const char *name, const char *package) {
    ask_tool((launch){.argv = ARGV(name, "--version")}, package);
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
    keep_until_exit(parsed);
    append_all(words, parsed);
}

const char *helper_path(const char *name, const char *needs) {
    const char *path = installed_path(format("%s/%s", GRIDPATH_HELPER_DIR, name));
    if (!file_exists(path))
        fail("this gridpath was built without %s; install %s, then build it again", name, needs);
    return path;
}
