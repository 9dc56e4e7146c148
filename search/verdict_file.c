#include "verdict_file.h"

#include "support/files.h"
#include "support/text.h"

static const char *const conclusion_names[] = {"passed", "failed", "undecided"};

static const char *destination;
static json_t *root;

static void write_after_failure(const char *message) {
    json_object_set_new(root, "error", json_string(printable(message)));
    finish_verdict_file();
}

void begin_verdict_file(const char *path) {
    if (!path)
        return;
    require_writable(path);
    destination = path;
    root = json_pack("{s:i, s:[]}", "gridpath_verdicts", 1, "subjects");
    on_failure = write_after_failure;
}

void finish_verdict_file(void) {
    on_failure = NULL;
    if (root)
        write_file(destination,
                   format("%s\n", (char *)keep_until_exit(json_dumps(root, JSON_INDENT(2)))));
}

/* Returns the text as a JSON string. Text that is not valid UTF-8 is escaped first. */
static json_t *json_text(const char *text) {
    json_t *exact = json_string(text);
    return exact ? exact : json_string(printable(text));
}

static json_t *subject_named(const char *name) {
    json_t *subjects = json_object_get(root, "subjects");
    json_t *added = json_pack("{s:o, s:s, s:i, s:[]}", "name", json_text(name), "verdict",
                              conclusion_names[UNDECIDED], "inputs", 0, "findings");
    for (size_t i = 0; i < json_array_size(subjects); i++) {
        json_t *each = json_array_get(subjects, i);
        if (json_equal(json_object_get(each, "name"), json_object_get(added, "name"))) {
            json_decref(added);
            return each;
        }
    }
    json_array_append_new(subjects, added);
    return added;
}

void record_verdict(const char *name, conclusion result, size_t inputs, const char *reason) {
    if (root)
        json_object_update_new(subject_named(name),
                               json_pack("{s:s, s:I, s:s*}", "verdict", conclusion_names[result],
                                         "inputs", (json_int_t)inputs, "reason", reason));
}

void record_finding(const char *name, const char *path) {
    if (!root)
        return;
    json_t *subject = subject_named(name), *findings = json_object_get(subject, "findings");
    json_t *text = json_text(path);
    json_object_set_new(subject, "verdict", json_string(conclusion_names[FAILED]));
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (json_equal(json_array_get(findings, i), text))
            json_array_remove(findings, i);
    json_array_append_new(findings, text);
}

void record_lines(const char *file, json_t *facts) {
    json_t *added = json_pack("{s:o}", "file", json_text(file));
    json_object_update_new(added, facts);
    if (!json_object_get(root, "lines"))
        json_object_set_new(root, "lines", json_array());
    json_array_append_new(json_object_get(root, "lines"), added);
}
