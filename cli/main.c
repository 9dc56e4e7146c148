#include "commands.h"
#include "support/spelling.h"
#include "support/text.h"
#include "support/tools.h"

#include <errno.h>

const command *const commands[] = {
    &new_command,  &check_command,    &fuzz_command,    &stress_command,
    &call_command, &bench_command,    &compare_command, &solve_command,
    &gen_command,  &describe_command, &list_command,    &completion_command,
    NULL};

const char *const *command_names(void) {
    static const char *names[COUNT_OF(commands)];
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    return names;
}

static const command *find_command(const char *name) {
    const int index = index_of_name(command_names(), name);
    if (index < 0)
        fail("unknown command \"%s\"%s; see `gridpath --help`", printable(name),
             did_you_mean(name, *name == '-' ? ARGV("--help", "--version") : command_names()));
    return commands[index];
}

static exit_status dispatch(int argc, const char **argv) {
    if (argc == 0) {
        print_overview(stderr);
        return EXIT_CANNOT;
    }
    if (strcmp(argv[0], "--version") == 0) {
        puts("gridpath " GRIDPATH_VERSION);
    } else if (strcmp(argv[0], "--manual") == 0) {
        print_manual();
    } else if (index_of_name(ARGV("--help", "-h", "help"), argv[0]) >= 0) {
        argc > 1 ? print_help(find_command(argv[1])) : print_overview(stdout);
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
