/* Reads llvm-cov's JSON, and reports which lines of the user's files the fuzzer never reached. */
#include "unreached_lines.h"

#include "coverage_export.h"
#include "harness/subjects/catalog.h"
#include "search/verdict_file.h"
#include "support/files.h"
#include "support/text.h"

#include <stdlib.h>

/* A source line's coverage. The values combine as bits: PARTLY_REACHED is REACHED | UNREACHED. */
typedef enum { NO_CODE, REACHED, UNREACHED, PARTLY_REACHED, NOT_ENTERED } line_state;
typedef LIST_OF(line_state) line_states; /* the first item is line 1 */

/* The positions of the fields in llvm-cov's "segments" and "regions", which are JSON arrays. A
 * segment gives the execution count from its line and column up to the start of the next
 * segment. */
enum { SEGMENT_LINE, SEGMENT_COLUMN, SEGMENT_COUNT, SEGMENT_HAS_COUNT, SEGMENT_IS_GAP = 5 };
enum { REGION_FIRST_LINE, REGION_LAST_LINE = 2, REGION_FILE = 5 };

static double field(const json_t *array, size_t index) {
    return json_number_value(json_array_get(array, index));
}

static bool has_begun(const json_t *segment, size_t line, size_t column) {
    double first = field(segment, SEGMENT_LINE);
    return segment && (first < (double)line ||
                       (first == (double)line && field(segment, SEGMENT_COLUMN) <= (double)column));
}

static line_state state_of(const json_t *segment) {
    if (!json_is_true(json_array_get(segment, SEGMENT_HAS_COUNT)) ||
        json_is_true(json_array_get(segment, SEGMENT_IS_GAP)))
        return NO_CODE;
    return field(segment, SEGMENT_COUNT) > 0 ? REACHED : UNREACHED;
}

/* Returns the coverage of each line of `text`. Braces and comments do not count as code; otherwise
 * `if (rare) {` would be only partly reached, since its brace belongs to the block that follows. */
static line_states read_states(const char *text, const json_t *segments) {
    line_states lines = {0};
    APPEND(&lines, NO_CODE);
    const char *line_start = text, *comment_end = text;
    const json_t *segment = NULL;
    size_t next = 0;
    for (const char *at = text; *at; at++) {
        while (
            has_begun(json_array_get(segments, next), lines.count, (size_t)(at - line_start) + 1))
            segment = json_array_get(segments, next++);
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            APPEND(&lines, NO_CODE);
            line_start = at + 1;
        } else if (at < comment_end) {
            continue;
        } else if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            /* Skip at most the rest of this line, in case the "comment" is inside a string. */
            comment_end = at + strcspn(at, "\r\n");
            const char *closer = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
            comment_end = closer && closer < comment_end ? closer + 2 : comment_end;
        } else if (!strchr(" \t\r\f{}();\\", *at)) {
            lines.items[lines.count - 1] |= state_of(segment);
        }
    }
    return lines;
}

/* Marks the lines of functions that never ran, and of macros that only they use, as NOT_ENTERED. */
static void mark_not_entered(line_states *lines, const json_t *file, const json_t *functions) {
    bool *entered = allocate(lines->count, sizeof *entered);
    bool *spanned = allocate(lines->count, sizeof *spanned);
    for (size_t f = 0; f < json_array_size(functions); f++) {
        const json_t *function = json_array_get(functions, f);
        const json_t *regions = json_object_get(function, "regions");
        const json_t *files = json_object_get(function, "filenames");
        bool was_called = json_number_value(json_object_get(function, "count")) > 0;
        for (size_t r = 0; r < json_array_size(regions); r++) {
            const json_t *region = json_array_get(regions, r);
            if (!json_equal(json_array_get(files, (size_t)field(region, REGION_FILE)), file))
                continue;
            size_t end = smaller((size_t)field(region, REGION_LAST_LINE), lines->count);
            for (size_t i = (size_t)field(region, REGION_FIRST_LINE) - 1; i < end; i++) {
                entered[i] |= was_called;
                spanned[i] = true;
            }
        }
    }
    for (size_t i = 0; i < lines->count; i++)
        if (spanned[i] && !entered[i])
            lines->items[i] = NOT_ENTERED;
    free(entered);
    free(spanned);
}

/* Returns the lines whose state is `wanted`, as [first, last] ranges. Lines without code do not
 * break a range. */
static json_t *ranges_of(const line_states *lines, line_state wanted) {
    json_t *ranges = json_array(), *open = NULL;
    for (size_t i = 0; i < lines->count; i++) {
        json_int_t line = (json_int_t)i + 1;
        if (lines->items[i] == wanted && open)
            json_array_set_new(open, 1, json_integer(line));
        else if (lines->items[i] == wanted)
            json_array_append_new(ranges, open = json_pack("[I, I]", line, line));
        else if (lines->items[i] != NO_CODE)
            open = NULL;
    }
    return ranges;
}

/* Prints a sentence such as "OPENING: lines 12-15, 40.", unless there are no ranges. */
static void print_ranges(FILE *out, const char *opening, const json_t *ranges) {
    size_t count = json_array_size(ranges);
    for (size_t i = 0; i < count; i++) {
        double first = field(json_array_get(ranges, i), 0);
        double last = field(json_array_get(ranges, i), 1);
        if (i == 0)
            fprintf(out, "  %s: line%s", opening, count > 1 || last > first ? "s" : "");
        fprintf(out, last > first ? " %.0f-%.0f" : " %.0f", first, last);
        fputs(i + 1 < count ? "," : ".\n", out);
    }
}

static void report_source(FILE *out, const char *name, const line_states *lines, bool is_header) {
    json_t *never = ranges_of(lines, UNREACHED), *partly = ranges_of(lines, PARTLY_REACHED);
    json_t *not_entered = ranges_of(lines, NOT_ENTERED);
    const char *shown = printable(name);
    print_ranges(out, format("Never reached in %s", shown), never);
    print_ranges(out, format("Only partly reached in %s", shown), partly);
    if (!is_header && json_array_size(never) + json_array_size(partly) == 0)
        fprintf(out, "  Every line of %s was reached%s.\n", shown,
                json_array_size(not_entered) ? ", in the functions that were called" : "");
    if (!is_header)
        print_ranges(out, format("Functions in %s that no fuzzed kernel called", shown),
                     not_entered);
    record_lines(name, json_pack("{s:o, s:o, s:o}", "never_reached", never, "partly_reached",
                                 partly, "never_called", not_entered));
}

static const char *from_working_folder(const char *path) {
    const char *here = format("%s/", absolute_path("."));
    return starts_with(path, here) ? path + strlen(here) : path;
}

/* Reports coverage for the kernel file and the user's headers; clang omits system headers. Returns
 * whether llvm-cov had data for the kernel file. */
static bool report_sources(FILE *out, const kernel_file *file, const json_t *exported) {
    bool found = false;
    const json_t *sources = json_object_get(exported, "files");
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *source = json_array_get(sources, i);
        const json_t *listed = json_object_get(source, "filename");
        if (!file_exists(json_string_value(listed)))
            continue;
        const char *path = absolute_path(json_string_value(listed));
        bool is_header = !file_exists(file->path) || strcmp(path, absolute_path(file->path)) != 0;
        if (is_header && is_gridpath_header(path))
            continue;
        const char *name = is_header ? from_working_folder(path) : file->name;
        line_states lines = read_states(read_file(path), json_object_get(source, "segments"));
        mark_not_entered(&lines, listed, json_object_get(exported, "functions"));
        report_source(out, name, &lines, is_header);
        free(lines.items);
        found |= !is_header;
    }
    return found;
}

/* Prints a kernel file's line coverage, or why there is none. Returns whether it was measured. */
static bool report_file(FILE *out, const kernel_file *file) {
    const char *obstacle = is_python(file)          ? "it is Python"
                           : !needs_compiling(file) ? "it is prebuilt"
                           : file->uses_openmp      ? "clang miscounts code that uses OpenMP"
                                                    : "libFuzzer did not run it";
    const char *object =
        needs_compiling(file) && !file->uses_openmp ? file->objects[BUILD_SANITIZED] : NULL;
    json_t *exported = object ? export_coverage(object, &obstacle) : NULL;
    bool measured = exported && report_sources(out, file, exported);
    if (!measured) {
        obstacle = exported ? "llvm-cov lists no code under its path" : printable(obstacle);
        fprintf(out, "  Lines were not measured in %s: %s.\n", printable(file->name), obstacle);
        record_lines(file->name, json_pack("{s:s}", "not_measured", obstacle));
    }
    json_decref(exported);
    return measured;
}

const char *report_unreached_lines(const check_run *run, bool is_partial) {
    text_builder text;
    FILE *out = begin_text(&text);
    bool measured = false;
    file_list files = files_of(&run->kernels);
    FOR_EACH (file, &files) {
        bool is_wanted = false;
        for (size_t i = 0; i < run->kernels.count; i++)
            is_wanted |= run->kernels.items[i].file == *file && !has_failed(run, i);
        if (is_wanted && !is_builtin(*file))
            measured |= report_file(out, *file);
    }
    if (measured && run->findings)
        fputs("  Lines are counted for failed kernels too, except in calls that crashed or hung.\n",
              out);
    if (measured && is_partial)
        fputs("  Lines are not counted for the larger grids that ran outside libFuzzer.\n", out);
    return end_text(&text);
}
