/* Prints --help and the manual page, both from the tables of commands and options. */
#include "commands.h"

enum { WIDTH = 79, COMMAND_COLUMN = 14, OPTION_COLUMN = 26 };

static const char *const purpose = "check and time dynamic programs that find a grid's best path";
static const char *const exit_statuses[] = {
    "Success. After a check, this means that answers were compared and all were right.",
    "A fault was found: a wrong answer, a crash, a hang or a memory error.",
    "It could not be done: bad usage or input, no path, a missing tool, or nothing was checked.",
    "From compare: a kernel is slower, or is missing from the new version.",
};

/* The headings in --help. Each is printed above its `first` command. */
static const struct {
    const command *first;
    const char *heading;
} command_groups[] = {{&new_command, "Start"},
                      {&check_command, "Is it right?"},
                      {&bench_command, "Is it faster?"},
                      {&solve_command, "Work with grids"},
                      {&list_command, "Other commands"}};

static const char *const option_groups[GROUP_COUNT] = {
    [GROUP_SUBJECT] = "What to run",   [GROUP_PROBLEM] = "The problem",
    [GROUP_GRIDS] = "Generated grids", [GROUP_RUN] = "Running and judging",
    [GROUP_OUTPUT] = "Output",         [GROUP_PAIRS] = "Pairs of series, as for dtw",
    [GROUP_READING] = "Reading a file"};

static const char *problem_list(void) {
    return format("%s, or a problem file of your own (FILE.json)", joined(problem_names(), ", "));
}

static const char *option_usage(const accepted_option *option) {
    const char *name = option_texts[option->id].name, *argument = option_argument(option);
    return argument ? format("--%s %s", name, argument) : format("--%s", name);
}

static const char *full_help(const accepted_option *option) {
    const char *const *names = option->id == OPTION_PATTERN  ? pattern_names
                               : option->id == OPTION_METRIC ? metric_names
                                                             : NULL;
    return names ? format("%s Choose from: %s.", option_help(option), joined(names, ", "))
                 : option_help(option);
}

/* Prints the label, and then the text in a column that starts at `indent`, broken between words. */
static void put_wrapped(FILE *out, const char *label, int indent, const char *text) {
    int column = fprintf(out, "%s", label);
    if (column > indent) {
        fputc('\n', out);
        column = 0;
    }
    while (*text) {
        /* Never break the line directly after "Default:". */
        const size_t kept = starts_with(text, "Default: ") ? strlen("Default: ") : 0;
        const int length = (int)(kept + strcspn(text + kept, " "));
        if (column > indent && column + 1 + length > WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%.*s", column > indent ? 1 : indent - column, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    fputc('\n', out);
}

void print_overview(FILE *out) {
    fprintf(out, "gridpath: %s\n\nUsage: gridpath COMMAND [ARGUMENT]... | --help | --version\n",
            purpose);
    for (const command *const *each = commands; *each; each++) {
        for (size_t i = 0; i < COUNT_OF(command_groups); i++)
            if (command_groups[i].first == *each)
                fprintf(out, "\n%s\n", command_groups[i].heading);
        put_wrapped(out, format("  %s  ", (*each)->name), COMMAND_COLUMN, (*each)->summary);
    }
    fputs("\nExamples:\n"
          "  gridpath new maze mine.c           # write a kernel, and then edit it\n"
          "  gridpath check mine.c              # is it still right?\n"
          "  gridpath bench mine.c              # how fast is it?\n"
          "  gridpath stress maze -- ./a.out    # test a solution for an online judge\n\n",
          out);
    put_wrapped(out, "Problems: ", strlen("Problems: "), problem_list());
    fputs("\nExit status:\n", out);
    for (size_t i = 0; i < COUNT_OF(exit_statuses); i++)
        put_wrapped(out, format("  %zu", i), 5, exit_statuses[i]);
    fputs("\nRun `gridpath COMMAND --help` for a command's options and examples.\n", out);
}

void print_help(const command *self) {
    const char *title = format("gridpath %s: ", self->name);
    put_wrapped(stdout, title, (int)strlen(title), self->summary);
    putchar('\n');
    const char *usage = format("Usage: gridpath %s ", self->name);
    put_wrapped(stdout, usage, (int)strlen(usage), self->arguments);
    if (self->details) {
        putchar('\n');
        put_wrapped(stdout, "", 0, self->details);
    }
    puts("\nExamples:");
    for (const char *rest = self->example; *rest;)
        printf("  gridpath %s %s\n", self->name, take_line(&rest));
    for (option_group group = 0; group < GROUP_COUNT; group++) {
        size_t shown = 0;
        for (const accepted_option *option = self->accepts; option->id; option++) {
            if (option_texts[option->id].group != group)
                continue;
            if (shown++ == 0)
                printf("\n%s:\n", option_groups[group]);
            const char *label = format("  %s", option_usage(option));
            put_wrapped(stdout, strlen(label) == OPTION_COLUMN ? format("%s ", label) : label,
                        OPTION_COLUMN, full_help(option));
        }
    }
    if (strstr(self->arguments, "PROBLEM")) {
        putchar('\n');
        put_wrapped(stdout, "Problems: ", strlen("Problems: "), problem_list());
    }
}

/* Prints a line of roff. Hyphens are escaped, since roff may render a plain one as another
 * character. */
static void put_roff(const char *markup, const char *text) {
    fputs(markup, stdout);
    for (; *text; text++)
        printf("%s%c", *text == '-' ? "\\" : "", *text);
    putchar('\n');
}

void print_manual(void) {
    printf(".TH GRIDPATH 1 \"\" \"gridpath %s\"\n", GRIDPATH_VERSION);
    put_roff(".SH NAME\n", format("gridpath - %s", purpose));
    put_roff(".SH SYNOPSIS\n", "gridpath COMMAND [ARGUMENT]... | --help | --version");
    put_roff(".SH DESCRIPTION\n", format("The problems are: %s.", problem_list()));
    puts(".SH COMMANDS");
    for (const command *const *all = commands; *all; all++) {
        put_roff(".SS ", format("gridpath %s %s", (*all)->name, (*all)->arguments));
        put_roff("", (*all)->summary);
        if ((*all)->details)
            put_roff(".PP\n", (*all)->details);
        for (const accepted_option *option = (*all)->accepts; option->id; option++) {
            put_roff(".TP\n.B ", option_usage(option));
            put_roff("", full_help(option));
        }
        puts(".PP\nExamples:");
        for (const char *rest = (*all)->example; *rest;)
            put_roff(".br\n", format("gridpath %s %s", (*all)->name, take_line(&rest)));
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
