/* Decides which inputs each kernel is tested on.
 * A question is what the command line asks for: the problem, goal, limits and reference.
 * An entry is a kernel's own declaration of what it solves.
 * A domain is the set of inputs to test one kernel on.
 * Only bind_entry works out a domain from a question and an entry, a step called binding.
 * A question never changes once it is built. */
#pragma once

#include "harness/verdicts/oracle.h"

#define DEFAULT_KERNEL_SECONDS 2
#define DEFAULT_PROGRAM_SECONDS 5
#define DEFAULT_PROGRAM_MIB 1024
#define DEFAULT_BATCH_ITEMS 8

/* The name and values of one --param option. Only a command that times kernels takes several
 * values. */
typedef struct {
    const char *name;
    LIST_OF(double) values;
} param_choice;

typedef struct {
    bool has_problem;
    /* The problem to solve, as adjusted by --min, --values, --max-side and --band. */
    problem_spec problem;
    grid_band band;    /* from --band, unless the problem file has that band already */
    pair_choice pairs; /* from --metric, --dims and --pair */
    /* The goal asked for. GRIDPATH_MIN excludes kernels that maximise. GRIDPATH_MAX is merely the
     * default, and excludes none. */
    gridpath_goal goal;
    LIST_OF(param_choice) params;
    size_t batch_items; /* the number of grids in each timed call, from --batch, or 0 */
    bool has_type;
    gridpath_cell_type type;
    /* Whether to accept a kernel even though neither it nor the command says which problem it
     * solves. Set when each input (a saved failure, or one from the fuzzer) has its own rules. */
    bool rules_come_later;

    oracle *oracle;
    /* A relative tolerance. If above 0, it replaces the computed bound on rounding error. */
    double tolerance;
    /* The time limit of one kernel call, and the time and memory limits of one program run. */
    double kernel_seconds, program_seconds, program_mib;
    /* The time budget of `check`, from --time, or 0 for the default (see host_traits). */
    double plan_seconds;
    const char *checker; /* NULL, or a shell command that judges a program's output */
    bool allows_leaks;
    uint64_t seed;
} question;

/* Returns " --band N" for use in a replay command, or "" if no band was given. */
static inline const char *band_option(const question *asked) {
    return asked->band.is_set ? format(" --band %u", asked->band.radius) : "";
}

/* The file name that stands for the kernels linked into gridpath itself. */
#define BUILTIN_FILE "builtin"

enum { KERNEL_NAME_SIZE = 128 };

/* The declaration of one kernel in a kernel file. It never changes after loading. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are grouped by meaning
typedef struct kernel_entry {
    /* The next five fields identify the entry within its file. Two entries may share all five only
     * if one takes a grid and the other takes two series (see `max_dims`). */
    char name[KERNEL_NAME_SIZE];
    gridpath_problem problem;
    gridpath_goal goal;
    gridpath_cell_type type;
    gridpath_metric metric;

    /* For a kernel that takes two series, the most values in one frame (element of a series). It is
     * 0 if the kernel takes a grid of cells. */
    size_t max_dims;
    /* The moves and other rules that a Python kernel declares for itself. `move_count` is 0 if the
     * kernel declares none. */
    gridpath_rules rules;
    size_t min_side, max_side; /* 0 if the kernel declares no limit */
    symbol_set symbols;
    param_list params;
    value_range values;
    bool equal_sides;
    /* Whether the kernel declared `values`. If not, `values` is the default for its cell type. */
    bool states_values;
    unsigned takes; /* GRIDPATH_TAKES_... flags: the optional features that it supports */
    bool gives_total, gives_path, prepares, scores_paths, is_batched;
    bool is_library; /* one of gridpath's own kernels, from this or another revision */
    /* How the kernel receives its grid. All but GRID_IN_C are for Python. In order, they are nested
     * lists, lists in an online judge's input format, a contiguous array, and an array with any
     * strides. */
    enum { GRID_IN_C, GRID_AS_LISTS, GRID_AS_JUDGE_LISTS, GRID_AS_ARRAY, GRID_AS_ANY_ARRAY } form;
    /* Identifies the kernel's function, to detect entries of one file that share their code. */
    uint64_t function;
} kernel_entry;

/* Returns the text `c` for a C kernel, or the text `python` for a Python kernel. */
static inline const char *in_its_words(const kernel_entry *entry, const char *c,
                                       const char *python) {
    return entry->form == GRID_IN_C ? c : python;
}

/* Returns how to declare band support in the kernel's language, for error messages. */
static inline const char *band_declaration(const kernel_entry *entry) {
    return in_its_words(entry, ".solve_by and GRIDPATH_TAKES_BAND", "takes=[\"band\"]");
}

typedef enum {
    BOUND, /* not refused: the entry fits the question */
    OTHER_PROBLEM,
    OTHER_GOAL,
    /* The entry names no problem (it is GRIDPATH_CUSTOM), and no problem file or reference says
     * what it should compute. */
    NEEDS_RULES,
    TAKES_NO_BAND,
    /* The command asks for pairs of series, a metric or a --dims that the entry does not accept. */
    OTHER_FRAMES,
    /* The entry takes integer series, which only a user's --reference can solve. */
    NEEDS_REFERENCE,
    /* Only bind_reference returns the last two: several of the reference's entries fit equally
     * well, or the one that fits best returns no total. */
    SEVERAL_FIT,
    GIVES_NO_TOTAL
} refusal;

typedef struct {
    refusal refusal;
    /* The inputs to test. If the entry was refused, the inputs that it claims to solve. */
    task_domain domain;
    /* Whether the entry's cell type is too narrow for the problem file's range of values, or for
     * the value that marks a wall (a blocked cell). */
    bool loses_values;
} binding;

/* Returns the inputs to test the entry on, or the reason why it does not fit the question. Like
 * bind_reference and is_spare, it prints nothing and keeps no state. */
binding bind_entry(const kernel_entry *entry, const question *asked);

/* Picks, from the kernels in a --reference file, the one that best fits the `tested` inputs. Stores
 * its index in `*chosen`, and returns the inputs that it can answer, or a refusal. */
binding bind_reference(const kernel_entry *entries, size_t count, const task_domain *tested,
                       size_t *chosen);

/* Whether the entry is a built-in kernel that the command does not need. gridpath has kernels for
 * every problem, goal and cell type. A command that times or solves needs only those that match the
 * question and the cell type `type`. */
bool is_spare(const kernel_entry *entry, const question *asked, gridpath_cell_type type);

/* params.c: merges the kernel's parameters with its reference's, and applies --param. If they
 * conflict, fails the command with a message that calls the kernel `label`. */
void settle_params(task_domain *domain, const question *asked, const char *label);

/* The --param of this name, or NULL. */
const param_choice *choice_of(const question *asked, const char *name);

/* Returns a copy of the question with its problem replaced. */
question question_about(const question *asked, const problem_spec *problem);
