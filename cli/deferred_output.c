/* Buffers standard output until a command has finished without error. */
#include "commands.h"

#include <errno.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *deferred;
static bool is_streaming;

static ssize_t write_out(void *unused, const char *bytes, size_t size) {
    (void)unused;
    is_streaming = true;
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0) {
        fprintf(stderr, "gridpath: error: cannot write to standard output: %s\n", strerror(errno));
        _exit(EXIT_CANNOT); /* unlike exit(), this does not flush the failed stream again */
    }
    return (ssize_t)size;
}

/* Discards the buffer on an early exit. If some output has already been written, the rest is
 * flushed instead, so that no number is cut in two. */
static void drop_unless_streaming(void) {
    if (deferred && !is_streaming)
        __fpurge(deferred);
}

FILE *begin_deferred_output(void) {
    static char buffer[1 << 20];
    deferred = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_out});
    if (!deferred || setvbuf(deferred, buffer, _IOFBF, sizeof buffer) != 0 ||
        atexit(drop_unless_streaming) != 0)
        fail("out of memory");
    return deferred;
}

void finish_deferred_output(void) {
    fclose(deferred);
    deferred = NULL;
}
