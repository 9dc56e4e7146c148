/* Lets the gridpath command load the library as it would a user's kernel file.
 *
 * An "entry" is a gridpath_kernel. Each kernel that this CPU can run gets one for every named
 * problem, goal and cell type. Float types get a second entry, whose input is two series.
 *
 * This is a separate object file, so that a user's kernel file can define its own
 * gridpath_kernel_file() and still link the static library. */
#include "basics/problems.h"

/* MAX_BUILTINS is the number of kernels that builtins.c lists. */
enum { MAX_BUILTINS = 9, REAL_TYPE_COUNT = 2 };
enum { MAX_ENTRIES = MAX_BUILTINS * PROBLEM_VALUES * (CELL_TYPE_COUNT + REAL_TYPE_COUNT) * 2 };

/* This symbol lets the gridpath command distinguish the library from a user's kernel file. By
 * default, `compare` times only some of the library's many entries. */
GRIDPATH_API extern const char gridpath_library_version[];
const char gridpath_library_version[] = GRIDPATH_VERSION;

static gridpath_kernel entries[MAX_ENTRIES];
static gridpath_kernel_table table = {GRIDPATH_KERNEL_ABI, sizeof entries[0], 0, entries};

/* An entry's functions have no argument that says which kernel they belong to. So each index of
 * gridpath_builtin_at() gets functions of its own. */
#define EACH_INDEX(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8)
#define DEFINE_SOLVERS(index)                                                                      \
    static gridpath_status solve_by_##index(const gridpath_task *task,                             \
                                            const gridpath_rules *rules, gridpath_answer *answer,  \
                                            void *state) {                                         \
        (void)state;                                                                               \
        return gridpath_builtin_at(index)->solve(task, rules, answer);                             \
    }                                                                                              \
    static gridpath_status solve_##index(const gridpath_task *task, gridpath_answer *answer,       \
                                         void *state) {                                            \
        return solve_by_##index(task, NULL, answer, state);                                        \
    }
#define NAME_SOLVERS(index) {.solve = solve_##index, .solve_by = solve_by_##index},
EACH_INDEX(DEFINE_SOLVERS)
static const gridpath_kernel solvers[MAX_BUILTINS] = {EACH_INDEX(NAME_SOLVERS)};

static void list_problem(size_t index, gridpath_problem problem) {
    const gridpath_builtin *kernel = gridpath_builtin_at(index);
    for (unsigned type = 0; type < CELL_TYPE_COUNT; type++)
        for (unsigned goal = gridpath_named_problems[problem].only_least ? GRIDPATH_MIN
                                                                         : GRIDPATH_MAX;
             goal <= GRIDPATH_MIN; goal++) {
            gridpath_kernel *entry = &entries[table.count++];
            *entry = (gridpath_kernel){.name = kernel->name,
                                       .problem = problem,
                                       .goal = (gridpath_goal)goal,
                                       .type = (gridpath_cell_type)type,
                                       .gives = GRIDPATH_GIVES_TOTAL |
                                                (kernel->best_path ? GRIDPATH_GIVES_PATH : 0),
                                       .takes = GRIDPATH_TAKES_BAND,
                                       .solve_by = solvers[index].solve_by};
            if (is_real_type(entry->type)) {
                entry->solve = solvers[index].solve;
                entry->takes |=
                    GRIDPATH_TAKES_WALLS | GRIDPATH_TAKES_NO_PATH | GRIDPATH_TAKES_THREADS;
            } else {
                entry->best = kernel->best;
                entry->best_path = kernel->best_path;
            }
        }
}

/* Copies each floating-point entry, and makes the copy take two series as its input. One copy is
 * enough, because the harness runs the library's entries with every metric. */
static void list_pairs(void) {
    for (size_t i = 0, count = table.count; i < count; i++) {
        if (!is_real_type(entries[i].type))
            continue;
        entries[table.count] = entries[i];
        entries[table.count++].max_dims = GRIDPATH_MAX_DIMS;
    }
}

/* The table is filled when the library is loaded, so that gridpath_kernel_file() needs no lock. */
__attribute__((constructor)) static void list_entries(void) {
    for (size_t i = 0; i < MAX_BUILTINS && gridpath_builtin_at(i); i++)
        for (unsigned problem = 0; problem < PROBLEM_VALUES; problem++)
            if (gridpath_builtin_at(i)->runs_here() &&
                gridpath_problem_name((gridpath_problem)problem))
                list_problem(i, (gridpath_problem)problem);
    list_pairs();
}

const gridpath_kernel_table *gridpath_kernel_file(void) {
    return &table;
}
