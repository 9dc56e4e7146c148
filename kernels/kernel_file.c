/* Makes the library a kernel file like any user's: one entry for each problem, goal and cell type
 * of each kernel that this CPU runs. It is alone in its object file, so that a user's kernel file
 * can define its own table and still link the static library. */
#include <gridpath.h>

enum { COMBINATIONS = (GRIDPATH_SEAM + 1) * 2 * 2, MAX_BUILTINS = 16 };

/* Marks this file as the library, whose many entries `compare` does not all time by default. */
GRIDPATH_API extern const char gridpath_library_version[];
const char gridpath_library_version[] = GRIDPATH_VERSION;

static gridpath_kernel entries[MAX_BUILTINS * COMBINATIONS];
static gridpath_kernel_table table = {GRIDPATH_KERNEL_ABI, sizeof entries[0], 0, entries};

/* Filling the table at load time leaves nothing to lock. */
__attribute__((constructor)) static void list_entries(void) {
    for (size_t i = 0; i < MAX_BUILTINS && gridpath_builtin_at(i); i++) {
        const gridpath_builtin *kernel = gridpath_builtin_at(i);
        for (unsigned combination = 0; kernel->runs_here() && combination < COMBINATIONS;
             combination++)
            entries[table.count++] = (gridpath_kernel){
                .name = kernel->name,
                .problem = (gridpath_problem)(combination / 4),
                .best = kernel->best,
                .goal = (gridpath_goal)(combination % 2),
                .type = (gridpath_cell_type)(combination / 2 % 2),
                .best_path = kernel->best_path,
            };
    }
}

const gridpath_kernel_table *gridpath_kernel_file(void) {
    return &table;
}
