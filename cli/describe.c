#include "commands.h"
#include "inputs/domains/problem_file.h"

static const char *value_text(const json_t *problem, const char *key) {
    const json_t *value = json_object_get(problem, key);
    return value ? keep_until_exit(json_dumps(value, JSON_ENCODE_ANY)) : "";
}

static void list_problems(void) {
    table problems = {.alignment = "lllll"};
    TABLE_ROW(&problems, "problem", "start", "end", "moves", "odd_moves");
    for (const char *const *name = problem_names(); *name; name++) {
        problem_spec each = find_problem(*name);
        json_t *keys = problem_to_json(&each);
        TABLE_ROW(&problems, *name, json_string_value(json_object_get(keys, "start")),
                  json_string_value(json_object_get(keys, "end")), value_text(keys, "moves"),
                  value_text(keys, "odd_moves"));
        json_decref(keys);
    }
    table_print(stdout, &problems);
    table_free(&problems);
}

/* Prints one key per line, as people write problem files. */
static void print_problem(const problem_spec *problem) {
    json_t *keys = problem_to_json(problem);
    const char *before = "{\n";
    for (void *at = json_object_iter(keys); at;
         at = json_object_iter_next(keys, at), before = ",\n")
        printf("%s  \"%s\": %s", before, json_object_iter_key(at),
               value_text(keys, json_object_iter_key(at)));
    puts("\n}");
    json_decref(keys);
}

static exit_status run(options *chosen) {
    const question *asked = resolve_question(chosen, first_argument(chosen), 0);
    if (asked->has_problem)
        print_problem(&asked->problem);
    else
        list_problems();
    return EXIT_PASSED;
}

const command describe_command = {
    .name = "describe",
    .arguments = "[PROBLEM] [OPTION]...",
    .summary = "list the named problems, or print one as a problem file",
    .example = "seam\nlattice --min > problem.json",
    .accepts = ACCEPTS({.id = OPTION_MIN}, {.id = OPTION_BAND}),
    .max_arguments = 1,
    .run = run,
};
