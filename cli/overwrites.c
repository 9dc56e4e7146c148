/* Refuses a command line on which an output would replace an input, or another output. */
#include "options.h"

#include "support/files.h"
#include "support/text.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns the path that symbolic links lead to, even if no file exists there yet. */
static const char *link_target(const char *path) {
    enum { MOST_LINKS = 40 };
    char target[PATH_MAX];
    for (int i = 0; i < MOST_LINKS; i++) {
        int length = (int)readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        path = format("%s%.*s", target[0] == '/' ? "" : format("%s/", folder_of(path)), length,
                      target);
    }
    return path;
}

static bool is_same_inode(const char *left, const char *right) {
    struct stat a, b;
    return stat(left, &a) == 0 && stat(right, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* Returns whether both paths name the same regular file, or would once it is created. Devices and
 * pipes do not count, since writing to them overwrites nothing. */
static bool is_same_file(const char *left, const char *right) {
    struct stat about;
    if (stat(left, &about) == 0)
        return S_ISREG(about.st_mode) && is_same_inode(left, right);
    left = link_target(left);
    right = link_target(right);
    return strcmp(file_name(left), file_name(right)) == 0 &&
           is_same_inode(folder_of(left), folder_of(right));
}

/* Adds to `inputs` the files that an argument refers to. FILE:NAME refers to FILE. NAME.in may be a
 * saved failure, so its companions NAME.json and NAME.out are added too. */
static void add_input(string_list *inputs, const char *word) {
    APPEND(inputs,
           strcmp(word, "-") == 0 ? "/dev/stdin" : split_kernel_name(word, &(const char *){NULL}));
    if (!ends_with(word, ".in"))
        return;
    int stem = (int)(strlen(word) - strlen(".in"));
    APPEND(inputs, format("%.*s.json", stem, word));
    APPEND(inputs, format("%.*s.out", stem, word));
}

/* Adds every word of a shell command, since any of them may be a file that it runs or reads. */
static void add_shell_command(string_list *inputs, const char *text) {
    static const char breaks[] = " \t\n'\"<|;&()";
    add_input(inputs, text);
    while (*(text += strspn(text, breaks))) {
        size_t length = strcspn(text, breaks);
        APPEND(inputs, format("%.*s", (int)length, text));
        text += length;
    }
}

static string_list inputs_of(const options *chosen) {
    string_list inputs = {0};
    const char *grids = chosen->grids.input;
    add_input(&inputs, "-");
    for (option_id id = OPTION_END; id < OPTION_COUNT; id++)
        FOR_EACH (each, &chosen->values[id])
            if (id == OPTION_INPUT || id == OPTION_PAIR || id == OPTION_PROBLEM ||
                id == OPTION_LOAD)
                add_input(&inputs, *each);
            else if (id == OPTION_REFERENCE || strcmp(option_texts[id].argument, "COMMAND") == 0)
                add_shell_command(&inputs, *each);
    FOR_EACH (each, &chosen->arguments)
        if (each > chosen->arguments.items || index_of_name(problem_names(), *each) < 0)
            add_input(&inputs, *each);
    for (const char *const *word = chosen->program_words; word && *word; word++)
        add_input(&inputs, *word);
    string_list cases = grids && is_folder(grids) ? files_in(grids, ".in") : (string_list){0};
    FOR_EACH (each, &cases)
        add_input(&inputs, *each);
    free(cases.items);
    return inputs;
}

void refuse_overwrites(const options *chosen) {
    /* The first FILES options in `outputs` name files. The rest name folders, which several options
     * may share, since nothing in a folder is overwritten. */
    enum { FILES = 4 };
    static const option_id outputs[] = {OPTION_PLOT, OPTION_JSON, OPTION_MARKDOWN, OPTION_HTML,
                                        OPTION_OUT,  OPTION_SAVE, OPTION_CORPUS};
    for (size_t i = 0; i < FILES; i++) {
        const char *path = last_value(chosen, outputs[i]), *option = option_texts[outputs[i]].name;
        if (!path)
            continue;
        string_list inputs = inputs_of(chosen);
        keep_until_exit(inputs.items);
        FOR_EACH (input, &inputs)
            if (is_same_file(path, *input) && file_exists(path))
                fail("--%s %s would overwrite %s, which this command reads; choose another name",
                     option, printable(path), printable(*input));
        /* Several outputs may share stdout or stderr, where one is written after another. */
        if (is_same_inode(path, "/dev/stdout") || is_same_inode(path, "/dev/stderr"))
            continue;
        for (size_t j = i + 1; j < COUNT_OF(outputs); j++)
            if (last_value(chosen, outputs[j]) &&
                is_same_file(path, last_value(chosen, outputs[j])))
                fail("--%s and --%s would both write %s; give each its own name", option,
                     option_texts[outputs[j]].name, printable(path));
    }
}
