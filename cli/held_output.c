#include "held_output.h"

#include "support/basics.h"

#include <errno.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *held;
static bool is_streaming;

static ssize_t write_out(void *unused, const char *bytes, size_t size) {
    (void)unused;
    is_streaming = true;
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0) {
        fprintf(stderr, "gridpath: error: cannot write to standard output: %s\n", strerror(errno));
        _exit(EXIT_CANNOT); /* exit would flush this stream again */
    }
    return (ssize_t)size;
}

/* Once some has gone out, the rest follows, so that no number is cut in two. */
static void drop_unless_streaming(void) {
    if (held && !is_streaming)
        __fpurge(held);
}

FILE *begin_held_output(void) {
    static char buffer[1 << 20];
    held = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_out});
    if (!held || setvbuf(held, buffer, _IOFBF, sizeof buffer) != 0 ||
        atexit(drop_unless_streaming) != 0)
        fail("out of memory");
    return held;
}

void finish_held_output(void) {
    fclose(held);
    held = NULL;
}
