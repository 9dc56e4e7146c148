/* `gridpath describe`: lists the named problems, or prints the rules or parameters of one. */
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
        if (!has_rules(&each))
            continue;
        json_t *keys = problem_to_json(&each);
        TABLE_ROW(&problems, *name, json_string_value(json_object_get(keys, "start")),
                  json_string_value(json_object_get(keys, "end")), value_text(keys, "moves"),
                  value_text(keys, "odd_moves"));
        json_decref(keys);
    }
    table_print(stdout, &problems);
    table_free(&problems);
    puts("\nThese have no moves, and `gridpath describe PROBLEM` lists their parameters:");
    for (const char *const *name = problem_names(); *name; name++)
        if (shipped_reference(find_problem(*name).id))
            printf("  %s\n", *name);
}

static void print_params(const problem_spec *problem) {
    const param_list params = declared_params(shipped_reference(problem->id));
    printf("%s has no moves, so it has no problem file. It has %zu parameters.\n", problem->name,
           params.count);
    table rows = {.alignment = "lrrr"};
    TABLE_ROW(&rows, "parameter", "least", "greatest", "usual");
    for (const param *each = params.items; each < params.items + params.count; each++)
        TABLE_ROW(&rows, each->name, format("%.15g", each->least), format("%.15g", each->greatest),
                  format("%.15g", each->usual));
    if (params.count)
        table_print(stdout, &rows);
    table_free(&rows);
}

/* Prints the problem as a JSON problem file, with one key on each line. */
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
    if (asked->has_problem && shipped_reference(asked->problem.id))
        print_params(&asked->problem);
    else if (asked->has_problem)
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
