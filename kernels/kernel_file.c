/* Makes the library a kernel file like any user's: one entry for each named problem, goal and cell
 * type of each kernel that this CPU runs. It is alone in its object file, so that a user's kernel
 * file can define its own table and still link the static library. */
#include "cell_types.h"

enum { MAX_BUILTINS = 16, MAX_ENTRIES = MAX_BUILTINS * GRIDPATH_CUSTOM * CELL_TYPE_COUNT * 2 };

/* Marks this file as the library, whose many entries `compare` does not all time by default. */
GRIDPATH_API extern const char gridpath_library_version[];
const char gridpath_library_version[] = GRIDPATH_VERSION;

static gridpath_kernel entries[MAX_ENTRIES];
static gridpath_kernel_table table = {GRIDPATH_KERNEL_ABI, sizeof entries[0], 0, entries};

static void list_problem(const gridpath_builtin *kernel, gridpath_problem problem) {
    for (unsigned type = 0; type < CELL_TYPE_COUNT; type++)
        for (unsigned goal = GRIDPATH_MAX; goal <= GRIDPATH_MIN; goal++)
            entries[table.count++] = (gridpath_kernel){
                .name = kernel->name,
                .problem = problem,
                .best = kernel->best,
                .goal = (gridpath_goal)goal,
                .type = (gridpath_cell_type)type,
                .best_path = kernel->best_path,
            };
}

/* Filling the table at load time leaves nothing to lock. */
__attribute__((constructor)) static void list_entries(void) {
    for (size_t i = 0; i < MAX_BUILTINS && gridpath_builtin_at(i); i++)
        for (unsigned problem = 0; problem < GRIDPATH_CUSTOM; problem++)
            if (gridpath_builtin_at(i)->runs_here() &&
                gridpath_problem_name((gridpath_problem)problem))
                list_problem(gridpath_builtin_at(i), (gridpath_problem)problem);
}

const gridpath_kernel_table *gridpath_kernel_file(void) {
    return &table;
}
