#include <gridpath.h>

const char *gridpath_status_text(gridpath_status status) {
    static const char *const texts[] = {
        [GRIDPATH_OK] = "ok",
        [GRIDPATH_NO_PATH] = "the grid has no path",
        [GRIDPATH_INVALID] =
            ("a null pointer, an unknown enum value, a size out of range, or a cell "
             "or total that is a NaN or the winning infinity"),
        [GRIDPATH_NO_MEMORY] = "out of memory",
        [GRIDPATH_UNSUPPORTED] = "the kernel cannot do this task on this CPU",
    };
    return (unsigned)status <= GRIDPATH_UNSUPPORTED ? texts[status] : "unknown status";
}
