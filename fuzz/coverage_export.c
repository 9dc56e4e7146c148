#include "coverage_export.h"

#include "harness/compiling/kernel_file.h"
#include "line_counts.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>
#include <unistd.h>

/* Runs a tool, and returns the path of a file with its output. On failure, returns NULL and sets
 * `obstacle` to the reason. Unlike ask_tool, this still works after Ctrl-C has stopped the
 * fuzzing. */
static const char *run_to_end(const char *const *argv, const char **obstacle) {
    const char *output = scratch_path("tool.out"), *errors = scratch_path("tool.log");
    launch how = {.argv = argv, .output = open_log(output), .errors = open_log(errors)};
    pid_t child = start_child(&how, NULL);
    close(how.output);
    close(how.errors);
    while (!child_ended(child))
        usleep(1000);
    if (stop_child(child) == 0)
        return output;
    const char *said = read_file(errors);
    *obstacle = format("%s failed: %.*s", file_name(argv[0]), (int)strcspn(said, "\n"), said);
    return NULL;
}

/* Returns the path of the LLVM tool that matches the fuzzer's clang, or NULL. The versions must
 * match, because the profile format changes between releases. */
static const char *find_tool(const char *name, const char **obstacle) {
    const char *output =
        run_to_end(ARGV(fuzz_compiler(), format("-print-prog-name=%s", name)), obstacle);
    const char *path = output ? read_file(output) : "";
    path = format("%.*s", (int)strcspn(path, "\n"), path);
    if (path[0] == '/' && access(path, X_OK) == 0)
        return path;
    *obstacle = format("%s is missing; install the package llvm, in clang's version", name);
    return NULL;
}

/* Copies each fuzzer process's last complete set of line counters for the shared object `object`
 * into a .profraw file, and appends those files' paths to `paths`. */
static void append_profiles(string_list *paths, const char *object) {
    const char *folder = format("%s" COUNTS_FOLDER_SUFFIX, object);
    string_list files = is_folder(folder) ? files_in(folder, "") : (string_list){0};
    FOR_EACH (path, &files) {
        size_t size = 0;
        const line_counts *counts = (const void *)read_bytes(*path, &size);
        if (size < sizeof *counts || counts->saved == 0)
            continue;
        const char *raw = scratch_path("lines.profraw");
        output_file out = begin_file(raw);
        fwrite(counts->profiles + counts->saved % 2 * counts->size, 1, counts->size, out.file);
        finish_file(&out);
        APPEND(paths, raw);
    }
    free(files.items);
}

static const char *merge_profiles(const char *object, const char **obstacle) {
    const char *tool = find_tool("llvm-profdata", obstacle);
    if (!tool)
        return NULL;
    const char *merged = scratch_path("lines.profdata");
    string_list words = {0};
    append_all(&words, ARGV(tool, "merge", "-o", merged));
    size_t without_profiles = words.count;
    append_profiles(&words, object);
    bool has_profiles = words.count > without_profiles;
    APPEND(&words, NULL);
    *obstacle = "none of its kernels completed a call under libFuzzer";
    bool succeeded = has_profiles && run_to_end(words.items, obstacle);
    free(words.items);
    return succeeded ? merged : NULL;
}

json_t *export_coverage(const char *object, const char **obstacle) {
    const char *tool = find_tool("llvm-cov", obstacle);
    const char *profile = tool ? merge_profiles(object, obstacle) : NULL;
    if (!profile)
        return NULL;
    const char *output = run_to_end(
        ARGV(tool, "export", "-skip-expansions", "-instr-profile", profile, object), obstacle);
    if (!output)
        return NULL;
    /* Read integers as doubles: llvm-cov prints a negative count as a huge unsigned number. */
    json_t *whole = json_load_file(output, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *data = json_incref(json_array_get(json_object_get(whole, "data"), 0));
    json_decref(whole);
    *obstacle = "the output of llvm-cov cannot be read";
    return data;
}
