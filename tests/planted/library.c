/* The library's own table without the mark that earns it the short plan. Nothing is planted. Its
 * entries of pairs, which come last, are left out: they have no strips, and their full plan is
 * slow.
 */
#define gridpath_library_version unmarked_version /* NOLINT(readability-identifier-naming) */
#define gridpath_kernel_file whole_kernel_file    /* NOLINT(readability-identifier-naming) */
#include "../../kernels/kernel_file.c"            /* NOLINT(bugprone-suspicious-include) */
#undef gridpath_kernel_file

GRIDPATH_API const gridpath_kernel_table *gridpath_kernel_file(void);
const gridpath_kernel_table *gridpath_kernel_file(void) {
    while (table.count > 0 && entries[table.count - 1].max_dims)
        table.count--;
    return &table;
}
