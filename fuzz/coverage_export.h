/* Turns the counters that the fuzzer's processes saved into the JSON of `llvm-cov export`. */
#pragma once

#include <jansson.h>

/* Returns `data[0]` of llvm-cov's JSON for the sanitized build `object`; the caller must
 * json_decref it. On failure, returns NULL and sets `obstacle` to an error message. */
json_t *export_coverage(const char *object, const char **obstacle);
