/* Turns the counters that the fuzzer's processes saved into the JSON of `llvm-cov export`. */
#pragma once

#include <jansson.h>

/* Returns the export's one item of `data`, which the caller must json_decref. Otherwise returns
 * NULL, and sets `obstacle` to the cause in words. `object` is the sanitized build. */
json_t *export_coverage(const char *object, const char **obstacle);
