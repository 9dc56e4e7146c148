/* Every option of every command, parsed and checked in one place. */
#pragma once

#include "bench/reports/reports.h"

typedef enum {
    OPTION_END,
    OPTION_LOAD,
    OPTION_KERNEL,
    OPTION_SIZE,
    OPTION_PATTERN,
    OPTION_VALUES,
    OPTION_SEED,
    OPTION_MIN,
    OPTION_BAND,
    OPTION_METRIC,
    OPTION_DIMS,
    OPTION_PAIR,
    OPTION_DIVERGENCE,
    OPTION_FORMAT,
    OPTION_PATH,
    OPTION_TABLE,
    OPTION_PLOT,
    OPTION_INPUT,
    OPTION_TIME,
    OPTION_TIME_LIMIT,
    OPTION_OUT,
    OPTION_JOBS,
    OPTION_CORPUS,
    OPTION_MEMORY_LIMIT,
    OPTION_MAX_SIDE,
    OPTION_PROGRAM,
    OPTION_JSON,
    OPTION_MARKDOWN,
    OPTION_HTML,
    OPTION_BASE,
    OPTION_BUILD,
    OPTION_PROBLEM,
    OPTION_THRESHOLD,
    OPTION_INSTRUCTIONS,
    OPTION_ALLOW_MISSING,
    OPTION_REFERENCE,
    OPTION_SAVE,
    OPTION_TOLERANCE,
    OPTION_TYPE,
    OPTION_ROW_LABELS,
    OPTION_HEADER,
    OPTION_COLUMNS,
    OPTION_DECIMAL,
    OPTION_TIME_AXIS,
    OPTION_ALLOW_LEAKS,
    OPTION_CHECKER,
    OPTION_HELP,
    OPTION_COUNT
} option_id;

typedef struct {
    const char *name, *argument, *help; /* a flag has no argument */
} option_text;

extern const option_text option_texts[OPTION_COUNT];

typedef struct {
    bool given[OPTION_COUNT];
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
    const char *corpus, *base, *build;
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

/* `argv` starts with the command's name. The result lasts until exit. */
options *parse_options(const command *self, int argc, const char **argv);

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
