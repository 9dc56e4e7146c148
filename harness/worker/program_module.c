/* The worker as a shared library. `gridpath call` links it with a kernel's source into one program,
 * so that a debugger knows the kernel's functions before the program runs. The linker's --wrap=main
 * makes the program start here, even if the source has a `main` of its own. */
#include "serve.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's name */
GRIDPATH_API int __wrap_main(int argc, char **argv);

int __wrap_main(int argc, char **argv) {
    if (argc != 2)
        fail("this program is started by `gridpath call`");
    serve_file(OWN_PROGRAM, argv[1]);
}
/* NOLINTEND(bugprone-reserved-identifier) */
