/* What a command was asked, and what that means for each kernel. The options are resolved into one
 * question, which is then passed down unchanged. bind_entry is the only place that compares a
 * kernel's claims with the question. */
#pragma once

#include "harness/verdicts/oracle.h"

#define DEFAULT_KERNEL_SECONDS 2
#define DEFAULT_PROGRAM_SECONDS 5
#define DEFAULT_PROGRAM_MIB 1024
#define DEFAULT_BATCH_ITEMS 8

/* One --param. A command that times kernels may have several values for it. */
typedef struct {
    const char *name;
    LIST_OF(double) values;
} param_choice;

typedef struct {
    bool has_problem;
    problem_spec problem; /* with --min, --values, --max-side and --band applied */
    grid_band band;       /* from --band, unless the problem file has that band already */
    pair_choice pairs;    /* from --metric, --dims and --pair */
    /* GRIDPATH_MIN leaves out the entries that seek the greatest total. GRIDPATH_MAX is only the
     * default, so it leaves out none. */
    gridpath_goal goal;
    LIST_OF(param_choice) params;
    size_t batch_items; /* from --batch, or 0 */
    bool has_type;
    gridpath_cell_type type;
    bool rules_come_later; /* each finding or recipe will bring its own rules */

    oracle *oracle;
    double tolerance; /* relative; if above 0, it replaces the bound that rounding gives */
    double kernel_seconds, program_seconds, program_mib; /* the limits of one call, or one run */
    double plan_seconds; /* from `check --time`; 0 leaves it to each kind of kernel */
    const char *checker; /* NULL, or a shell command that judges a program's output */
    bool allows_leaks;
    uint64_t seed;
} question;

/* The --band of a command line that asks the same, after a space, or else "". */
static inline const char *band_option(const question *asked) {
    return asked->band.is_set ? format(" --band %u", asked->band.radius) : "";
}

/* In place of a kernel file's name, this stands for the kernels that are linked into gridpath. */
#define BUILTIN_FILE "builtin"

enum { KERNEL_NAME_SIZE = 128 };

/* What an entry of a kernel file says of itself. Nothing changes it once it is loaded. */
typedef struct kernel_entry {
    /* Together with whether it takes pairs, these five tell the entry from the others in its
     * file. */
    char name[KERNEL_NAME_SIZE];
    gridpath_problem problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    gridpath_metric metric;

    size_t max_dims;           /* 0: it takes stored cells */
    gridpath_rules rules;      /* with no moves, unless it brings its own, as a Python entry can */
    size_t min_side, max_side; /* 0: it states none */
    symbol_set symbols;
    param_list params;
    value_range values;
    bool equal_sides;
    bool states_values; /* if not, `values` is only the default for its kind of cells */
    unsigned takes;     /* GRIDPATH_TAKES_... */
    bool gives_total, gives_path, prepares, scores_paths, is_batched;
    bool is_library; /* it is one of gridpath's own kernels, of this or another revision */
    /* How the function gets its grid. Messages are worded in its language. */
    enum { GRID_IN_C, GRID_AS_LISTS, GRID_AS_JUDGE_LISTS, GRID_AS_ARRAY, GRID_AS_ANY_ARRAY } form;
    uint64_t function; /* equal for entries of one file that share their code */
} kernel_entry;

/* Whichever of the two wordings the entry's author would know. */
static inline const char *in_its_words(const kernel_entry *entry, const char *c,
                                       const char *python) {
    return entry->form == GRID_IN_C ? c : python;
}

/* How the entry's author would say that it takes a band. */
static inline const char *band_declaration(const kernel_entry *entry) {
    return in_its_words(entry, ".solve_by and GRIDPATH_TAKES_BAND", "takes=[\"band\"]");
}

typedef enum {
    BOUND,
    OTHER_PROBLEM,
    OTHER_GOAL,
    NEEDS_RULES, /* it is of GRIDPATH_CUSTOM, and nothing says what it should compute */
    TAKES_NO_BAND,
    OTHER_FRAMES,    /* pairs were asked for, and it takes none, or not those */
    NEEDS_REFERENCE, /* it takes whole series, whose answers only the user's reference knows */
    /* The rest are only for references. */
    SEVERAL_FIT,
    GIVES_NO_TOTAL
} refusal;

typedef struct {
    refusal refusal;
    task_domain domain; /* the tasks to test; after a refusal, those that the entry claims */
    bool loses_values;  /* its cells cannot hold the problem file's wall, or all of its values */
} binding;

/* bind_entry, bind_reference and is_spare are pure: they print nothing and keep no state. */
binding bind_entry(const kernel_entry *entry, const question *asked);

/* Binds the entry of a reference that best fits a domain under test, and sets `*chosen` to it. */
binding bind_reference(const kernel_entry *entries, size_t count, const task_domain *tested,
                       size_t *chosen);

/* The library has an entry for every problem, goal and cell type. A command that times or solves
 * needs only those that the question implies, for cells of this type. The others are spare. */
bool is_spare(const kernel_entry *entry, const question *asked, gridpath_cell_type type);

/* params.c: meets the parameters of a bound kernel with its reference's, and with --param. Fails
 * the command, and names the kernel by `label`, if they do not fit together. */
void settle_params(task_domain *domain, const question *asked, const char *label);

/* The --param of this name, or NULL. */
const param_choice *choice_of(const question *asked, const char *name);

/* The same question, about another problem. */
question question_about(const question *asked, const problem_spec *problem);
