/* Parses a command line into an `options` struct, and rejects invalid values. */
#include "options.h"

#include "support/files.h"
#include "support/spelling.h"
#include "support/text.h"
#include "support/tools.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <popt.h>
#include <stdlib.h>

#define ROW(id, ...) [id] = {__VA_ARGS__},
const option_text option_texts[OPTION_COUNT] = {OPTIONS(ROW)};
#undef ROW

static noreturn void refuse(option_id id, const char *text, const char *wanted) {
    fail("--%s needs %s, not \"%s\"", option_texts[id].name, wanted, printable(text));
}

const char *last_value(const options *chosen, option_id id) {
    const string_list *values = &chosen->values[id];
    return values->count ? values->items[values->count - 1] : NULL;
}

static const char *only_value(const options *chosen, option_id id) {
    if (chosen->values[id].count > 1)
        fail("--%s is given twice, and takes one %s", option_texts[id].name,
             option_texts[id].argument);
    return last_value(chosen, id);
}

static int one_of(option_id id, const char *const *names, const char *text) {
    if (index_of_name(names, text) < 0)
        fail("unknown %s \"%s\"%s; choose one of %s", option_texts[id].name, printable(text),
             did_you_mean(text, names), joined(names, ", "));
    return index_of_name(names, text);
}

/* Checks that every value given for the option is in `names`. Returns the last value's index in
 * `names`, or `usual` if the option is absent. */
static int choice(const options *chosen, option_id id, const char *const *names, int usual) {
    FOR_EACH (text, &chosen->values[id])
        usual = one_of(id, names, *text);
    return usual;
}

static size_t whole_number(const options *chosen, option_id id, long long low, long long high,
                           long long usual) {
    FOR_EACH (text, &chosen->values[id]) {
        char *end = NULL;
        errno = 0;
        usual = strtoll(*text, &end, 10);
        if (*end || errno || usual < low || usual > high)
            refuse(id, *text, format("a whole number from %lld to %lld", low, high));
    }
    return (size_t)usual;
}

/* Parses a number from 0 to 10^8, or returns NAN. With `is_percent`, a trailing % is allowed. */
static double parse_amount(const char *text, bool is_percent) {
    char *end = NULL;
    double value = strtod(text, &end);
    return end > text && !end[is_percent && *end == '%'] && value >= 0 && value <= 1e8
               ? value
               : (double)NAN;
}

static double real_number(const options *chosen, option_id id, double usual) {
    const bool allows_zero = id != OPTION_TIME_LIMIT && id != OPTION_MEMORY_LIMIT;
    FOR_EACH (text, &chosen->values[id]) {
        usual = parse_amount(*text, id == OPTION_THRESHOLD);
        if (isnan(usual) || (usual == 0 && !allows_zero))
            refuse(id, *text, allows_zero ? "a number of at least 0" : "a number above 0");
    }
    return usual;
}

static shape parse_size(const char *text) {
    long long rows = 0, cols = 0;
    if (sscanf(text, "%18lldx%18lld%c", &rows, &cols, &(char){0}) != 2 || rows < 1 || cols < 1 ||
        !within_limits((shape){(size_t)rows, (size_t)cols}))
        refuse(OPTION_SIZE, text, "ROWSxCOLS, with sides of 1 to 16777216 and at most 2^30 cells");
    return (shape){(size_t)rows, (size_t)cols};
}

static value_range parse_values(const char *text) {
    long long low = 0, high = 0;
    if (sscanf(text, "%18lld..%18lld%c", &low, &high, &(char){0}) != 2 || low < INT32_MIN ||
        low > high || high > INT32_MAX)
        refuse(OPTION_VALUES, text, "LO..HI, two 32-bit numbers with the lower first");
    return (value_range){(int32_t)low, (int32_t)high};
}

static double parse_divergence(const char *text) {
    if (strcmp(text, "unrelated") == 0)
        return UNRELATED;
    if (!isdigit((unsigned char)*text) || !(parse_amount(text, true) <= 100))
        refuse(OPTION_DIVERGENCE, text, "a percentage from 0 to 100, or \"unrelated\"");
    return parse_amount(text, true);
}

static void add_param_choice(question *asked, const char *text) {
    const char *values = strchr(text, '=');
    if (!values || values == text)
        refuse(OPTION_PARAM, text, "NAME=VALUE, as in tile=16");
    param_choice choice = {.name = format("%.*s", (int)(values - text), text)};
    if (choice_of(asked, choice.name))
        fail("--param %s is given twice", printable(choice.name));
    for (char *end = NULL; *values; values = end) {
        const double value = strtod(values + 1, &end);
        if (end == values + 1 || !isfinite(value) || (*end && *end != ','))
            refuse(OPTION_PARAM, text, "a number after the =, or several with commas between");
        APPEND(&choice.values, value);
    }
    APPEND(&asked->params, choice);
}

static void parse_question(const options *chosen, question *asked) {
    const bool *given = chosen->given;
    asked->seed = whole_number(chosen, OPTION_SEED, 0, INT64_MAX, 1);
    asked->kernel_seconds = real_number(chosen, OPTION_TIME_LIMIT, DEFAULT_KERNEL_SECONDS);
    asked->program_seconds = real_number(chosen, OPTION_TIME_LIMIT, DEFAULT_PROGRAM_SECONDS);
    asked->program_mib = real_number(chosen, OPTION_MEMORY_LIMIT, DEFAULT_PROGRAM_MIB);
    asked->checker = only_value(chosen, OPTION_CHECKER);
    asked->allows_leaks = given[OPTION_ALLOW_LEAKS];
    asked->has_type = given[OPTION_TYPE];
    asked->type = (gridpath_cell_type)choice(chosen, OPTION_TYPE, type_names, 0);
    asked->pairs.is_set = given[OPTION_METRIC] || given[OPTION_DIMS] || given[OPTION_PAIR];
    asked->pairs.has_metric = given[OPTION_METRIC];
    asked->pairs.frames.metric = (gridpath_metric)choice(chosen, OPTION_METRIC, metric_names, 0);
    asked->pairs.frames.dims = whole_number(chosen, OPTION_DIMS, 1, GRIDPATH_MAX_DIMS, 0);
    asked->batch_items = whole_number(chosen, OPTION_BATCH, 1, 4096, 0);
    FOR_EACH (text, &chosen->values[OPTION_PARAM])
        add_param_choice(asked, *text);
    if (given[OPTION_BAND])
        asked->band = band_of_radius(whole_number(chosen, OPTION_BAND, 0, UINT32_MAX, 0));
    if (given[OPTION_TOLERANCE])
        asked->tolerance = fmax(real_number(chosen, OPTION_TOLERANCE, 0), DBL_TRUE_MIN);
}

/* Parses an option whose value must be `first` or `second`. Returns 1 or 2 respectively, or 0 if
 * the option is absent. Callers rely on these numbers matching their enums. */
static int either(const options *chosen, option_id id, const char *first, const char *second) {
    FOR_EACH (text, &chosen->values[id])
        if (index_of_name(ARGV(first, second), *text) < 0)
            refuse(id, *text, format("%s or %s", first, second));
    return 1 + choice(chosen, id, ARGV(first, second), -1);
}

static void parse_grids(const options *chosen, grid_choice *grids) {
    const string_list *values = chosen->values, *pair = &values[OPTION_PAIR];
    if (pair->count > 2)
        fail("--pair takes exactly two files, and \"%s\" is a third", printable(pair->items[2]));
    if (pair->count && chosen->given[OPTION_INPUT])
        fail("--pair goes in place of --input, so give only one of them");
    if (!pair->count && chosen->given[OPTION_TIME_AXIS])
        fail("--time-axis says how the two files of --pair are laid out, so it needs --pair");
    /* The first file of --pair takes the place of --input. */
    grids->input = pair->count ? pair->items[0] : only_value(chosen, OPTION_INPUT);
    grids->reading =
        (read_options){.format = (file_format)either(chosen, OPTION_FORMAT, "judge", "matrix"),
                       .labels = (yes_or_no)either(chosen, OPTION_ROW_LABELS, "yes", "no"),
                       .header = (yes_or_no)either(chosen, OPTION_HEADER, "yes", "no"),
                       .columns = only_value(chosen, OPTION_COLUMNS),
                       .decimal_mark = "\0.,"[either(chosen, OPTION_DECIMAL, "point", "comma")],
                       .has_type = chosen->asked.has_type,
                       .type = chosen->asked.type,
                       .pairs = chosen->asked.pairs,
                       .y_path = pair->count == 2 ? pair->items[1] : NULL,
                       .time = (time_direction)either(chosen, OPTION_TIME_AXIS, "0", "-1")};
    grids->with_path = chosen->given[OPTION_PATH];
    grids->has_values = chosen->given[OPTION_VALUES];
    grids->values = JUDGE_VALUES;
    FOR_EACH (text, &values[OPTION_VALUES])
        grids->values = parse_values(*text);
    FOR_EACH (text, &values[OPTION_SIZE])
        APPEND(&grids->sizes, parse_size(*text));
    FOR_EACH (text, &values[OPTION_PATTERN])
        APPEND(&grids->patterns, (pattern)one_of(OPTION_PATTERN, pattern_names, *text));
    FOR_EACH (text, &values[OPTION_DIVERGENCE])
        APPEND(&grids->divergences, parse_divergence(*text));
}

static void fill_fields(options *chosen) {
    parse_question(chosen, &chosen->asked);
    parse_grids(chosen, &chosen->grids);
    append_list(&chosen->kernels.files, &chosen->values[OPTION_LOAD]);
    append_list(&chosen->kernels.names, &chosen->values[OPTION_KERNEL]);
    append_list(&chosen->programs, &chosen->values[OPTION_PROGRAM]);
    chosen->problem_word = last_value(chosen, OPTION_PROBLEM);
    chosen->reference = only_value(chosen, OPTION_REFERENCE);
    chosen->save = only_value(chosen, OPTION_SAVE);
    chosen->out = only_value(chosen, OPTION_OUT);
    chosen->plot = only_value(chosen, OPTION_PLOT);
    chosen->reports.json = only_value(chosen, OPTION_JSON);
    chosen->reports.markdown = only_value(chosen, OPTION_MARKDOWN);
    chosen->reports.html = only_value(chosen, OPTION_HTML);
    chosen->corpus = only_value(chosen, OPTION_CORPUS);
    chosen->base = only_value(chosen, OPTION_BASE);
    chosen->history = only_value(chosen, OPTION_HISTORY);
    chosen->build = only_value(chosen, OPTION_BUILD);
    chosen->seconds = real_number(chosen, OPTION_TIME, 10);
    chosen->threshold_percent = real_number(chosen, OPTION_THRESHOLD, 5);
    chosen->jobs = whole_number(chosen, OPTION_JOBS, 1, 1024, 1);
    chosen->max_side = whole_number(chosen, OPTION_MAX_SIDE, 1, GRIDPATH_MAX_SIDE, 0);
}

/* Returns whether an argument after --kernel names a problem, rather than one more kernel. Kernels
 * are often called "dtw", or after a later problem in the gridpath_problem enum, so those names
 * count as kernel names. */
static bool names_problem(const char *word) {
    const int index = index_of_name(problem_names(), word);
    return index >= 0 && problem_at(index) < GRIDPATH_DTW;
}

/* Returns whether a word is one more value of the option before it, like b.c in `--load a.c
 * b.c`. */
static bool continues(const options *chosen, const command *self, option_id id, const char *word) {
    /* `solve` and `compare` take two arguments of their own. Until both are given, a word that
     * names an existing file may be one of them. */
    bool may_be_file = self->max_arguments == 2 && chosen->arguments.count < 2 && file_exists(word);
    switch (id) {
    case OPTION_PAIR:
        return chosen->values[id].count < 2;
    case OPTION_LOAD:
        return is_kernel_file_name(word);
    case OPTION_SIZE:
        return isdigit((unsigned char)*word) && !may_be_file && !is_json_name(word);
    case OPTION_DIVERGENCE:
        return strcmp(word, "unrelated") == 0 || !word[strspn(word, "0123456789.%")];
    case OPTION_PATTERN:
        return index_of_name(pattern_names, word) >= 0;
    case OPTION_KERNEL:
        return !names_problem(word) && !strpbrk(word, "./:") && strcmp(word, "-") != 0 &&
               strcmp(word, BUILTIN_FILE) != 0 && (builtin_named(word) || !may_be_file);
    default:
        return false;
    }
}

static noreturn void refuse_unknown_option(const command *self, const char *word) {
    const char *names[OPTION_COUNT + 1] = {"--help"};
    for (size_t i = 0; self->accepts[i].id; i++)
        names[i + 1] = format("--%s", option_texts[self->accepts[i].id].name);
    word = format("%.*s", (int)strcspn(word, "="), word);
    fail("%s has no option \"%s\"%s; see `gridpath %s --help`", self->name, printable(word),
         did_you_mean(word, names), self->name);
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
        if (code == POPT_ERROR_BADOPT)
            refuse_unknown_option(self, poptBadOption(context, 0));
        if (code < 0)
            fail("%s: %s; see `gridpath %s --help`", printable(poptBadOption(context, 0)),
                 poptStrerror(code), self->name);
        char *text = poptGetOptArg(context);
        last = code                                          ? (option_id)code
               : text && continues(chosen, self, last, text) ? last
                                                             : OPTION_END;
        chosen->given[last] = true;
        if (last != OPTION_END && text && !*text)
            refuse(last, text, option_texts[last].argument);
        if (text)
            APPEND(last == OPTION_END ? &chosen->arguments : &chosen->values[last],
                   keep_until_exit(text));
    }
    poptFreeContext(context);
}

/* Returns whether the command has --load and takes at most one other argument. That rules out
 * `solve`, whose second argument is a file of grids, not a kernel file. */
bool takes_kernel_files(const command *self) {
    for (const accepted_option *option = self->accepts; option->id; option++)
        if (option->id == OPTION_LOAD)
            return self->max_arguments < 2;
    return false;
}

static void add_value(options *chosen, option_id id, const char *text) {
    chosen->given[id] = true;
    APPEND(&chosen->values[id], text);
}

/* If the argument is a kernel FILE or FILE:NAME, treats it as `--load FILE [--kernel FILE:NAME]`
 * and returns true. */
static bool take_kernel_file(options *chosen, const char *word) {
    const char *name = NULL, *file = split_kernel_name(word, &name);
    if (is_json_name(word) || (!is_kernel_file_name(file) && strcmp(file, BUILTIN_FILE) != 0))
        return false;
    add_value(chosen, OPTION_LOAD, file);
    if (name)
        add_value(chosen, OPTION_KERNEL, strcmp(file, BUILTIN_FILE) == 0 ? name : word);
    return true;
}

static void take_kernel_files(options *chosen) {
    const bool had_names = chosen->given[OPTION_KERNEL];
    KEEP_IF(word, &chosen->arguments, !take_kernel_file(chosen, *word));
    /* Reject a mix of FILE:NAME and plain FILE. Once any kernel is named, only named kernels run,
     * so the plain FILE would never be tested. */
    const size_t names = chosen->values[OPTION_KERNEL].count;
    if (!had_names && names && names < chosen->values[OPTION_LOAD].count)
        fail("one kernel file is given as FILE:NAME, so give the others a :NAME too");
}

options *parse_options(const command *self, int argc, const char **argv) {
    options *chosen = keep_until_exit(allocate(1, sizeof *chosen));
    chosen->command_line = "gridpath";
    for (int i = 0; i < argc; i++) {
        chosen->command_line = format("%s %s", chosen->command_line, shell_word(argv[i]));
        if (self->runs_program && strcmp(argv[i], "--") == 0) {
            chosen->program_words = argv + i + 1;
            argc = i;
        }
    }
    read_words(chosen, self, argc, argv);
    if (takes_kernel_files(self))
        take_kernel_files(chosen);
    if (!chosen->given[OPTION_OUT])
        APPEND(&chosen->values[OPTION_OUT], "gridpath-findings");
    fill_fields(chosen);
    if (chosen->arguments.count > self->max_arguments && !chosen->given[OPTION_HELP])
        fail("unexpected argument \"%s\"; usage: gridpath %s %s",
             printable(chosen->arguments.items[self->max_arguments]), self->name, self->arguments);
    return chosen;
}
