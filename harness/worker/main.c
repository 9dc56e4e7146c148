/* gridpath-worker FILE: the process in which kernels run. With bench/timer/ it is gridpath-timer.
 */
#include "serve.h"

int main(int argc, char **argv) {
    if (argc != 2)
        fail("this helper is started by gridpath");
    serve_file(argv[1]);
}
