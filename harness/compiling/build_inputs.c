/* Checks that the build of an old revision used no file from the user's current working tree. In
 * this file's names, "today" means that working tree. */
#include "old_tree.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

/* Fails the command if the file is in the user's working tree. A relative path starts at `folder`,
 * or at the current directory if that is NULL. */
static void refuse_if_todays(const old_tree *tree, const char *folder, const char *path) {
    if (folder && path[0] != '/')
        path = format("%s/%s", folder, path);
    if (file_exists(path) && !is_folder(path) && is_todays(tree, path))
        fail("the build of %s would use %s, which is in today's working tree, so a change in it "
             "would go unseen; name it by a relative path, and commit it or make it with --build",
             tree->revision, printable(absolute_path(path)));
}

void refuse_todays_prerequisites(const old_tree *tree, const char *rules) {
    char *word = keep_until_exit(allocate(strlen(rules) + 1, 1));
    for (const char *at = rules; *at; at += *at != 0) {
        size_t length = 0;
        for (; *at && *at != ' ' && *at != '\n'; at++) {
            bool is_escape =
                (at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || (at[0] == '$' && at[1] == '$');
            at += is_escape;
            word[length++] = *at;
        }
        word[length] = 0;
        refuse_if_todays(tree, tree->working_folder, word);
    }
}

static const char *before_last(const char *text, char mark) {
    const char *found = strrchr(text, mark);
    return found ? format("%.*s", (int)(found - text), text) : text;
}

void refuse_todays_listed_files(const old_tree *tree, const char *lines) {
    while (*lines) {
        const char *line = take_line(&lines); /* a line is FILE, or ARCHIVE(MEMBER) */
        refuse_if_todays(tree, tree->working_folder,
                         ends_with(line, ")") ? before_last(line, '(') : line);
    }
}

void refuse_todays_shared_libraries(const old_tree *tree, const char *object) {
    const char *lines = ask_tool((launch){.argv = ARGV("ldd", object)}, "libc-bin").output;
    while (*lines) {
        const char *line =
            take_line(&lines); /* "\tNAME => PATH (ADDRESS)", or "\tPATH (ADDRESS)" */
        const char *arrow = strstr(line, " => ");
        const char *path = arrow ? arrow + strlen(" => ") : line + strspn(line, "\t");
        refuse_if_todays(tree, NULL, before_last(path, ' '));
    }
}
