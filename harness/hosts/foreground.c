/* Implements `gridpath call`: saves the grids and the calls to make in a file of requests, and runs
 * a process that replays that file, optionally under a tool such as gdb. */
#include "foreground.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <fnmatch.h>
#include <stdlib.h>

static const char *save_requests(const lone_calls *calls) {
    output_file out = begin_file(scratch_path("requests"));
    request next = {.entry = calls->tested->entry, .domain = calls->tested->domain};
    FOR_EACH (each, &calls->input) {
        next.kind = PLACE_GRID;
        next.placed = grid_copy(&each->cells, next.domain.type);
        next.layout = each->layout;
        fwrite(&next, sizeof next, 1, out.file);
        fwrite(next.placed.cells, 1, grid_bytes(&next.placed), out.file);
        grid_free(&next.placed);
        bool is_last_grid = each + 1 == calls->input.items + calls->input.count;
        for (int with_path = !calls->for_total; with_path <= calls->for_path; with_path++) {
            next.kind = with_path ? CALL_PATH : CALL_BEST;
            next.seconds = is_last_grid && with_path == calls->for_path ? calls->seconds : 0;
            fwrite(&next, sizeof next, 1, out.file);
        }
    }
    finish_file(&out);
    return out.path;
}

/* Whether any word of the command matches `wildcard`. The tool may not be the first word, as in
 * `timeout 5 gdb`. */
static bool runs_tool(const char *const *tool, const char *wildcard) {
    for (; *tool; tool++)
        if (**tool != '-' && fnmatch(wildcard, file_name(*tool), FNM_EXTMATCH) == 0)
            return true;
    return false;
}

int call_in_foreground(const lone_calls *calls, const char *const *tool) {
    kernel_file *file = calls->tested->file;
    bool is_valgrind = runs_tool(tool, "valgrind?(.bin|-[0-9]*)");
    if (is_valgrind && needs_compiling(file))
        note("%s is built with only the instructions that valgrind can run", printable(file->name));
    /* Under valgrind, never use the sanitized build: valgrind cannot run it, and looks for memory
     * faults itself. */
    const host_request host = {.kind = is_valgrind        ? HOST_CALLGRIND
                                       : calls->sanitized ? HOST_SANITIZED
                                                          : HOST_WORKER,
                               .file = file};
    string_list words = {0};
    append_all(&words, tool);
    /* Matches gdb, gdb-multiarch, cgdb and aarch64-linux-gnu-gdb, but not gdbserver or
     * script.gdb. */
    if (runs_tool(tool, "*([!.])gdb?(tui|-*)") && !list_has(&words, "--args") &&
        !list_has(&words, "-args"))
        /* Without --args, gdb would take the program's argument for a core dump. */
        APPEND(&words, "--args");
    launch how = lone_host(&host, save_requests(calls));
    append_all(&words, how.argv);
    APPEND(&words, NULL);
    how.argv = words.items;
    int status = run_in_foreground(&how);
    free(words.items);
    return status;
}
