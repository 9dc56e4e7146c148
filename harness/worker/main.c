/* gridpath-worker FILE [REQUESTS]: the child process in which kernels run. Linked with
 * bench/timer/, the same code becomes gridpath-timer. */
#include "serve.h"

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3)
        fail("this helper is started by gridpath");
    serve_file(argv[1], argv[2]);
}
