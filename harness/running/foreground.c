#include "foreground.h"

#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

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

int call_in_foreground(const lone_calls *calls, const char *const *tool) {
    kernel_file *file = calls->tested->file;
    bool is_valgrind = *tool && starts_with(file_name(*tool), "valgrind");
    if (is_valgrind && needs_compiling(file))
        note("valgrind cannot run AVX-512, so %s is built without it, as for --instructions",
             printable(file->name));
    /* valgrind cannot run the sanitizers either, and looks for memory faults itself. */
    const host_request host = {.kind = is_valgrind        ? HOST_CALLGRIND
                                       : calls->sanitized ? HOST_SANITIZED
                                                          : HOST_WORKER,
                               .file = file};
    string_list words = {0};
    append_all(&words, tool);
    if (*tool && strcmp(file_name(*tool), "gdb") == 0 && !list_has(&words, "--args"))
        APPEND(&words, "--args"); /* or it would take the requests for a core file */
    launch how = lone_host(&host, save_requests(calls));
    append_all(&words, how.argv);
    APPEND(&words, NULL);
    how.argv = words.items;
    int status = run_in_foreground(&how);
    free(words.items);
    return status;
}
