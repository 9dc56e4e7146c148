/* Saves and loads findings (failing test cases). NAME.in holds the input, and NAME.json all else
 * that is needed to replay it. */
#include "finding.h"

#include "inputs/domains/batch.h"
#include "inputs/domains/problem_file.h"
#include "inputs/formats/cases.h"
#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <jansson.h>

enum { FINDING_FORMAT = 1 };

static json_t *layout_to_json(grid_layout layout) {
    return json_pack("{s:I, s:i, s:s, s:i}", "gap", (json_int_t)layout.gap, "offset",
                     (int)layout.offset, "guard", layout.guard_before ? "before" : "after",
                     "filler", layout.filler);
}

/* Some kernels take a batch of several grids in one call. Returns JSON that describes the batch
 * which held this input, or NULL if the kernel takes no batches. The "sizes" field is only for
 * people to read, since a replay regenerates the batch from its seed. */
static json_t *batch_to_json(const task_domain *domain, const call *input) {
    const batch_layout batch = input->layout.batch;
    if (!domain->is_batched)
        return NULL;
    trial items = batch_items(domain, &input->cells, batch);
    json_t *sizes = json_array();
    FOR_EACH (each, &items)
        json_array_append_new(
            sizes, json_pack("[I, I]", (json_int_t)each->cells.rows, (json_int_t)each->cells.cols));
    trial_free(&items);
    return json_pack("{s:i, s:i, s:i, s:i, s:I, s:o}", "items", (int)batch.others + 1, "place",
                     (int)batch.place, "spare_rows", (int)batch.spare_rows, "spare_cols",
                     (int)batch.spare_cols, "seed", (json_int_t)batch.seed, "sizes", sizes);
}

/* Adds "metric" and "dims" to the object if the input is a pair of series, and returns the
 * object. */
static json_t *with_frames(json_t *object, const grid *cells) {
    if (cells->frames.dims)
        json_object_update_new(object,
                               json_pack("{s:s, s:I}", "metric", metric_names[cells->frames.metric],
                                         "dims", (json_int_t)cells->frames.dims));
    return object;
}

/* Returns the input's parameter values as a JSON object, or NULL if the domain has none. */
static json_t *params_to_json(const param_list *params, const grid *cells) {
    json_t *object = params->count ? json_object() : NULL;
    for (const param *each = params->items; each < params->items + params->count; each++) {
        const double value = param_value(each, &cells->params);
        json_object_set_new(object, each->name,
                            each->is_whole ? json_integer((json_int_t)value) : json_real(value));
    }
    return object;
}

static json_t *call_to_json(const problem_spec *problem, const task_domain *domain, call *earlier) {
    text_builder text;
    write_trial(begin_text(&text), problem, &(trial){earlier, 1});
    return with_frames(json_pack("{s:s, s:o*, s:o*, s:o*, s:o}", "input", end_text(&text), "params",
                                 params_to_json(&domain->params, &earlier->cells), "batch",
                                 batch_to_json(domain, earlier), "band",
                                 band_to_json(earlier->cells.band), "layout",
                                 layout_to_json(earlier->layout)),
                       &earlier->cells);
}

/* Returns the problem to save with the finding. A problem from a problem file is saved in full,
 * with the sizes and values that were tested. If its input format cannot express the tested grids,
 * the plain format is saved instead: a line "rows cols", and then the rows. */
static problem_spec stored_problem(const finding *self) {
    problem_spec problem = self->domain.problem;
    problem.is_from_file |= problem.id == GRIDPATH_CUSTOM;
    if (!problem.is_from_file)
        return problem;
    problem.goal = self->domain.goal;
    problem.rows = self->domain.rows;
    problem.cols = self->domain.cols;
    problem.rows.least = larger(problem.rows.least, 1); /* a problem file cannot allow 0 rows */
    problem.cols.least = larger(problem.cols.least, 1);
    problem.values = self->domain.values;
    problem.sample = NULL;
    if (layout_error(&problem) || is_real(self->domain.type)) {
        problem.header = HEADER_ROWS_COLS;
        problem.cells = CELLS_IN_ROWS;
    }
    return problem;
}

static const char *describe(const finding *self, const problem_spec *problem) {
    const call *last = &self->input.items[self->input.count - 1];
    json_t *root =
        json_pack("{s:i, s:s, s:s, s:o, s:s, s:o*}", "gridpath_finding", FINDING_FORMAT,
                  self->of_program ? "program" : "kernel", printable(self->tested), "fault",
                  fault_id(self->outcome.kind), "problem",
                  problem->is_from_file ? problem_to_json(problem) : json_string(problem->name),
                  "goal", goal_names[self->domain.goal], "band", band_to_json(last->cells.band));
    with_frames(root, &last->cells);
    if (!self->of_program) {
        json_t *earlier = json_array();
        for (call *each = self->input.items; each < last; each++)
            json_array_append_new(earlier, call_to_json(problem, &self->domain, each));
        json_object_update_new(
            root,
            json_pack("{s:s, s:o*, s:o*, s:b, s:o, s:o}", "type", type_names[self->domain.type],
                      "params", params_to_json(&self->domain.params, &last->cells), "batch",
                      batch_to_json(&self->domain, last), "sanitizers", self->sanitized, "layout",
                      layout_to_json(last->layout), "earlier_calls", earlier));
    }
    failure_rate rate = self->outcome.rate;
    if (rate.runs)
        json_object_set_new(root, "rate",
                            json_pack("{s:I, s:I}", "failures", (json_int_t)rate.failures, "runs",
                                      (json_int_t)rate.runs));
    const char *text = format("%s\n", (char *)keep_until_exit(json_dumps(root, JSON_INDENT(2))));
    json_decref(root);
    return text;
}

static const char *file_stem(const finding *self) {
    char *name = keep_until_exit(strndup(self->short_name, 40));
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    return format("%s-%s-%s", name, self->domain.problem.name, fault_id(self->outcome.kind));
}

const char *save_finding(const finding *self, const char *folder) {
    trial stored = self->input;
    if (!self->of_program)
        stored = (trial){&stored.items[stored.count - 1], 1};
    problem_spec problem = stored_problem(self);
    text_builder in;
    write_trial(begin_text(&in), &problem, &stored);

    /* NAME.in is written last, so that a replay never sees half a finding. */
    const char *const endings[] = {"json", "out", "in"};
    const char *const contents[] = {describe(self, &problem), self->right_output, end_text(&in)};

    make_folder(folder);
    for (unsigned number = 1;; number++) {
        const char *stem =
            format("%s%s%s-%u", folder, ends_with(folder, "/") ? "" : "/", file_stem(self), number);
        bool taken = false;
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            const char *path = format("%s.%s", stem, endings[i]);
            taken = taken || (file_exists(path) && strcmp(read_file(path), contents[i]) != 0);
        }
        /* Another gridpath process may be saving under the same name. So if one of these files
         * already exists with different contents, try the next number in the name. */
        for (size_t i = 0; i < COUNT_OF(endings) && !taken; i++)
            taken = !claim_file(format("%s.%s", stem, endings[i]), contents[i]);
        if (taken)
            continue;
        /* The log is not compared above, since it has addresses that differ from run to run. */
        if (has_log(self))
            write_file(format("%s.log", stem), self->log);
        return stem;
    }
}

string_list replay_paths(const char *path) {
    string_list paths = {0};
    if (file_exists(unfinished_mark(path)))
        fail("%s has only a part of a test set; run `stress --save` again, or remove %s",
             printable(path), printable(unfinished_mark(path)));
    if (is_folder(path))
        paths = files_in(path, ".in");
    else if (is_json_name(path))
        fail("%s: a finding is replayed from its .in file", path);
    else
        APPEND(&paths, path);
    if (paths.count == 0)
        fail("%s holds no .in file, so nothing would be checked", path);
    return paths;
}

static int named_value(const char *path, const char *const *names, const char *name) {
    int index = index_of_name(names, name);
    if (index < 0)
        fail("%s: unknown value \"%s\"", path, printable(name));
    return index;
}

static grid_layout layout_from_json(const char *path, json_t *object) {
    if (!object)
        return (grid_layout){0};
    json_int_t gap = 0, offset = 0, filler = 0;
    const char *guard = NULL;
    json_error_t error;
    if (json_unpack_ex(object, &error, 0, "{s:I, s:I, s:s, s:I}", "gap", &gap, "offset", &offset,
                       "guard", &guard, "filler", &filler) != 0)
        fail("%s: in a layout: %s", path, error.text);
    if (gap < 0 || gap > MAX_GAP || offset < 0 || offset > MAX_OFFSET || filler != (int32_t)filler)
        fail("%s: a layout needs a gap of 0..2^32, an offset of 0..%d and a 32-bit filler", path,
             MAX_OFFSET);
    return (grid_layout){(uint64_t)gap, (uint32_t)offset,
                         named_value(path, (const char *const[]){"after", "before", NULL}, guard),
                         .filler = (int32_t)filler};
}

static pair_choice pairs_from_json(const char *path, const json_t *about) {
    const json_t *metric = json_object_get(about, "metric"), *dims = json_object_get(about, "dims");
    if (!metric && !dims)
        return (pair_choice){0};
    if (!json_is_string(metric) || json_integer_value(dims) < 1)
        fail("%s: a pair needs a \"metric\" by name, and \"dims\" of at least 1", path);
    return (pair_choice){
        true,
        true,
        {(size_t)json_integer_value(dims),
         .metric = (gridpath_metric)named_value(path, metric_names, json_string_value(metric))}};
}

static read_options stored_form(const finding *self, const char *path, const json_t *about) {
    pair_choice pairs = pairs_from_json(path, about);
    return (read_options){.format = FORMAT_JUDGE,
                          .has_type = is_real(self->domain.type) || pairs.is_set,
                          .type = self->domain.type,
                          .pairs = pairs,
                          .is_finding = true};
}

static batch_layout batch_from_json(const char *path, json_t *object) {
    json_int_t items = 1, place = 0, spare_rows = 0, spare_cols = 0, seed = 0;
    json_error_t error;
    if (object && json_unpack_ex(object, &error, 0, "{s:I, s:I, s:I, s:I, s:I}", "items", &items,
                                 "place", &place, "spare_rows", &spare_rows, "spare_cols",
                                 &spare_cols, "seed", &seed) != 0)
        fail("%s: in a batch: %s", path, error.text);
    if (items > MOST_BATCH_OTHERS + 1 || place < 0 || place >= items || spare_rows < 0 ||
        spare_cols < 0 || spare_rows > MOST_BATCH_SPARE || spare_cols > MOST_BATCH_SPARE)
        fail("%s: a batch has up to %d items, a place among them, and up to %d spare rows and "
             "columns",
             path, MOST_BATCH_OTHERS + 1, MOST_BATCH_SPARE);
    return (batch_layout){(uint32_t)items - 1, (uint32_t)place, (uint32_t)spare_rows,
                          (uint32_t)spare_cols, (uint32_t)seed};
}

static param_values params_from_json(const char *path, json_t *object) {
    param_values values = {0};
    if (object && !json_is_object(object))
        fail("%s: \"params\" must be an object", path);
    for (void *each = json_object_iter(object); each; each = json_object_iter_next(object, each)) {
        if (!json_is_number(json_object_iter_value(each)))
            fail("%s: the parameter %s must be a number", path,
                 printable(json_object_iter_key(each)));
        set_param(&values, param_key(json_object_iter_key(each)),
                  json_number_value(json_object_iter_value(each)));
    }
    return values;
}

/* Appends the grids of one saved call to the finding's input. `about` is the JSON object with that
 * call's memory layout, band, batch and parameters. */
static void append_stored(finding *self, const char *path, grid_file from, json_t *about) {
    size_t first = self->input.count;
    grid_band band = band_from_json(path, about);
    append_input(&self->input, from, layout_from_json(path, json_object_get(about, "layout")));
    for (size_t i = first; i < self->input.count; i++) {
        grid *cells = &self->input.items[i].cells;
        cells->band = band.is_set ? band : cells->band;
        self->input.items[i].layout.batch = batch_from_json(path, json_object_get(about, "batch"));
        cells->params = params_from_json(path, json_object_get(about, "params"));
    }
}

static void append_earlier_calls(finding *self, const char *path, json_t *calls) {
    if (calls && !json_is_array(calls))
        fail("%s: \"earlier_calls\" must be a list", path);
    for (size_t i = 0; i < json_array_size(calls); i++) {
        json_t *each = json_array_get(calls, i);
        const char *text = json_string_value(json_object_get(each, "input"));
        if (!text)
            fail("%s: earlier call %zu has no \"input\"", path, i + 1);
        append_stored(self, path,
                      input_from_text(format("%s: earlier call %zu", path, i + 1), text,
                                      strlen(text), &self->domain.problem,
                                      stored_form(self, path, each)),
                      each);
    }
}

static verdict stored_verdict(const json_t *root) {
    const json_t *rate = json_object_get(root, "rate");
    const char *id = json_string_value(json_object_get(root, "fault"));
    json_int_t runs = json_integer_value(json_object_get(rate, "runs"));
    json_int_t failures = json_integer_value(json_object_get(rate, "failures"));
    verdict stored = {0};
    for (fault kind = NO_FAULT; id && kind < FAULT_COUNT; kind++)
        stored.kind = strcmp(id, fault_id(kind)) == 0 ? kind : stored.kind;
    if (runs > 0 && failures > 0)
        stored.rate = (failure_rate){(size_t)failures, (size_t)runs};
    else if (stored.kind == FAULT_UNREPEATABLE) /* with no saved failure rate, assume it is rare */
        stored.rate = (failure_rate){1, 1000};
    return stored;
}

static const char *json_path_of(const char *input_path) {
    return format("%.*s.json", (int)strlen(input_path) - 3, input_path);
}

const char *owner_of_finding(const char *input_path) {
    json_t *root = json_load_file(json_path_of(input_path), 0, NULL);
    const char *name = json_string_value(json_object_get(root, "kernel"));
    name = name ? format("%s", name) : NULL;
    json_decref(root);
    return name;
}

bool load_finding(finding *self, const char *input_path) {
    const char *path = json_path_of(input_path);
    if (!ends_with(input_path, ".in") || !file_exists(path))
        return false;
    json_error_t error;
    json_t *root = read_json(path), *earlier = NULL;
    /* NAME.json is something else, such as the input's problem file. */
    if (!json_object_get(root, "gridpath_finding")) {
        json_decref(root);
        return false;
    }
    json_int_t version = json_integer_value(json_object_get(root, "gridpath_finding"));
    if (version != FINDING_FORMAT) {
        json_decref(root);
        fail("%s: %s", path,
             version > FINDING_FORMAT ? "this finding is from a newer gridpath"
                                      : "not a gridpath finding");
    }

    json_t *problem = NULL;
    const char *goal = NULL, *type = NULL;
    int sanitized = 0;
    if (json_unpack_ex(root, &error, 0, "{s:o, s:s, s?s, s?b, s?o}", "problem", &problem, "goal",
                       &goal, "type", &type, "sanitizers", &sanitized, "earlier_calls",
                       &earlier) != 0)
        fail("%s: %s", path, error.text);
    *self = (finding){.of_program = !type, .sanitized = sanitized, .outcome = stored_verdict(root)};
    problem_spec stored = json_is_string(problem)
                              ? named_problem(problem_at(
                                    named_value(path, problem_names(), json_string_value(problem))))
                              : problem_from_json(path, problem);
    stored.goal = (gridpath_goal)named_value(path, goal_names, goal);
    if (!stored.is_from_file && goal_of(stored.id, stored.goal) != stored.goal)
        fail("%s: the \"goal\" of %s is always %s", path, stored.name, goal_names[!stored.goal]);
    identify_problem(&stored);
    /* The input that a program reads does not state the band (the strip that a path must stay in).
     * So make the saved band a rule of the problem. */
    if (self->of_program && json_object_get(root, "band"))
        set_band(&stored.rules, band_from_json(path, root));
    self->domain = judge_domain(&stored);
    if (type)
        self->domain.type = (gridpath_cell_type)named_value(path, type_names, type);
    append_earlier_calls(self, path, earlier);
    append_stored(self, path,
                  input_open(input_path, &self->domain.problem, stored_form(self, path, root)),
                  root);
    json_decref(root);
    return true;
}
