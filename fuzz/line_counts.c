/* Saves clang's line counters to memory-mapped files, which outlive a killed fuzzer process. */
#include "line_counts.h"

#include "support/basics.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    size_t (*write_profile)(char *buffer); /* defined by harness/compiling/kernel_file.c */
    line_counts *counts;
} counted_object;

static LIST_OF(counted_object) objects;

static line_counts *map_counts(const char *object, size_t size) {
    const char *folder = format("%s" COUNTS_FOLDER_SUFFIX, object);
    mkdir(folder, 0700);
    int file = mkostemp((char *)format("%s/XXXXXX", folder), O_CLOEXEC);
    size_t bytes = sizeof(line_counts) + 2 * size;
    line_counts *counts = MAP_FAILED;
    if (file >= 0 && posix_fallocate(file, 0, (off_t)bytes) == 0)
        counts = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (counts == MAP_FAILED)
        fail("cannot write the fuzzer's line counts in %s", folder);
    close(file);
    counts->size = size;
    return counts;
}

void count_lines_of(const char *object) {
    void *loaded = dlopen(object, RTLD_LAZY | RTLD_NOLOAD);
    counted_object added = {0};
    *(void **)&added.write_profile = loaded ? dlsym(loaded, "gridpath_write_profile") : NULL;
    if (!added.write_profile)
        return;
    FOR_EACH (each, &objects)
        if (each->write_profile == added.write_profile)
            return;
    added.counts = map_counts(object, added.write_profile(NULL));
    APPEND(&objects, added);
}

void save_line_counts(void) {
    FOR_EACH (each, &objects) {
        line_counts *counts = each->counts;
        each->write_profile(counts->profiles + (counts->saved + 1) % 2 * counts->size);
        counts->saved++;
    }
}
