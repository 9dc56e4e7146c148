/* Refuses a build whose OpenMP directives cannot take effect. */
#include "kernel_file.h"

#include "support/files.h"
#include "support/tools.h"

void require_working_openmp(const kernel_file *self, const char *object, const char *warnings) {
    size_t size = 0;
    const char *bytes = object ? read_bytes(object, &size) : "";
    for (const char *const *call = ARGV("GOMP_", "__kmpc_"); *call; call++)
        if (memmem(bytes, size, *call, strlen(*call)))
            fail("%s uses OpenMP, but the compiler cannot link with -fopenmp. For clang, install "
                 "libomp-dev.",
                 self->name);
    /* Before version 14, gcc ignores [[omp::directive]] in C and warns. The quotation mark in its
     * warning depends on the locale. */
    bool names_attribute = strstr(warnings, "directive'") || strstr(warnings, "directive’");
    if (names_attribute && strstr(warnings, "[-Wattributes]"))
        fail("%s: this compiler ignores [[omp::directive]], so the code would run in one thread. "
             "Write #pragma omp, or set CC to a newer compiler.",
             self->name);
}
