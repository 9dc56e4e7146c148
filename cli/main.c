#include "commands.h"
#include "support/text.h"
#include "support/tools.h"

#include <errno.h>

static const command *const commands[] = {&solve_command,
                                          &gen_command,
                                          &describe_command,
                                          &list_command,
                                          &check_command,
                                          &fuzz_command,
                                          &call_command,
                                          &stress_command,
                                          &bench_command,
                                          &compare_command,
                                          NULL};

static const command *find_command(const char *name) {
    for (const command *const *each = commands; *each; each++)
        if (strcmp((*each)->name, name) == 0)
            return *each;
    fail("unknown command \"%s\"; see `gridpath --help`", printable(name));
}

static exit_status dispatch(int argc, const char **argv) {
    if (argc == 0) {
        print_overview(stderr, commands);
        return EXIT_CANNOT;
    }
    if (strcmp(argv[0], "--version") == 0) {
        puts("gridpath " GRIDPATH_VERSION);
    } else if (strcmp(argv[0], "--manual") == 0) {
        print_manual(commands);
    } else if (index_of_name(ARGV("--help", "-h", "help"), argv[0]) >= 0) {
        argc > 1 ? print_help(find_command(argv[1])) : print_overview(stdout, commands);
    } else {
        const command *named = find_command(argv[0]);
        options *chosen = parse_options(named, argc, argv);
        if (!chosen->given[OPTION_HELP]) {
            refuse_overwrites(chosen);
            return named->run(chosen);
        }
        print_help(named);
    }
    return EXIT_PASSED;
}

int main(int argc, char **argv) {
    occupy_standard_streams();
    exit_status status = dispatch(argc - 1, (const char **)argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output: %s", strerror(errno));
    return (int)status;
}
