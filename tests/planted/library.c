/* The library's own table without the mark that earns it the short plan. Nothing is planted. */
#define gridpath_library_version unmarked_version /* NOLINT(readability-identifier-naming) */
#include "../../kernels/kernel_file.c"            /* NOLINT(bugprone-suspicious-include) */
