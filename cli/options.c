#include "options.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <popt.h>
#include <stdlib.h>

const option_text option_texts[OPTION_COUNT] = {
    [OPTION_LOAD] = {"load", "FILE...", "use the kernels of a .c, .cpp, .py or .so file"},
    [OPTION_KERNEL] = {"kernel", "NAME...", "only these kernels"},
    [OPTION_SIZE] = {"size", "ROWSxCOLS...",
                     "the grid's size (1000x1000; for gen, a problem file's largest)"},
    [OPTION_PATTERN] = {"pattern", "NAME...", "what fills the grid (random)"},
    [OPTION_VALUES] = {"values", "LO..HI", "the range of the cells (the problem's, or 0..100)"},
    [OPTION_SEED] = {"seed", "N", "the seed of all random choices (1)"},
    [OPTION_MIN] = {"min", NULL, "seek the least total, not the greatest"},
    [OPTION_BAND] = {"band", "N", "close the cells over N from the corners' diagonals (none)"},
    [OPTION_METRIC] = {"metric", "NAME",
                       "pairs of series, by sqeuclidean, euclidean, cityblock or cosine"},
    [OPTION_DIMS] = {"dims", "N", "pairs of series, with so many values in a frame"},
    [OPTION_PAIR] = {"pair", "X Y", "read a pair from two files, with a frame in each row"},
    [OPTION_DIVERGENCE] = {"divergence", "PERCENT|unrelated...",
                           "how much the two series of a timed pair differ (unrelated and 2)"},
    [OPTION_FORMAT] = {"format", "judge|matrix", "the kind of file (told from its first line)"},
    [OPTION_PATH] = {"path", NULL, "time finding a path as well as the total"},
    [OPTION_TABLE] = {"table", NULL, "also print the best total to each cell"},
    [OPTION_PLOT] = {"plot", "FILE.svg", "draw the cells as a heat map, under a best path"},
    [OPTION_INPUT] = {"input", "FILE|DIR",
                      "replay a finding or any grid file, or a folder of .in files"},
    [OPTION_TIME] = {"time", "SECONDS", "how long to search (10)"},
    [OPTION_TIME_LIMIT] = {"time-limit", "SECONDS", "the most that one call may take (2)"},
    [OPTION_OUT] = {"out", "DIR", "where findings are saved (gridpath-findings)"},
    [OPTION_JOBS] = {"jobs", "N", "fuzz in this many processes (1)"},
    [OPTION_CORPUS] = {"corpus", "DIR", "start from the inputs here, and add what is learned"},
    [OPTION_MEMORY_LIMIT] = {"memory-limit", "MIB", "the most resident memory allowed (1024)"},
    [OPTION_MAX_SIDE] = {"max-side", "N", "the longest side to try (the judge's)"},
    [OPTION_PROGRAM] = {"program", "COMMAND",
                        "time a whole program instead of kernels; repeatable"},
    [OPTION_JSON] = {"json", "FILE", "save the samples, in Google Benchmark's schema"},
    [OPTION_MARKDOWN] = {"markdown", "FILE", "write the report as Markdown"},
    [OPTION_HTML] = {"html", "FILE", "write the report as one page with plots"},
    [OPTION_BASE] = {"base", "REF",
                     "take OLD from this git revision of FILE; REF... is the merge base"},
    [OPTION_BUILD] = {"build", "COMMAND", "with --base: the shell command that makes FILE"},
    [OPTION_PROBLEM] = {"problem", "PROBLEM", "only this problem"},
    [OPTION_THRESHOLD] = {"threshold", "PERCENT", "the change that counts as slower or faster (5)"},
    [OPTION_INSTRUCTIONS] = {"instructions", NULL,
                             "count instructions with callgrind instead of timing"},
    [OPTION_ALLOW_MISSING] = {"allow-missing", NULL,
                              "do not fail because a kernel has gone, or OLD cannot be built"},
    [OPTION_REFERENCE] = {"reference", "FILE[:NAME]",
                          "take the right totals from this kernel of yours"},
    [OPTION_SAVE] = {"save", "DIR", "write the inputs and their answers as a test set"},
    [OPTION_TOLERANCE] = {"tolerance", "RELATIVE",
                          "how far a real total may be off (what rounding explains)"},
    [OPTION_TYPE] = {"type", "u8|i32|f32|f64",
                     "the type of the cells (the narrowest that holds them)"},
    [OPTION_ROW_LABELS] = {"row-labels", "yes|no", "whether a matrix's first column holds labels"},
    [OPTION_HEADER] = {"header", "yes|no",
                       "whether a matrix's first line holds the columns' names"},
    [OPTION_COLUMNS] = {"columns", "LIST",
                        "read only these columns, by name or number: ax,ay or 2-"},
    [OPTION_DECIMAL] = {"decimal", "point|comma",
                        "the decimal mark, where the file leaves it in doubt"},
    [OPTION_TIME_AXIS] = {"time-axis", "0|-1",
                          "with --pair: each row is a frame (0), or each column is (-1)"},
    [OPTION_ALLOW_LEAKS] = {"allow-leaks", NULL, "make a memory leak a note, and go on"},
    [OPTION_CHECKER] = {"checker", "COMMAND", "judge the output with this testlib-style checker"},
    [OPTION_HELP] = {"help", NULL, "show this help"},
};

static noreturn void refuse(option_id id, const char *text, const char *wanted) {
    fail("--%s needs %s, not \"%s\"", option_texts[id].name, wanted, printable(text));
}

static int one_of(const char *what, const char *const *names, const char *text) {
    int index = index_of_name(names, text);
    if (index >= 0)
        return index;
    fail("unknown %s \"%s\"; choose one of %s", what, printable(text), joined(names, ", "));
}

static yes_or_no parse_yes_or_no(const char *text) {
    return one_of("answer", ARGV("yes", "no"), text) ? SAID_NO : SAID_YES;
}

/* Reads a whole number in a range, followed by `then`, and moves past both. */
static bool scan_integer(const char **text, const char *then, long long low, long long high,
                         long long *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(*text, &end, 10);
    bool valid = end != *text && !errno && *value >= low && *value <= high &&
                 (*then ? starts_with(end, then) : !*end);
    *text = valid ? end + strlen(then) : *text;
    return valid;
}

static size_t whole_number(option_id id, const char *text, long long low, long long high) {
    long long value = 0;
    if (!scan_integer(&text, "", low, high, &value))
        refuse(id, text, format("a whole number from %lld to %lld", low, high));
    return (size_t)value;
}

static double real_number(option_id id, const char *text, bool allows_zero) {
    char *end = NULL;
    double value = strtod(text, &end);
    end += (id == OPTION_THRESHOLD || id == OPTION_DIVERGENCE) && end != text && *end == '%';
    if (end == text || *end || !(value >= 0 && value <= 1e8) || (value == 0 && !allows_zero))
        refuse(id, text, allows_zero ? "a number of at least 0" : "a number above 0");
    return value;
}

static shape parse_size(const char *text) {
    long long rows = 0, cols = 0;
    const char *at = text;
    if (!scan_integer(&at, "x", 1, GRIDPATH_MAX_SIDE, &rows) ||
        !scan_integer(&at, "", 1, GRIDPATH_MAX_SIDE, &cols) ||
        !within_limits((shape){(size_t)rows, (size_t)cols}))
        refuse(OPTION_SIZE, text, "ROWSxCOLS, with sides of 1 to 16777216 and at most 2^30 cells");
    return (shape){(size_t)rows, (size_t)cols};
}

static value_range parse_values(const char *text) {
    long long low = 0, high = 0;
    const char *at = text;
    if (!scan_integer(&at, "..", INT32_MIN, INT32_MAX, &low) ||
        !scan_integer(&at, "", low, INT32_MAX, &high))
        refuse(OPTION_VALUES, text, "LO..HI, two 32-bit numbers with the lower first");
    return (value_range){(int32_t)low, (int32_t)high};
}

static double parse_divergence(const char *text) {
    if (strcmp(text, "unrelated") == 0)
        return UNRELATED;
    if (!isdigit((unsigned char)*text) || real_number(OPTION_DIVERGENCE, text, true) > 100)
        refuse(OPTION_DIVERGENCE, text, "a percentage from 0 to 100, or \"unrelated\"");
    return real_number(OPTION_DIVERGENCE, text, true);
}

/* The first file of --pair stands where a file of grids would. */
static void add_series_file(grid_choice *grids, const char *path) {
    if (grids->reading.y_path)
        fail("--pair takes exactly two files, and \"%s\" is a third", printable(path));
    *(grids->input ? &grids->reading.y_path : &grids->input) = path;
}

/* The options that say how a file is laid out. */
static void apply_to_reading(read_options *reading, option_id id, const char *text) {
    if (id == OPTION_FORMAT)
        reading->format =
            one_of("format", ARGV("judge", "matrix"), text) ? FORMAT_MATRIX : FORMAT_JUDGE;
    else if (id == OPTION_ROW_LABELS)
        reading->labels = parse_yes_or_no(text);
    else if (id == OPTION_HEADER)
        reading->header = parse_yes_or_no(text);
    else if (id == OPTION_DECIMAL)
        reading->decimal_mark = ".,"[one_of("mark", ARGV("point", "comma"), text)];
    else if (id == OPTION_TIME_AXIS)
        reading->time =
            one_of("axis", ARGV("0", "-1"), text) ? TIME_ACROSS_COLUMNS : TIME_DOWN_ROWS;
}

static void apply(options *chosen, option_id id, const char *text) {
    const char **const texts[OPTION_COUNT] = {[OPTION_INPUT] = &chosen->grids.input,
                                              [OPTION_COLUMNS] = &chosen->grids.reading.columns,
                                              [OPTION_OUT] = &chosen->out,
                                              [OPTION_PLOT] = &chosen->plot,
                                              [OPTION_CORPUS] = &chosen->corpus,
                                              [OPTION_JSON] = &chosen->reports.json,
                                              [OPTION_MARKDOWN] = &chosen->reports.markdown,
                                              [OPTION_HTML] = &chosen->reports.html,
                                              [OPTION_BASE] = &chosen->base,
                                              [OPTION_REFERENCE] = &chosen->reference,
                                              [OPTION_SAVE] = &chosen->save,
                                              [OPTION_CHECKER] = &chosen->asked.checker,
                                              [OPTION_BUILD] = &chosen->build};
    string_list *const lists[OPTION_COUNT] = {[OPTION_LOAD] = &chosen->kernels.files,
                                              [OPTION_KERNEL] = &chosen->kernels.names,
                                              [OPTION_PROGRAM] = &chosen->programs};
    double *const numbers[OPTION_COUNT] = {[OPTION_TIME] = &chosen->seconds,
                                           [OPTION_MEMORY_LIMIT] = &chosen->asked.program_mib,
                                           [OPTION_THRESHOLD] = &chosen->threshold_percent};
    if (!*text)
        refuse(id, text, option_texts[id].argument);
    if (chosen->given[OPTION_PAIR] && chosen->given[OPTION_INPUT])
        fail("--pair goes in place of --input, so give only one of them");
    if (texts[id] && *texts[id])
        fail("--%s is given twice, and takes one %s", option_texts[id].name,
             option_texts[id].argument);
    if (texts[id])
        *texts[id] = text;
    else if (lists[id])
        APPEND(lists[id], text);
    else if (numbers[id])
        *numbers[id] = real_number(id, text, id != OPTION_MEMORY_LIMIT);
    else if (id == OPTION_SIZE)
        APPEND(&chosen->grids.sizes, parse_size(text));
    else if (id == OPTION_PATTERN)
        APPEND(&chosen->grids.patterns, (pattern)one_of("pattern", pattern_names, text));
    else if (id == OPTION_VALUES)
        chosen->grids.values = parse_values(text);
    else if (id == OPTION_SEED)
        chosen->asked.seed = whole_number(id, text, 0, INT64_MAX);
    else if (id == OPTION_BAND)
        chosen->asked.band = band_of_radius(whole_number(id, text, 0, UINT32_MAX));
    else if (id == OPTION_METRIC)
        chosen->asked.pairs.frames.metric = (gridpath_metric)one_of("metric", metric_names, text);
    else if (id == OPTION_DIMS)
        chosen->asked.pairs.frames.dims = whole_number(id, text, 1, GRIDPATH_MAX_DIMS);
    else if (id == OPTION_PAIR)
        add_series_file(&chosen->grids, text);
    else if (id == OPTION_DIVERGENCE)
        APPEND(&chosen->grids.divergences, parse_divergence(text));
    else if (id == OPTION_TOLERANCE)
        chosen->asked.tolerance = fmax(real_number(id, text, true), DBL_TRUE_MIN);
    else if (id == OPTION_TYPE)
        chosen->asked.type = chosen->grids.reading.type =
            (gridpath_cell_type)one_of("type", type_names, text);

    else if (id == OPTION_TIME_LIMIT)
        chosen->asked.kernel_seconds = chosen->asked.program_seconds = real_number(id, text, false);
    else if (id == OPTION_JOBS)
        chosen->jobs = whole_number(id, text, 1, 1024);

    else if (id == OPTION_MAX_SIDE)
        chosen->max_side = whole_number(id, text, 1, GRIDPATH_MAX_SIDE);
    else if (id == OPTION_PROBLEM)
        chosen->problem_word = text;
    else
        apply_to_reading(&chosen->grids.reading, id, text);
}

/* Whether a bare word is one more value of the option before it, as in `--load a.c b.c`. */
static bool continues(const options *chosen, const command *self, option_id id, const char *word) {
    /* Only `solve` and `compare` take a file as an argument, and each takes two arguments. */
    bool may_be_file = self->max_arguments == 2 && chosen->arguments.count < 2 && file_exists(word);
    switch (id) {
    case OPTION_PAIR:
        return !chosen->grids.reading.y_path;
    case OPTION_LOAD:
        return is_kernel_file_name(word);
    case OPTION_SIZE:
        return isdigit((unsigned char)*word) && !may_be_file && !is_json_name(word);
    case OPTION_DIVERGENCE:
        return strcmp(word, "unrelated") == 0 || !word[strspn(word, "0123456789.%")];
    case OPTION_PATTERN:
        return index_of_name(pattern_names, word) >= 0;
    case OPTION_KERNEL:
        /* "dtw" is a common name for a kernel, so as a problem it must come before --kernel. */
        return (index_of_name(problem_names(), word) < 0 || strcmp(word, "dtw") == 0) &&
               !strpbrk(word, "./:") && strcmp(word, "-") != 0 && strcmp(word, BUILTIN_FILE) != 0 &&
               (builtin_named(word) || !may_be_file);
    default:
        return false;
    }
}

static void read_words(options *chosen, const command *self, int argc, const char **argv) {
    struct poptOption known[OPTION_COUNT + 1] = {
        {"help", 'h', POPT_ARG_NONE, NULL, OPTION_HELP, NULL, NULL}};
    for (size_t i = 0; self->accepts[i].id; i++) {
        const option_text *text = &option_texts[self->accepts[i].id];
        known[i + 1] =
            (struct poptOption){.longName = text->name,
                                .argInfo = text->argument ? POPT_ARG_STRING : POPT_ARG_NONE,
                                .val = (int)self->accepts[i].id};
    }
    poptContext context =
        poptGetContext(NULL, argc, argv, known, POPT_CONTEXT_ARG_OPTS | POPT_CONTEXT_NO_EXEC);
    option_id last = OPTION_END;
    for (int code = poptGetNextOpt(context); code != -1; code = poptGetNextOpt(context)) {
        if (code < 0)
            fail("%s: %s; see `gridpath %s --help`", printable(poptBadOption(context, 0)),
                 poptStrerror(code), self->name);
        char *text = poptGetOptArg(context);
        if (text)
            keep_until_exit(text);
        last = code                                          ? (option_id)code
               : text && continues(chosen, self, last, text) ? last
                                                             : OPTION_END;
        chosen->given[last] = true;
        if (last == OPTION_END)
            APPEND(&chosen->arguments, text);
        else if (option_texts[last].argument && text)
            apply(chosen, last, text);
    }
    poptFreeContext(context);
}

options *parse_options(const command *self, int argc, const char **argv) {
    options *chosen = keep_until_exit(allocate(1, sizeof *chosen));
    *chosen = (options){.command_line = "gridpath",
                        .asked = {.kernel_seconds = DEFAULT_KERNEL_SECONDS,
                                  .program_seconds = DEFAULT_PROGRAM_SECONDS,
                                  .program_mib = DEFAULT_PROGRAM_MIB,
                                  .seed = 1},
                        .grids = {.values = JUDGE_VALUES},
                        .seconds = 10,
                        .threshold_percent = 5,
                        .jobs = 1};
    for (int i = 0; i < argc; i++) {
        chosen->command_line = format("%s %s", chosen->command_line, shell_word(argv[i]));
        if (self->runs_program && strcmp(argv[i], "--") == 0) {
            chosen->program_words = argv + i + 1;
            argc = i;
        }
    }
    read_words(chosen, self, argc, argv);
    if (chosen->arguments.count > self->max_arguments && !chosen->given[OPTION_HELP])
        fail("unexpected argument \"%s\"; usage: gridpath %s %s",
             printable(chosen->arguments.items[self->max_arguments]), self->name, self->arguments);
    if (chosen->given[OPTION_TIME_AXIS] && !chosen->given[OPTION_PAIR])
        fail("--time-axis says how the two files of --pair are laid out, so it needs --pair");
    chosen->grids.has_values = chosen->given[OPTION_VALUES];
    chosen->asked.has_type = chosen->grids.reading.has_type = chosen->given[OPTION_TYPE];
    chosen->asked.pairs.has_metric = chosen->given[OPTION_METRIC];
    chosen->asked.pairs.is_set =
        chosen->given[OPTION_METRIC] || chosen->given[OPTION_DIMS] || chosen->given[OPTION_PAIR];
    chosen->grids.reading.pairs = chosen->asked.pairs;
    chosen->asked.allows_leaks = chosen->given[OPTION_ALLOW_LEAKS];
    chosen->grids.with_path = chosen->given[OPTION_PATH];
    if (!chosen->out)
        chosen->out = "gridpath-findings";
    return chosen;
}
