#pragma once

#include "fuzz/targets/libfuzzer.h"
#include "support/files.h"

#include <stdlib.h>

/* Feeds each file of a corpus to the linked fuzz target, which aborts on a failure. */
static inline size_t replay_corpus(const char *folder) {
    static uint8_t bytes[1 << 16];
    string_list paths = files_in(folder, "");
    size_t replayed = 0;
    for (size_t i = 0; i < paths.count; i++) {
        FILE *file = fopen(paths.items[i], "re");
        if (!file)
            continue;
        replayed += LLVMFuzzerTestOneInput(bytes, fread(bytes, 1, sizeof bytes, file)) == 0;
        fclose(file);
    }
    free(paths.items);
    return replayed;
}
