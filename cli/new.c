/* `gridpath new`: writes a simple kernel file for the user to start from. */
#include "commands.h"
#include "starter.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <sys/stat.h>

static const char *as_argument(const char *path) {
    return shell_word(*path == '-' ? format("./%s", path) : path);
}

static void print_next_commands(const options *chosen, const char *path) {
    const char *arguments = as_argument(path);
    /* A kernel generated from a JSON problem file does not record its problem or goal, so the
     * suggested commands must include them. */
    if (chosen->asked.problem.is_from_file)
        arguments = format("%s %s%s", as_argument(chosen->problem_word), arguments,
                           chosen->given[OPTION_MIN] ? " --min" : "");
    printf("Wrote %s, a simple kernel for %s. Change it as you like, and then run:\n\n",
           printable(path), chosen->asked.problem.name);
    printf("  gridpath check %s   # is it right?\n", arguments);
    printf("  gridpath fuzz %s    # search for rarer faults\n", arguments);
    printf("  gridpath bench %s   # how fast is it?\n", arguments);
}

static exit_status run(options *chosen) {
    if (chosen->arguments.count != 2 || is_kernel_file_name(first_argument(chosen)))
        fail("name a problem and then a file, as in `gridpath new maze mine.c`; the problems are "
             "%s, or a problem file",
             joined(problem_names(), ", "));
    const question *asked = resolve_question(chosen, first_argument(chosen), NEEDS_PROBLEM);
    const char *path = chosen->arguments.items[1];
    if (!ends_with(path, ".c") && !ends_with(path, ".py"))
        fail("%s: the file's name must end in .c for C, or in .py for Python", printable(path));
    if (index_of_name(ARGV("gridpath.py", "numpy.py"), file_name(path)) >= 0)
        fail("%s would hide a package that it imports; choose another name", printable(path));
    const char *text = starter_text(&asked->problem, ends_with(path, ".py"));
    if (!text)
        fail("%s has no \"moves\", so gridpath cannot tell what its kernel should compute; add "
             "them, or start from a named problem and check your kernel with --reference",
             printable(chosen->problem_word));
    if (lstat(path, &(struct stat){0}) == 0 || !claim_file(path, text))
        fail("%s already exists, and was left as it is; choose another name", printable(path));
    print_next_commands(chosen, path);
    return EXIT_PASSED;
}

const command new_command = {
    .name = "new",
    .arguments = "PROBLEM FILE [OPTION]...",
    .summary = "write a simple, correct kernel to start from, in C or Python",
    .details = "A kernel is a function that finds the best total of a grid. FILE ends in .c or "
               ".py, and is never overwritten.",
    .example = "maze mine.c\nseam carve.py --min\nproblem.json mine.c",
    .accepts = ACCEPTS({.id = OPTION_MIN}),
    .max_arguments = 2,
    .run = run,
};
