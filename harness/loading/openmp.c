/* Detects OpenMP pragmas in preprocessed code. */
#include "kernel_file.h"

bool has_openmp_pragma(const char *preprocessed) {
    bool in_system_header = false;
    for (const char *line = preprocessed, *end = NULL; *line; line = end + (*end == '\n')) {
        end = line + strcspn(line, "\n");
        line += strspn(line, " \t");
        /* A line marker, as in `# 12 "file.h" 1 3`, has the flag 3 for a system header. */
        const char *flags = memrchr(line, '"', (size_t)(end - line));
        if (strncmp(line, "# ", 2) == 0 && flags)
            in_system_header = memchr(flags, '3', (size_t)(end - flags));
        if (!in_system_header && starts_with(line, "#pragma omp"))
            return true;
    }
    return false;
}
