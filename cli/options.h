/* Every option of every command, parsed and checked in one place. */
#pragma once

#include "bench/reports/reports.h"

/* The headings under which --help groups the options, in order. */
typedef enum {
    GROUP_SUBJECT,
    GROUP_PROBLEM,
    GROUP_GRIDS,
    GROUP_RUN,
    GROUP_OUTPUT,
    GROUP_READING,
    GROUP_PAIRS,
    GROUP_COUNT
} option_group;

/* One row for each option: its id, its name, its argument, its group and its help. Shells show the
 * help's first sentence when they complete the option. */
#define OPTIONS(ROW)                                                                               \
    ROW(OPTION_LOAD, "load", "FILE...", GROUP_SUBJECT,                                             \
        "Use the kernels in these .c, .cpp, .py or .so files. Default: the built-in kernels.")     \
    ROW(OPTION_KERNEL, "kernel", "NAME...", GROUP_SUBJECT,                                         \
        "Use only the kernels that have these names. Default: all.")                               \
    ROW(OPTION_SIZE, "size", "ROWSxCOLS...", GROUP_GRIDS,                                          \
        "The size of the grids. Default: 1000x1000, or the nearest size that is allowed.")         \
    ROW(OPTION_PATTERN, "pattern", "NAME...", GROUP_GRIDS,                                         \
        "How the cells are filled. Default: random.")                                              \
    ROW(OPTION_VALUES, "values", "LO..HI", GROUP_GRIDS,                                            \
        "The least and the greatest value of a cell. Default: the problem's range, usually "       \
        "0..100.")                                                                                 \
    ROW(OPTION_SEED, "seed", "N", GROUP_GRIDS, "The seed for all random choices. Default: 1.")     \
    ROW(OPTION_MIN, "min", NULL, GROUP_PROBLEM, "Find the least total instead of the greatest.")   \
    ROW(OPTION_BAND, "band", "N", GROUP_PROBLEM,                                                   \
        "Keep paths within N cells of the diagonal (the Sakoe-Chiba radius). Default: no band.")   \
    ROW(OPTION_PARAM, "param", "NAME=VALUE", GROUP_PROBLEM,                                        \
        "Fix a parameter, such as a gap penalty or a tile size. Repeat the option to fix "         \
        "several.")                                                                                \
    ROW(OPTION_BATCH, "batch", "N", GROUP_GRIDS,                                                   \
        "The number of items in a timed call of a kernel that takes batches. Default: 8.")         \
    ROW(OPTION_METRIC, "metric", "NAME", GROUP_PAIRS,                                              \
        "Use two series instead of a grid, with this distance between their frames. Default: the " \
        "kernel's own, or sqeuclidean.")                                                           \
    ROW(OPTION_DIMS, "dims", "N", GROUP_PAIRS,                                                     \
        "Use two series instead of a grid, with N values in each frame (time step).")              \
    ROW(OPTION_PAIR, "pair", "X Y", GROUP_PAIRS,                                                   \
        "Read the two series from these files, with one frame in each row. Sequences come from "   \
        "FASTA or FASTQ files.")                                                                   \
    ROW(OPTION_DIVERGENCE, "divergence", "PERCENT|unrelated...", GROUP_PAIRS,                      \
        "How much the two timed series differ. Default: both unrelated and 2.")                    \
    ROW(OPTION_FORMAT, "format", "judge|matrix", GROUP_READING,                                    \
        "Whether the file is an online judge's input, which starts with its size, or a bare "      \
        "matrix. Default: told from the file.")                                                    \
    ROW(OPTION_PATH, "path", NULL, GROUP_PROBLEM, "Time finding a best path, not only its total.") \
    ROW(OPTION_TABLE, "table", NULL, GROUP_OUTPUT,                                                 \
        "Also print the best total of a path to each cell.")                                       \
    ROW(OPTION_PLOT, "plot", "FILE.svg", GROUP_OUTPUT,                                             \
        "Draw the grid as a heat map, with a best path on it.")                                    \
    ROW(OPTION_INPUT, "input", "FILE|DIR", GROUP_READING,                                          \
        "Use a saved finding, a file of grids, or a folder of .in files instead of generated "     \
        "grids.")                                                                                  \
    ROW(OPTION_TIME, "time", "SECONDS", GROUP_RUN, "How long to search. Default: 10.")             \
    ROW(OPTION_TIME_LIMIT, "time-limit", "SECONDS", GROUP_RUN,                                     \
        "Report a hang if one call takes longer than this. Default: 2.")                           \
    ROW(OPTION_OUT, "out", "DIR", GROUP_OUTPUT,                                                    \
        "Save failing inputs (findings) in this folder. Default: gridpath-findings.")              \
    ROW(OPTION_JOBS, "jobs", "N", GROUP_RUN, "Fuzz in N processes at once. Default: 1.")           \
    ROW(OPTION_CORPUS, "corpus", "DIR", GROUP_RUN,                                                 \
        "Start from the inputs in this folder, and save new ones there for the next run.")         \
    ROW(OPTION_MEMORY_LIMIT, "memory-limit", "MIB", GROUP_RUN,                                     \
        "Fail the program if it uses more resident memory than this. Default: 1024.")              \
    ROW(OPTION_MAX_SIDE, "max-side", "N", GROUP_GRIDS,                                             \
        "The most rows, and the most columns, to try. Default: the problem's limit.")              \
    ROW(OPTION_PROGRAM, "program", "COMMAND", GROUP_SUBJECT,                                       \
        "Time this shell command instead of kernels. Repeat the option to time several.")          \
    ROW(OPTION_JSON, "json", "FILE", GROUP_OUTPUT,                                                 \
        "Save the timings as JSON, in Google Benchmark's format.")                                 \
    ROW(OPTION_MARKDOWN, "markdown", "FILE", GROUP_OUTPUT, "Write the report as Markdown.")        \
    ROW(OPTION_HTML, "html", "FILE", GROUP_OUTPUT,                                                 \
        "Write the report as one web page, with plots.")                                           \
    ROW(OPTION_BASE, "base", "REF", GROUP_SUBJECT,                                                 \
        "Compare FILE with its version at this git revision. With three dots, as in main..., use " \
        "the commit where your branch began.")                                                     \
    ROW(OPTION_HISTORY, "history", "A..B", GROUP_SUBJECT,                                          \
        "Time the kernel file at each git commit from A to B, both included.")                     \
    ROW(OPTION_BUILD, "build", "COMMAND", GROUP_SUBJECT,                                           \
        "Run this shell command in each git revision to build the kernel file. Default: gridpath " \
        "compiles the file itself.")                                                               \
    ROW(OPTION_PROBLEM, "problem", "PROBLEM", GROUP_PROBLEM,                                       \
        "Use only this problem. Default: all that the kernels solve.")                             \
    ROW(OPTION_THRESHOLD, "threshold", "PERCENT", GROUP_RUN,                                       \
        "The smallest change in time that counts as slower or faster. Default: 5.")                \
    ROW(OPTION_INSTRUCTIONS, "instructions", NULL, GROUP_RUN,                                      \
        "Count instructions with callgrind instead of timing, which also works on a busy "         \
        "machine.")                                                                                \
    ROW(OPTION_ALLOW_MISSING, "allow-missing", NULL, GROUP_RUN,                                    \
        "Do not fail if NEW lacks a kernel of OLD, or if OLD cannot be built.")                    \
    ROW(OPTION_REFERENCE, "reference", "FILE[:NAME]", GROUP_RUN,                                   \
        "Take the right answers from this kernel of yours. Default: gridpath's own reference.")    \
    ROW(OPTION_SAVE, "save", "DIR", GROUP_OUTPUT,                                                  \
        "Write the inputs and their right answers to this folder, as a test set.")                 \
    ROW(OPTION_TOLERANCE, "tolerance", "RELATIVE", GROUP_RUN,                                      \
        "The relative error allowed in a floating-point total, such as 1e-6. Default: only what "  \
        "rounding can explain.")                                                                   \
    ROW(OPTION_TYPE, "type", "u8|i32|f32|f64", GROUP_PROBLEM,                                      \
        "The type of the cells. Default: the narrowest that holds them.")                          \
    ROW(OPTION_ROW_LABELS, "row-labels", "yes|no", GROUP_READING,                                  \
        "Whether the first column holds labels instead of cells.")                                 \
    ROW(OPTION_HEADER, "header", "yes|no", GROUP_READING,                                          \
        "Whether the first line holds the columns' names.")                                        \
    ROW(OPTION_COLUMNS, "columns", "LIST", GROUP_READING,                                          \
        "Read only these columns, by name or by number from 1, as in ax,ay or 2-5. Default: all.") \
    ROW(OPTION_DECIMAL, "decimal", "point|comma", GROUP_READING,                                   \
        "The decimal mark, for a file in which a comma could mean two things.")                    \
    ROW(OPTION_TIME_AXIS, "time-axis", "0|-1", GROUP_READING,                                      \
        "With --pair: whether each row is a frame (0), or each column (-1).")                      \
    ROW(OPTION_ALLOW_LEAKS, "allow-leaks", NULL, GROUP_RUN, "Do not look for memory leaks.")       \
    ROW(OPTION_CHECKER, "checker", "COMMAND", GROUP_RUN,                                           \
        "Judge the program's output with this testlib-style checker. Default: compare it with "    \
        "the right output, word by word.")                                                         \
    ROW(OPTION_HELP, "help", NULL, GROUP_OUTPUT, "Show this help.")

#define ROW(id, ...) id,
typedef enum { OPTION_END, OPTIONS(ROW) OPTION_COUNT } option_id;
#undef ROW

typedef struct {
    const char *name, *argument; /* `argument` is NULL for a flag */
    option_group group;
    const char *help;
} option_text;

extern const option_text option_texts[OPTION_COUNT];

typedef struct {
    bool given[OPTION_COUNT];
    string_list values[OPTION_COUNT]; /* each option's values, as the user typed them */
    string_list arguments;
    const char *const *program_words; /* what follows `--`, for a command that runs a program */
    const char *command_line;

    const char *problem_word, *reference, *save, *out, *plot;
    /* What to test: the problem, goal, cell type, limits and reference. parse_options fills in what
     * comes straight from an option, and resolve_question works out the rest. */
    question asked;
    kernel_choice kernels;
    grid_choice grids;
    report_paths reports;
    string_list programs;
    const char *corpus, *base, *history, *build;
    double seconds, threshold_percent;
    size_t jobs, max_side;
} options;

typedef struct {
    option_id id;
    const char *help, *argument; /* these override the wording in OPTIONS, unless they are NULL */
} accepted_option;

static inline const char *option_help(const accepted_option *option) {
    return option->help ? option->help : option_texts[option->id].help;
}
static inline const char *option_argument(const accepted_option *option) {
    return option->argument ? option->argument : option_texts[option->id].argument;
}

/* Describes one command. Its parsing, --help, shell completion and manual entry come from this. */
typedef struct {
    const char *name, *arguments, *summary;
    const char *details;            /* a paragraph for --help, or NULL */
    const char *example;            /* the arguments of the examples, one example per line */
    const accepted_option *accepts; /* ends with OPTION_END */
    size_t max_arguments;
    bool runs_program;
    exit_status (*run)(options *chosen);
} command;

/* Returns whether the command accepts kernel files as plain arguments, as in `check mine.c`. */
bool takes_kernel_files(const command *self);

/* Parses a command's options; `argv[0]` is the command's name. The result is never freed. */
options *parse_options(const command *self, int argc, const char **argv);

/* Returns the last value that the option was given, or NULL. */
const char *last_value(const options *chosen, option_id id);

/* Exits with an error if an output file is also an input, or another output (overwrites.c). */
void refuse_overwrites(const options *chosen);

/* Flags for the `needs` argument of resolve_question. Each states a fact about the command. */
enum {
    NEEDS_PROBLEM = 1,   /* the user must name a problem */
    JUDGES_KERNELS = 2,  /* it checks kernels, so --reference is a kernel file */
    JUDGES_PROGRAMS = 4, /* it checks programs, so --reference is a shell command */
    BRINGS_RULES = 8,    /* each input, such as a saved failure, may state its own problem */
    JUDGES_NOTHING = 16, /* it checks no answers, so a kernel may compute anything */
    TIMES_KERNELS = 32   /* it times kernels, so --param may list several values */
};

/* Works out from the options what the command tests: the problem, goal, limits and reference. The
 * problem comes from --problem, or else from `word`, which may be NULL. Exits with an error if the
 * options conflict. */
const question *resolve_question(options *chosen, const char *word, unsigned needs);

static inline const char *first_argument(const options *chosen) {
    return chosen->arguments.count ? chosen->arguments.items[0] : NULL;
}

/* Exits with an error if the problem's file format cannot hold the grids that --size, --values or
 * --max-side ask for. */
void require_writable_grids(const options *chosen);

/* Exits with an error if an input file is given with options for generated grids, like --size. */
void require_one_source_of_grids(const options *chosen);
