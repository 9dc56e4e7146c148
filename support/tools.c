#include "tools.h"

#include "files.h"

#include <errno.h>
#include <popt.h>
#include <stdlib.h>
#include <unistd.h>

tool_reply ask_tool(launch how, const char *package) {
    const char *output = scratch_path("tool.out"), *errors = scratch_path("tool.log");
    how.output = open_log(output);
    how.errors = open_log(errors);
    pid_t child = start_child(&how, package);
    close(how.output);
    close(how.errors);
    while (!child_ended(child)) {
        if (poll_interrupt())
            fail("interrupted");
        usleep(1000);
    }
    bool succeeded = stop_child(child) == 0;
    tool_reply reply = {succeeded, read_file(output), read_file(errors)};
    if (!succeeded)
        require_scratch_room(strstr(reply.errors, strerror(ENOSPC)));
    return reply;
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
