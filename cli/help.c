/* --help and the manual page: two views of the command tables. */
#include "commands.h"

static const char *const purpose =
    "check and time dynamic programs that find the best path through a grid";
static const char *const exit_statuses[] = {
    "all held, and something was really checked",
    "a finding: a wrong answer, a crash, a hang or a memory fault",
    "cannot do it: usage, bad input, no path, a missing tool, nothing checked",
    "compare: a kernel is slower, or has gone",
};

static const char *problem_list(void) {
    return format("%s, or a problem file (FILE.json)", joined(problem_names(), " "));
}

static const char *option_usage(const accepted_option *option) {
    const option_text *text = &option_texts[option->id];
    const char *argument = option->argument ? option->argument : text->argument;
    return argument ? format("--%s %s", text->name, argument) : format("--%s", text->name);
}

static const char *option_help(const accepted_option *option) {
    return option->help ? option->help : option_texts[option->id].help;
}

void print_overview(FILE *out, const command *const *all) {
    fprintf(out, "gridpath: %s\n\nusage: gridpath COMMAND [ARGUMENT]... | --help | --version\n\n",
            purpose);
    for (; *all; all++)
        fprintf(out, "  %-10s%s\n", (*all)->name, (*all)->summary);
    fprintf(out, "\nproblems: %s\n\nexit status:\n", problem_list());
    for (size_t i = 0; i < COUNT_OF(exit_statuses); i++)
        fprintf(out, "  %zu  %s\n", i, exit_statuses[i]);
    fputs("\n`gridpath COMMAND --help` lists a command's options.\n", out);
}

void print_help(const command *self) {
    printf("gridpath %s: %s\n\nusage: gridpath %s %s\n\n", self->name, self->summary, self->name,
           self->arguments);
    bool has_patterns = false;
    for (const accepted_option *option = self->accepts; option->id; option++) {
        printf("  %-25s%s\n", option_usage(option), option_help(option));
        has_patterns |= option->id == OPTION_PATTERN;
    }
    printf("\nproblems: %s\n", problem_list());
    if (has_patterns)
        printf("patterns: %s\n", joined(pattern_names, " "));
    printf("example: gridpath %s %s\n", self->name, self->example);
}

/* Prints a line of roff. Hyphens are escaped, since roff may render a plain one as another
 * character. */
static void put_roff(const char *markup, const char *text) {
    fputs(markup, stdout);
    for (; *text; text++)
        printf("%s%c", *text == '-' ? "\\" : "", *text);
    putchar('\n');
}

void print_manual(const command *const *all) {
    printf(".TH GRIDPATH 1 \"\" \"gridpath %s\"\n", GRIDPATH_VERSION);
    put_roff(".SH NAME\n", format("gridpath - %s", purpose));
    put_roff(".SH SYNOPSIS\n", "gridpath COMMAND [ARGUMENT]... | --help | --version");
    put_roff(".SH DESCRIPTION\n", format("The problems are: %s.", problem_list()));
    put_roff(".PP\n", format("The patterns are: %s.", joined(pattern_names, " ")));
    put_roff(".PP\n", "Defaults stand in brackets after each option.");
    for (puts(".SH COMMANDS"); *all; all++) {
        put_roff(".SS ", format("gridpath %s %s", (*all)->name, (*all)->arguments));
        put_roff("", (*all)->summary);
        for (const accepted_option *option = (*all)->accepts; option->id; option++) {
            put_roff(".TP\n.B ", option_usage(option));
            put_roff("", option_help(option));
        }
        put_roff(".PP\nExample:\n.B ", format("gridpath %s %s", (*all)->name, (*all)->example));
    }
    puts(".SH EXIT STATUS");
    for (size_t i = 0; i < COUNT_OF(exit_statuses); i++)
        put_roff(format(".TP\n.B %zu\n", i), exit_statuses[i]);
    put_roff(".SH ENVIRONMENT\n", "CC, CXX, CFLAGS, CXXFLAGS, LDFLAGS and LDLIBS build kernel "
                                  "files. PYTHON names the interpreter for Python kernels. "
                                  "NO_COLOR turns colour off. TMPDIR holds scratch files.");
    put_roff(".SH SEE ALSO\n",
             "The full manual is in share/doc/gridpath, under the prefix of this installation.");
}
