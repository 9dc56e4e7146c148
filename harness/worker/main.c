/* gridpath-worker FILE...: the process in which kernels run. */
#include "serve.h"

int main(int argc, char **argv) {
    return serve(argv + 1, (size_t)argc - 1, NULL);
}
