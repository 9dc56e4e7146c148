#include "problem_file.h"

#include "support/files.h"
#include "support/spelling.h"
#include "support/text.h"

#include <ctype.h>
#include <sys/stat.h>

enum { PROBLEM_FORMAT = 1, MAX_FILE_BYTES = 1 << 20, MAX_CASES = 1000000 };

/* The words that a problem file may give for each multiple-choice key. A word's index is the value
 * stored for it, and the first word is the default. */
static const char *const starts[] = {"corner", "top", "left", NULL};
static const char *const ends[] = {"corner", "bottom", "right", NULL};
static const char *const tie_rules[] = {"named", "listed", NULL};
static const char *const shapes[] = {"rectangle", "square", "triangle", NULL};
static const char *const headers[] = {"rows cols", "cols rows", "rows", "none", NULL};
static const char *const case_kinds[] = {"one", "counted", "until-eof", NULL};
static const char *const separators[] = {" ", ",", NULL};
static const char *const cell_kinds[] = {"rows", "line", "packed", NULL};

typedef struct {
    const char *where;
    json_t *object;
    /* Every key looked up so far. Any other key in the file is reported as unknown. */
    string_list known_keys;
} json_place;

static json_t *value_of(json_place *from, const char *key) {
    append_once(&from->known_keys, key);
    return json_object_get(from->object, key);
}

static noreturn void refuse(json_place *from, const char *key, const char *wanted) {
    const char *given = keep_until_exit(json_dumps(value_of(from, key), JSON_ENCODE_ANY));
    fail("%s: \"%s\" must be %s, not %s", from->where, key, wanted,
         printable(format("%.80s", given)));
}

/* Returns the index of the key's value in `choices`, or 0 if the key is absent. */
static int read_choice(json_place *from, const char *key, const char *const *choices) {
    const char *text = json_string_value(value_of(from, key));
    if (value_of(from, key) && (!text || index_of_name(choices, text) < 0))
        refuse(from, key, format("one of \"%s\"", joined(choices, "\", \"")));
    return text ? index_of_name(choices, text) : 0;
}

static bool is_whole_in(const json_t *value, json_int_t least, json_int_t most) {
    return json_is_integer(value) && json_integer_value(value) >= least &&
           json_integer_value(value) <= most;
}

static bool read_pair(json_t *pair, json_int_t least, json_int_t most, json_int_t parts[2]) {
    return json_unpack(pair, "[II!]", &parts[0], &parts[1]) == 0 && parts[0] >= least &&
           parts[0] <= most && parts[1] >= least && parts[1] <= most;
}

/* Reads a key of the form [least, most] into `limits`. Returns false if the key is absent. */
static bool read_limits(json_place *from, const char *key, json_int_t least, json_int_t most,
                        json_int_t limits[2]) {
    if (value_of(from, key) &&
        (!read_pair(value_of(from, key), least, most, limits) || limits[0] > limits[1]))
        refuse(from, key,
               format("two whole numbers from %lld to %lld, with the least first", least, most));
    return value_of(from, key);
}

static count_range read_counts(json_place *from, const char *key, size_t most,
                               count_range otherwise) {
    json_int_t limits[2];
    return read_limits(from, key, 1, (json_int_t)most, limits)
               ? (count_range){(size_t)limits[0], (size_t)limits[1]}
               : otherwise;
}

static uint32_t read_moves(json_place *from, const char *key, gridpath_move *moves) {
    const json_t *list = value_of(from, key);
    size_t count = json_array_size(list);
    if (list && (count == 0 || count > GRIDPATH_MAX_MOVES))
        refuse(from, key,
               format("a list of 1 to %d moves, as in [[1, 0], [0, 1]]", GRIDPATH_MAX_MOVES));
    for (size_t i = 0; i < count; i++) {
        json_int_t parts[2];
        if (!read_pair(json_array_get(list, i), -GRIDPATH_MAX_REACH, GRIDPATH_MAX_REACH, parts))
            fail("%s: \"%s\": move %zu must be [down, right], two whole numbers from -%d to %d",
                 from->where, key, i + 1, GRIDPATH_MAX_REACH, GRIDPATH_MAX_REACH);
        moves[i] = (gridpath_move){(int8_t)parts[0], (int8_t)parts[1]};
    }
    return (uint32_t)count;
}

static void read_text(json_place *from, const char *key, char *to, size_t size) {
    const char *text = json_string_value(value_of(from, key));
    if (value_of(from, key) && (!text || !text[strspn(text, " ")] || strlen(text) >= size ||
                                strcmp(text, printable(text)) != 0))
        refuse(from, key, format("a string of 1 to %zu bytes, on one line", size - 1));
    if (text)
        snprintf(to, size, "%s", text);
}

grid_band band_from_json(const char *where, json_t *object) {
    const json_t *band = json_object_get(object, "band");
    if (band && !is_whole_in(band, 0, UINT32_MAX))
        refuse(&(json_place){where, .object = object}, "band",
               format("a whole number from 0 to %u", UINT32_MAX));
    return band ? band_of_radius((size_t)json_integer_value(band)) : NO_BAND;
}

json_t *band_to_json(grid_band band) {
    return band.is_set ? json_integer(band.radius) : NULL;
}

static void read_rules(json_place *from, gridpath_rules *rules) {
    rules->move_count = read_moves(from, "moves", rules->moves);
    rules->odd_move_count = read_moves(from, "odd_moves", rules->odd_moves);
    rules->start = (gridpath_start)read_choice(from, "start", starts);
    rules->end = (gridpath_end)read_choice(from, "end", ends);
    rules->has_wall = value_of(from, "wall") != NULL;
    if (rules->has_wall && !is_whole_in(value_of(from, "wall"), INT32_MIN, INT32_MAX))
        refuse(from, "wall",
               "a whole number of 32 bits (in packed cells, its symbol's place from 0)");
    rules->wall = (int32_t)json_integer_value(value_of(from, "wall"));
    if (value_of(from, "band"))
        set_band(rules, band_from_json(from->where, from->object));
    rules->listed_ties = (uint32_t)read_choice(from, "ties", tie_rules);
}

static void read_layout(json_place *from, problem_spec *self) {
    self->header = (header_kind)read_choice(from, "header", headers);
    self->cases = (cases_kind)read_choice(from, "cases", case_kinds);
    self->cells = (cells_kind)read_choice(from, "cells", cell_kinds);
    /* With "symbols" and no "cells" key, each cell is one character, with no separators. */
    if (!value_of(from, "cells") && value_of(from, "symbols"))
        self->cells = CELLS_PACKED;
    self->has_commas = read_choice(from, "separator", separators);
    read_text(from, "symbols", self->symbols, sizeof self->symbols);
    read_text(from, "route", self->route, sizeof self->route);
    if (json_is_integer(value_of(from, "no_path")))
        snprintf(self->no_path, sizeof self->no_path, "%lld",
                 json_integer_value(value_of(from, "no_path")));
    else
        read_text(from, "no_path", self->no_path, sizeof self->no_path);
    const json_t *sample = value_of(from, "sample");
    if (sample && !json_is_string(sample))
        refuse(from, "sample", "a string, with \\n between its lines");
    self->sample = sample ? format("%s", json_string_value(sample)) : NULL;
}

static void read_judge_limits(json_place *from, problem_spec *self) {
    bool is_square = has_equal_sides(self);
    self->rows = read_counts(from, "rows", GRIDPATH_MAX_SIDE, self->rows);
    self->cols = read_counts(from, "cols", GRIDPATH_MAX_SIDE, is_square ? self->rows : self->cols);
    self->rows = is_square && !value_of(from, "rows") ? self->cols : self->rows;
    self->case_count = read_counts(from, "case_count", MAX_CASES,
                                   (count_range){1, self->cases == CASES_ONE ? 1 : 10});
    json_int_t limits[2];
    if (read_limits(from, "values", INT32_MIN, INT32_MAX, limits))
        self->values = (value_range){(int32_t)limits[0], (int32_t)limits[1]};
    else if (self->cells == CELLS_PACKED)
        self->values = (value_range){0, (int32_t)strlen(self->symbols) - 1};
}

static problem_spec read_problem(json_place *from, const char *default_name) {
    if (!json_is_object(from->object))
        fail("%s: a problem is a JSON object; `gridpath describe maze` prints one", from->where);
    const json_t *version = value_of(from, "gridpath_problem");
    if (version && !is_whole_in(version, PROBLEM_FORMAT, PROBLEM_FORMAT))
        refuse(from, "gridpath_problem", "1 (a higher number is for a newer gridpath)");

    problem_spec self = named_problem(GRIDPATH_CUSTOM);
    self.is_from_file = true;
    snprintf(self.name, sizeof self.name, "%s", default_name);
    read_text(from, "name", self.name, sizeof self.name);
    if (strpbrk(self.name, " /") && value_of(from, "name"))
        refuse(from, "name", "one word, with no slash");
    read_rules(from, &self.rules);
    self.goal = (gridpath_goal)read_choice(from, "goal", goal_names);
    self.geometry = (shape_kind)read_choice(from, "shape", shapes);
    read_layout(from, &self);
    read_judge_limits(from, &self);
    APPEND(&from->known_keys, NULL);
    const char *const *keys = keep_until_exit(from->known_keys.items);
    for (void *at = json_object_iter(from->object); at;
         at = json_object_iter_next(from->object, at))
        if (index_of_name(keys, json_object_iter_key(at)) < 0)
            fail("%s: unknown key \"%s\"; the keys are %s", from->where,
                 printable(format("%.60s", json_object_iter_key(at))), joined(keys, ", "));
    if (json_object_get(from->object, "symbols") && self.cells != CELLS_PACKED)
        fail("%s: \"symbols\" are only for \"cells\": \"packed\"", from->where);
    if (self.has_commas && self.cells == CELLS_PACKED)
        fail("%s: packed \"cells\" have no \"separator\"", from->where);
    const char *error = problem_error(&self);
    if (error)
        fail("%s: %s", from->where, error);
    identify_problem(&self);
    return self;
}

problem_spec problem_from_json(const char *where, json_t *object) {
    return read_problem(&(json_place){where, .object = object}, "problem");
}

static problem_spec load_problem_file(const char *path) {
    struct stat about;
    if (stat(path, &about) == 0 && about.st_size > MAX_FILE_BYTES)
        fail("%s: too large: a problem file has at most 1 MiB, and this has %s bytes",
             printable(path), grouped((size_t)about.st_size));
    char *stem = keep_until_exit(
        strndup(file_name(path), smaller(strlen(file_name(path)) - strlen(".json"), 60)));
    for (char *at = stem; *at; at++)
        if (!isgraph((unsigned char)*at))
            *at = '_';
    json_t *root = read_json(path);
    problem_spec self =
        read_problem(&(json_place){printable(path), .object = root}, *stem ? stem : "problem");
    json_decref(root);
    return self;
}

problem_spec find_problem(const char *word) {
    if (is_json_name(word))
        return load_problem_file(word);
    int index = index_of_name(problem_names(), word);
    if (index < 0)
        fail("unknown problem \"%s\"%s; choose one of %s, or a problem file that ends in .json",
             printable(word), did_you_mean(word, problem_names()), joined(problem_names(), ", "));
    return named_problem(problem_at(index));
}

static json_t *moves_to_json(const gridpath_move *moves, size_t count) {
    json_t *list = count ? json_array() : NULL;
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("[i, i]", moves[i].down, moves[i].right));
    return list;
}

static json_t *counts_to_json(count_range counts) {
    return json_pack("[I, I]", (json_int_t)counts.least, (json_int_t)counts.most);
}

json_t *problem_to_json(const problem_spec *self) {
    const gridpath_rules *rules = &self->rules;
    return json_pack(
        "{s:i, s:s, s:o*, s:o*, s:s, s:s, s:s, s:o*, s:o*, s:s*, s:s, s:o, s:o, s:[i, i], s:s, "
        "s:s, s:o*, s:s, s:s*, s:s*, s:s*, s:s*, s:s*}",
        "gridpath_problem", PROBLEM_FORMAT, "name", self->name, "moves",
        moves_to_json(rules->moves, rules->move_count), "odd_moves",
        moves_to_json(rules->odd_moves, rules->odd_move_count), "start", starts[rules->start],
        "end", ends[rules->end], "goal", goal_names[self->goal], "wall",
        rules->has_wall ? json_integer(rules->wall) : NULL, "band", band_to_json(band_in(rules)),
        "ties", rules->listed_ties ? tie_rules[1] : NULL, "shape", shapes[self->geometry], "rows",
        counts_to_json(self->rows), "cols", counts_to_json(self->cols), "values", self->values.low,
        self->values.high, "header", headers[self->header], "cases", case_kinds[self->cases],
        "case_count", self->cases == CASES_ONE ? NULL : counts_to_json(self->case_count), "cells",
        cell_kinds[self->cells], "separator", self->has_commas ? "," : NULL, "symbols",
        self->cells == CELLS_PACKED ? self->symbols : NULL, "no_path",
        self->no_path[0] ? self->no_path : NULL, "route", self->route[0] ? self->route : NULL,
        "sample", self->sample);
}
