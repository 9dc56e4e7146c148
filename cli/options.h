/* Every option of every command, parsed and checked in one place. */
#pragma once

#include "bench/reports/reports.h"

/* One row for each option: its id, its name, its argument and its help. */
#define OPTIONS(ROW)                                                                               \
    ROW(OPTION_LOAD, "load", "FILE...", "use the kernels of a .c, .cpp, .py or .so file")          \
    ROW(OPTION_KERNEL, "kernel", "NAME...", "only these kernels")                                  \
    ROW(OPTION_SIZE, "size", "ROWSxCOLS...",                                                       \
        "the grid's size (1000x1000; for gen, a problem file's largest)")                          \
    ROW(OPTION_PATTERN, "pattern", "NAME...", "what fills the grid (random)")                      \
    ROW(OPTION_VALUES, "values", "LO..HI", "the range of the cells (the problem's, or 0..100)")    \
    ROW(OPTION_SEED, "seed", "N", "the seed of all random choices (1)")                            \
    ROW(OPTION_MIN, "min", NULL, "seek the least total, not the greatest")                         \
    ROW(OPTION_BAND, "band", "N", "close the cells over N from the corners' diagonals (none)")     \
    ROW(OPTION_METRIC, "metric", "NAME",                                                           \
        "pairs of series, by sqeuclidean, euclidean, cityblock or cosine")                         \
    ROW(OPTION_DIMS, "dims", "N", "pairs of series, with so many values in a frame")               \
    ROW(OPTION_PAIR, "pair", "X Y", "read a pair from two files, with a frame in each row")        \
    ROW(OPTION_DIVERGENCE, "divergence", "PERCENT|unrelated...",                                   \
        "how much the two series of a timed pair differ (unrelated and 2)")                        \
    ROW(OPTION_FORMAT, "format", "judge|matrix", "the kind of file (told from its first line)")    \
    ROW(OPTION_PATH, "path", NULL, "time finding a path as well as the total")                     \
    ROW(OPTION_TABLE, "table", NULL, "also print the best total to each cell")                     \
    ROW(OPTION_PLOT, "plot", "FILE.svg", "draw the cells as a heat map, under a best path")        \
    ROW(OPTION_INPUT, "input", "FILE|DIR",                                                         \
        "replay a finding or any grid file, or a folder of .in files")                             \
    ROW(OPTION_TIME, "time", "SECONDS", "how long to search (10)")                                 \
    ROW(OPTION_TIME_LIMIT, "time-limit", "SECONDS", "the most that one call may take (2)")         \
    ROW(OPTION_OUT, "out", "DIR", "where findings are saved (gridpath-findings)")                  \
    ROW(OPTION_JOBS, "jobs", "N", "fuzz in this many processes (1)")                               \
    ROW(OPTION_CORPUS, "corpus", "DIR", "start from the inputs here, and add what is learned")     \
    ROW(OPTION_MEMORY_LIMIT, "memory-limit", "MIB", "the most resident memory allowed (1024)")     \
    ROW(OPTION_MAX_SIDE, "max-side", "N", "the longest side to try (the judge's)")                 \
    ROW(OPTION_PROGRAM, "program", "COMMAND",                                                      \
        "time a whole program instead of kernels; repeatable")                                     \
    ROW(OPTION_JSON, "json", "FILE", "save the samples, in Google Benchmark's schema")             \
    ROW(OPTION_MARKDOWN, "markdown", "FILE", "write the report as Markdown")                       \
    ROW(OPTION_HTML, "html", "FILE", "write the report as one page with plots")                    \
    ROW(OPTION_BASE, "base", "REF",                                                                \
        "take OLD from this git revision of FILE; REF... is the merge base")                       \
    ROW(OPTION_HISTORY, "history", "A..B", "time the kernel file at each commit from A to B")      \
    ROW(OPTION_BUILD, "build", "COMMAND", "with --base: the shell command that makes FILE")        \
    ROW(OPTION_PROBLEM, "problem", "PROBLEM", "only this problem")                                 \
    ROW(OPTION_THRESHOLD, "threshold", "PERCENT",                                                  \
        "the change that counts as slower or faster (5)")                                          \
    ROW(OPTION_INSTRUCTIONS, "instructions", NULL,                                                 \
        "count instructions with callgrind instead of timing")                                     \
    ROW(OPTION_ALLOW_MISSING, "allow-missing", NULL,                                               \
        "do not fail because a kernel has gone, or OLD cannot be built")                           \
    ROW(OPTION_REFERENCE, "reference", "FILE[:NAME]",                                              \
        "take the right totals from this kernel of yours")                                         \
    ROW(OPTION_SAVE, "save", "DIR", "write the inputs and their answers as a test set")            \
    ROW(OPTION_TOLERANCE, "tolerance", "RELATIVE",                                                 \
        "how far a real total may be off (what rounding explains)")                                \
    ROW(OPTION_TYPE, "type", "u8|i32|f32|f64",                                                     \
        "the type of the cells (the narrowest that holds them)")                                   \
    ROW(OPTION_ROW_LABELS, "row-labels", "yes|no", "whether a matrix's first column holds labels") \
    ROW(OPTION_HEADER, "header", "yes|no",                                                         \
        "whether a matrix's first line holds the columns' names")                                  \
    ROW(OPTION_COLUMNS, "columns", "LIST",                                                         \
        "read only these columns, by name or number: ax,ay or 2-")                                 \
    ROW(OPTION_DECIMAL, "decimal", "point|comma",                                                  \
        "the decimal mark, where the file leaves it in doubt")                                     \
    ROW(OPTION_TIME_AXIS, "time-axis", "0|-1",                                                     \
        "with --pair: each row is a frame (0), or each column is (-1)")                            \
    ROW(OPTION_ALLOW_LEAKS, "allow-leaks", NULL, "make a memory leak a note, and go on")           \
    ROW(OPTION_CHECKER, "checker", "COMMAND", "judge the output with this testlib-style checker")  \
    ROW(OPTION_HELP, "help", NULL, "show this help")

#define ROW(id, ...) id,
typedef enum { OPTION_END, OPTIONS(ROW) OPTION_COUNT } option_id;
#undef ROW

typedef struct {
    const char *name, *argument, *help; /* a flag has no argument */
} option_text;

extern const option_text option_texts[OPTION_COUNT];

typedef struct {
    bool given[OPTION_COUNT];
    string_list values[OPTION_COUNT]; /* of each option, as the user typed them */
    string_list arguments;
    const char *const *program_words; /* what follows `--`, for a command that runs a program */
    const char *command_line;

    const char *problem_word, *reference, *save, *out, *plot;
    /* Parsing sets the question's plain numbers, and resolve_question fills in the rest. */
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
    const char *help, *argument; /* NULL: the option's usual text */
} accepted_option;

/* The one source of a command's parsing, its --help and its part of the manual page. */
typedef struct {
    const char *name, *arguments, *summary, *example;
    const accepted_option *accepts; /* ends with OPTION_END */
    size_t max_arguments;
    bool runs_program;
    exit_status (*run)(options *chosen);
} command;

/* Whether kernel files may be the command's plain arguments, as in `check mine.c`. */
bool takes_kernel_files(const command *self);

/* `argv` starts with the command's name. The result lasts until exit. */
options *parse_options(const command *self, int argc, const char **argv);

/* The last value that the option was given, or NULL. */
const char *last_value(const options *chosen, option_id id);

/* overwrites.c: fails the command if one of its outputs is also an input, or another output. */
void refuse_overwrites(const options *chosen);

/* What a command needs its question to say. */
enum {
    NEEDS_PROBLEM = 1,   /* the user must name a problem */
    JUDGES_KERNELS = 2,  /* so --reference is a kernel file */
    JUDGES_PROGRAMS = 4, /* so --reference is a shell command */
    BRINGS_RULES = 8,    /* see the question's `rules_come_later` */
    JUDGES_NOTHING = 16  /* so a loaded kernel may compute whatever it likes */
};

/* Resolves the options into the command's question. The problem is that of --problem, or else
 * `word`, which may be NULL. Fails the command if the options do not fit together. */
const question *resolve_question(options *chosen, const char *word, unsigned needs);

static inline const char *first_argument(const options *chosen) {
    return chosen->arguments.count ? chosen->arguments.items[0] : NULL;
}

/* Fails the command if a grid of the --size, --values or --max-side given cannot be written in the
 * problem's layout. */
void require_writable_grids(const options *chosen);

/* Fails the command if it has both a file of grids and options that generate them. */
void require_one_source_of_grids(const options *chosen);
