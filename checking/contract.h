#pragma once

/* Tries what no valid grid reaches: the library's refusals, and gridpath_table. Returns NULL, or
 * the promise that it broke. */
const char *broken_library_promise(void);
