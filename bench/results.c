/* Names, finds and summarises timing samples, and writes and reads them as JSON results files. */
#include "results.h"

#include "built_by.h"
#include "support/files.h"
#include "support/text.h"

#include <math.h>
#include <regex.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#define RESULTS_FORMAT 1

/* The names of the timing methods. A results file records its method, since times from different
 * methods cannot be compared. A file that names none is taken to use FIRST_TIMING_METHOD. */
#define FIRST_TIMING_METHOD "one grid"
#define TIMING_METHOD "rotating grids"
/* The method for Python kernels, whose times include waiting for asynchronous results, such as
 * JAX's. */
#define PYTHON_TIMING_METHOD "rotating grids, with Python results awaited"

static const char *cpu_field(const char *about, const char *key) {
    const char *line = strstr(about, format("\n%s\t", key)),
               *value = line ? strstr(line, ": ") : NULL;
    return value ? format("%.*s", (int)strcspn(value + 2, "\n"), value + 2) : NULL;
}

/* Returns the CPU's name with its family and model numbers, since virtual machines give many CPU
 * generations the same name. */
static const char *cpu_name(void) {
    const char *about = read_file("/proc/cpuinfo");
    const char *name = cpu_field(about, "model name"), *family = cpu_field(about, "cpu family");
    const char *model = cpu_field(about, "model"), *part = cpu_field(about, "CPU part");
    if (name && family && model)
        return format("%s (family %s, model %s)", name, family, model);
    struct utsname system = {0};
    uname(&system);
    return format("%s (part %s)", system.machine, part ? part : "unknown");
}

json_t *current_context(uint64_t seed, const char *command) {
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime(&now));
    return json_pack("{s:i, s:s, s:s, s:s, s:i, s:s, s:s, s:s, s:I, s:s}", "gridpath_format",
                     RESULTS_FORMAT, "gridpath_version", GRIDPATH_VERSION, "date", date, "command",
                     printable(command), "num_cpus", (int)sysconf(_SC_NPROCESSORS_ONLN), "cpu",
                     printable(cpu_name()), "compiler", printable(GRIDPATH_BUILT_BY),
                     "kernel_file_compiler", "", "seed", (json_int_t)seed, "timing_method",
                     TIMING_METHOD);
}

void add_to_context(json_t *context, const kernel_file *file) {
    const char *known = context_text(context, "kernel_file_compiler");
    if (is_python(file))
        json_object_set_new(context, "timing_method", json_string(PYTHON_TIMING_METHOD));
    if (file->compiler && !strstr(known, printable(file->compiler)))
        json_object_set_new(
            context, "kernel_file_compiler",
            json_sprintf("%s%s%s", known, *known ? "; " : "", printable(file->compiler)));
}

const char *context_text(const json_t *context, const char *key) {
    const json_t *value = json_object_get(context, key);
    return json_is_integer(value)  ? format("%llu", (unsigned long long)json_integer_value(value))
           : json_is_string(value) ? printable(json_string_value(value))
                                   : "unknown";
}

const char *full_name(const sample_set *self) {
    return format("%s/%s/%zux%zu/%s", self->problem, self->kernel, self->size.rows, self->size.cols,
                  self->variant);
}

const char *grid_name(const sample_set *self) {
    return format("%s %zux%zu %s", self->problem, self->size.rows, self->size.cols, self->variant);
}

bool same_but_for_size(const sample_set *a, const sample_set *b) {
    return strcmp(a->problem, b->problem) == 0 && strcmp(a->variant, b->variant) == 0;
}

bool same_grid(const sample_set *a, const sample_set *b) {
    return same_but_for_size(a, b) && compare_shapes(&a->size, &b->size) == 0;
}

double param_in_name(const sample_set *self, const char *name) {
    const char *at = strstr(self->variant, format("/%s=", name));
    return at ? strtod(strchr(at, '=') + 1, NULL) : (double)NAN;
}

const char *grid_name_without(const sample_set *self, const char *param_name) {
    const char *whole = grid_name(self), *at = strstr(whole, format("/%s=", param_name));
    return at ? format("%.*s%s", (int)(at - whole), whole, at + 1 + strcspn(at + 1, "/")) : whole;
}

bool same_but_for_param(const sample_set *a, const sample_set *b, const char *name) {
    return strcmp(grid_name_without(a, name), grid_name_without(b, name)) == 0;
}

bool is_floor(const sample_set *self) {
    return strcmp(self->kernel, FLOOR_NAME) == 0;
}

sample_set *find_samples(const results *self, const sample_set *like, const char *kernel_name) {
    FOR_EACH (each, &self->all)
        if (same_grid(each, like) && strcmp(each->kernel, kernel_name) == 0)
            return each;
    return NULL;
}

const sample_set *first_like(const results *self, const sample_set *like) {
    const sample_set *first = self->all.items;
    while (!same_but_for_size(first, like))
        first++;
    return first;
}

/* Returns a benchmark of the next grid size up from `after`, or of the smallest size if `after` is
 * NULL, among those that differ from `like` only in size. Returns NULL if there is none. */
static const sample_set *next_size(const results *self, const sample_set *like,
                                   const sample_set *after) {
    const sample_set *next = NULL;
    FOR_EACH (each, &self->all)
        if (same_but_for_size(each, like) &&
            (!after || compare_shapes(&each->size, &after->size) > 0) &&
            (!next || compare_shapes(&each->size, &next->size) < 0))
            next = each;
    return next;
}

grid_list grids_in_order(const results *self) {
    grid_list grids = {0};
    FOR_EACH (like, &self->all)
        if (like == first_like(self, like))
            for (const sample_set *at = NULL; (at = next_size(self, like, at));)
                APPEND(&grids, at);
    return grids;
}

static double *wall_times(const sample_set *self) {
    double *times = keep_until_exit(allocate(self->samples.count, sizeof *times));
    for (size_t i = 0; i < self->samples.count; i++)
        times[i] = self->samples.items[i].wall;
    return times;
}

double time_quantile(const sample_set *self, double fraction) {
    return quantile(wall_times(self), self->samples.count, fraction);
}

interval median_time(const sample_set *self, double alpha) {
    return median_interval(wall_times(self), self->samples.count, alpha);
}

static void append_repetitions(json_t *list, const sample_set *each, size_t family) {
    const char *name = printable(full_name(each));
    for (size_t i = 0; i < each->samples.count; i++) {
        timing sample = each->samples.items[i];
        json_array_append_new(
            list,
            json_pack("{s:s, s:I, s:i, s:s, s:s, s:I, s:I, s:i, s:I, s:f, s:f, s:s, s:f}", "name",
                      name, "family_index", (json_int_t)family, "per_family_instance_index", 0,
                      "run_name", name, "run_type", "iteration", "repetitions",
                      (json_int_t)each->samples.count, "repetition_index", (json_int_t)i, "threads",
                      1, "iterations", (json_int_t)sample.iterations, "real_time",
                      sample.wall * 1e9, "cpu_time", sample.cpu * 1e9, "time_unit", "ns",
                      "items_per_second", (double)each->cells / sample.wall));
    }
}

const char *results_text(const results *self, json_t *comparisons) {
    /* Record this version of gridpath, since the context may come from an older results file. */
    json_object_set_new(self->context, "gridpath_version", json_string(GRIDPATH_VERSION));
    json_t *benchmarks = json_array();
    for (size_t i = 0; i < self->all.count; i++)
        append_repetitions(benchmarks, &self->all.items[i], i);
    json_t *root = json_pack("{s:O, s:o, s:o*}", "context", self->context, "benchmarks", benchmarks,
                             "comparisons", comparisons);
    char *text = keep_until_exit(json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(9)));
    json_decref(root);
    return format("%s\n", text);
}

static sample_set sample_set_named(const char *path, const char *name) {
    regex_t shape_of_name;
    regmatch_t parts[6];
    regcomp(&shape_of_name, "^([^/]+)/(.+)/([0-9]+)x([0-9]+)/(.+)$", REG_EXTENDED);
    bool matches = regexec(&shape_of_name, name, COUNT_OF(parts), parts, 0) == 0;
    regfree(&shape_of_name);
    if (!matches)
        fail("%s: the benchmark \"%s\" is not named PROBLEM/KERNEL/ROWSxCOLS/PATTERN", path,
             printable(name));
    const char *text[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        text[i] = format("%.*s", (int)(parts[i].rm_eo - parts[i].rm_so), name + parts[i].rm_so);
    shape size = {strtoul(text[3], NULL, 10), strtoul(text[4], NULL, 10)};
    return (sample_set){.problem = text[1],
                        .kernel = text[2],
                        .size = size,
                        .variant = text[5],
                        .cells = area(size)};
}

static void add_named_sample(results *self, const char *path, const char *name, timing sample) {
    sample_set named = sample_set_named(path, name);
    if (!find_samples(self, &named, named.kernel))
        APPEND(&self->all, named);
    sample_set *known = find_samples(self, &named, named.kernel);
    APPEND(&known->samples, sample);
}

/* Loads the new kernel's instruction count from one item of a file's "comparisons" list. `compare
 * --instructions` saves its counts there, and leaves "benchmarks" empty. */
static void load_count(results *self, const char *path, json_t *entry) {
    const char *name = NULL, *unit = NULL;
    double count = 0;
    if (json_unpack(entry, "{s:s, s:s, s:F}", "name", &name, "unit", &unit, "new", &count) != 0 ||
        strcmp(unit, "instructions") != 0)
        return;
    if (count < 1)
        fail("%s: \"%s\" needs a count of instructions above 0", path, printable(name));
    self->in_instructions = true;
    add_named_sample(self, path, name, (timing){count, count, 1});
}

static void load_repetition(results *self, const char *path, json_t *entry, size_t number) {
    static const char *const units[] = {"s", "ms", "us", "ns", NULL};
    const char *name = NULL, *unit = NULL, *type = "iteration";
    json_int_t iterations = 1;
    timing sample = {0};
    json_error_t error;
    if (json_unpack_ex(entry, &error, 0, "{s:s, s?s, s?I, s:F, s?F, s:s}", "name", &name,
                       "run_type", &type, "iterations", &iterations, "real_time", &sample.wall,
                       "cpu_time", &sample.cpu, "time_unit", &unit) != 0)
        fail("%s: benchmark %zu: %s", path, number, printable(error.text));
    if (strcmp(type, "iteration") != 0)
        return;
    double scale = pow(1e-3, index_of_name(units, unit));
    if (index_of_name(units, unit) < 0 || !(sample.wall * scale > 1e-15))
        fail("%s: benchmark %zu needs a real_time above 0, and a time_unit of s, ms, us or ns",
             path, number);
    add_named_sample(self, path, name,
                     (timing){sample.wall * scale, sample.cpu * scale, (size_t)iterations});
}

const results *load_results(const char *path) {
    json_t *root = keep_until_exit(read_json(path));
    json_t *context = json_object_get(root, "context"),
           *benchmarks = json_object_get(root, "benchmarks");
    double version = json_number_value(json_object_get(context, "gridpath_format"));
    if (version > RESULTS_FORMAT)
        fail("%s: its format, %g, is from a newer gridpath; upgrade to read it", path, version);
    if (version != RESULTS_FORMAT)
        fail("%s: not gridpath results: its context has no gridpath_format; `bench --json` writes "
             "them",
             path);
    if (!json_object_get(context, "timing_method"))
        json_object_set_new(context, "timing_method", json_string(FIRST_TIMING_METHOD));

    results *self = keep_until_exit(allocate(1, sizeof *self));
    self->context = context;
    for (size_t i = 0; i < json_array_size(benchmarks); i++)
        load_repetition(self, path, json_array_get(benchmarks, i), i + 1);
    json_t *comparisons = self->all.count ? NULL : json_object_get(root, "comparisons");
    for (size_t i = 0; i < json_array_size(comparisons); i++)
        load_count(self, path, json_array_get(comparisons, i));
    if (self->all.count == 0)
        fail("%s: it holds no benchmarks", path);
    return self;
}
