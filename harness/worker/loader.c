/* Opens a kernel file, and validates and completes each entry (a kernel's declaration) in its
 * table. */
#include "loader.h"

#include "float_controls.h"

#include <ctype.h>
#include <dlfcn.h>
#include <limits.h>
#include <link.h>

enum {
    EVERYTHING_TAKEN =
        GRIDPATH_TAKES_WALLS | GRIDPATH_TAKES_NO_PATH | GRIDPATH_TAKES_THREADS | GRIDPATH_TAKES_BAND
};

enum { USUAL_SERIES_LIMIT = 1000 };

#define REFUSE(file, ...) snprintf((file)->listing.error, sizeof(file)->listing.error, __VA_ARGS__)

/* Looks up a symbol in this library only. Plain dlsym also searches its dependencies, where it
 * could find libgridpath's kernel table. */
static void *own_symbol(void *library, const char *name) {
    void *symbol = dlsym(library, name), *owner = NULL, *self = NULL;
    Dl_info about;
    bool owned = symbol && dladdr1(symbol, &about, &owner, RTLD_DL_LINKMAP) &&
                 dlinfo(library, RTLD_DI_LINKMAP, &self) == 0 && owner == self;
    return owned ? symbol : NULL;
}

static const gridpath_kernel_table *open_table(loaded_file *file, const char *path) {
    if (strcmp(path, BUILTIN_FILE) == 0) {
        file->is_library = true;
        return gridpath_kernel_file();
    }
    void *library = dlopen(strcmp(path, OWN_PROGRAM) == 0 ? NULL : path, RTLD_NOW | RTLD_LOCAL);
    reset_float_controls(); /* loading code built with -ffast-math can turn on flush-to-zero */
    if (!library) {
        const char *cause = dlerror(), *after_path = strstr(cause, ": ");
        REFUSE(file, "cannot load it: %s",
               after_path && strstr(cause, path) == cause ? after_path + 2 : cause);
        return NULL;
    }
    void *symbol = own_symbol(library, "gridpath_kernel_file");
    const gridpath_kernel_table *(*get_table)(void) = NULL;
    memcpy(&get_table, &symbol, sizeof symbol);
    const gridpath_kernel_table *table = get_table ? get_table() : NULL;
    if (!table)
        REFUSE(file, "it has no kernel table; end it with GRIDPATH_KERNELS({.name = \"mine\", "
                     ".problem = GRIDPATH_MAZE, .best = your_function})");
    file->is_library = own_symbol(library, "gridpath_library_version");
    return table;
}

static bool has_solver(const gridpath_kernel *kernel) {
    return kernel->solve || kernel->solve_by;
}

static const char *pair_error(const gridpath_kernel *kernel) {
    if (kernel->type == GRIDPATH_PAIR)
        return "has GRIDPATH_PAIR for its .type, which is that of the values; set .max_dims to "
               "take "
               "pairs";
    if (kernel->max_dims > GRIDPATH_MAX_DIMS)
        return "has a .max_dims above GRIDPATH_MAX_DIMS";
    if ((unsigned)kernel->metric >= METRIC_COUNT)
        return "has a .metric that this gridpath does not know";
    if (kernel->metric != GRIDPATH_SQEUCLIDEAN && !kernel->max_dims)
        return "has a .metric, so it needs .max_dims, which makes it take pairs";
    if (kernel->max_dims && !has_solver(kernel))
        return "takes pairs, so it needs .solve or .solve_by in place of .best";
    return NULL;
}

static bool is_identifier(const char *name) {
    const size_t length = name ? strlen(name) : 0;
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)name[i]) && name[i] != '_' && !(name[i] & 0x80))
            return false;
    return length > 0 && length < PARAM_NAME_SIZE;
}

static const char *param_error(const gridpath_kernel *kernel) {
    for (size_t i = 0; i < GRIDPATH_MAX_PARAMS && kernel->params[i].variable; i++) {
        const gridpath_param *each = &kernel->params[i];
        if (!is_identifier(each->name))
            return "has a parameter whose name is not a plain variable's, of at most 31 bytes";
        const double usual = isnan(each->usual) ? each->least : each->usual;
        if (!(each->least <= usual && usual <= each->greatest &&
              isfinite(each->greatest - each->least)))
            return format(
                "has the parameter %s, whose usual value must lie between its least and its "
                "greatest, and all must be finite",
                each->name);
        if (each->is_whole && (each->least < INT_MIN || each->greatest > INT_MAX ||
                               each->least != floor(each->least) ||
                               each->greatest != floor(each->greatest) || usual != floor(usual)))
            return format("has the whole parameter %s, whose values must be whole and fit 32 bits",
                          each->name);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(kernel->params[earlier].name, each->name) == 0)
                return format("lists the parameter %s twice", each->name);
    }
    return NULL;
}

static const char *sequence_error(const gridpath_kernel *kernel) {
    const char *alphabet = kernel->alphabet;
    const gridpath_kernel *reference = shipped_reference(kernel->problem);
    if (reference && is_real(reference->type) &&
        (!is_real(kernel->type) || kernel->max_dims < 2 || alphabet))
        return "takes scores, so its type is real, its max_dims is at least 2, and it has no "
               "alphabet";
    if ((alphabet || (reference && !is_real(reference->type))) &&
        (is_real(kernel->type) || kernel->max_dims > 1))
        return "takes sequences, so its .type is GRIDPATH_U8 or GRIDPATH_I32, and it has no "
               ".max_dims above 1";
    if (kernel->encoded && !alphabet)
        return "is .encoded, so it needs an .alphabet";
    if (alphabet && !*alphabet)
        return "has an empty .alphabet";
    for (; alphabet && *alphabet; alphabet++)
        if (strchr(alphabet + 1, *alphabet))
            return "has a symbol twice in its .alphabet";
    return kernel->max_side && kernel->min_side > kernel->max_side
               ? "has a min_side above its max_side"
               : NULL;
}

/* Returns the entry with defaults in its unset fields. They come from the built-in reference for
 * its problem, if there is one. Otherwise, an entry with an alphabet gets a max_dims of 1. */
static gridpath_kernel with_defaults(gridpath_kernel kernel) {
    const gridpath_kernel *reference = shipped_reference(kernel.problem);
    if (reference && !kernel.alphabet)
        kernel.alphabet = reference->alphabet;
    if ((reference || kernel.alphabet) && !kernel.max_dims)
        kernel.max_dims = reference ? larger(reference->max_dims, 1) : 1;
    if (reference && kernel.type == GRIDPATH_U8)
        kernel.type = reference->type;
    if (reference && !kernel.min_cell && !kernel.max_cell) {
        kernel.min_cell = reference->min_cell;
        kernel.max_cell = reference->max_cell;
    }
    return kernel;
}

/* Returns why the entry is invalid, or NULL. Most messages name only the C fields, since the Python
 * decorator rejects the same mistakes before they get here. */
static const char *entry_error(const gridpath_kernel *kernel, bool is_python) {
    if (!kernel->name || !*kernel->name)
        return is_python ? "has an empty __name__" : "has no .name";
    if (strlen(kernel->name) >= KERNEL_NAME_SIZE)
        return is_python ? "has a name of over 127 bytes; rename the function"
                         : "has a .name of over 127 bytes";
    if (!kernel->best && !has_solver(kernel))
        return "has no .best function, and no .solve or .solve_by";
    if (pair_error(kernel))
        return pair_error(kernel);
    if ((unsigned)kernel->problem >= PROBLEM_VALUES || (unsigned)kernel->goal > GRIDPATH_MIN ||
        !is_cell_type(kernel->type))
        return "has a .problem, .goal or .type that this gridpath does not know";
    if (kernel->gives > (GRIDPATH_GIVES_TOTAL | GRIDPATH_GIVES_PATH) ||
        kernel->takes > EVERYTHING_TAKEN)
        return "has a .gives or .takes that this gridpath does not know";
    if (kernel->takes & GRIDPATH_TAKES_BAND && !kernel->solve_by)
        return "has GRIDPATH_TAKES_BAND, so it needs .solve_by, which gets the band in its rules";
    if (!has_solver(kernel) &&
        (is_real(kernel->type) || kernel->gives & GRIDPATH_GIVES_PATH || kernel->prepare))
        return "needs .solve in place of .best, for real cells, .gives or .prepare";
    if (kernel->release && !kernel->prepare)
        return "has a .release, but no .prepare";
    if (kernel->min_cell > kernel->max_cell)
        return "has an empty range of cells: .min_cell is above .max_cell; set both";
    if (kernel->type == GRIDPATH_U8 && (kernel->min_cell > UINT8_MAX || kernel->max_cell < 0))
        return is_python ? "has values= outside 0..255, which is all that dtype=\"uint8\" holds; "
                           "use dtype=\"int32\""
                         : "has an empty range of cells: GRIDPATH_U8 holds 0..255; set .type = "
                           "GRIDPATH_I32";
    const char *error = sequence_error(kernel);
    return error ? error : param_error(kernel);
}

static void take_symbols(kernel_entry *entry, const gridpath_kernel *kernel) {
    const bool is_text =
        kernel->alphabet || (shipped_reference(kernel->problem) && kernel->type == GRIDPATH_U8);
    entry->symbols = (symbol_set){is_text ? SYMBOLS_BYTES : SYMBOLS_NUMBERS, "", kernel->encoded};
    if (!kernel->alphabet)
        return;
    snprintf(entry->symbols.alphabet, sizeof entry->symbols.alphabet, "%s", kernel->alphabet);
    entry->values = (value_range){UINT8_MAX, 0};
    for (const uint8_t *letter = (const uint8_t *)kernel->alphabet; *letter; letter++)
        entry->values = range_union(entry->values, (value_range){*letter, *letter});
}

static kernel_entry entry_of(const gridpath_kernel *kernel, bool is_library) {
    kernel_entry entry = {.problem = kernel->problem,
                          .goal = goal_of(kernel->problem, kernel->goal),
                          .type = kernel->type,
                          .max_dims = kernel->max_dims,
                          .metric = kernel->metric,
                          .min_side = kernel->min_side,
                          .max_side = kernel->max_side,
                          .params = declared_params(kernel),
                          .scores_paths = kernel->score_path,
                          .equal_sides = kernel->equal_sides,
                          .values = whole_range(kernel->type),
                          .states_values = kernel->min_cell || kernel->max_cell,
                          .takes = kernel->takes,
                          .gives_total =
                              !has_solver(kernel) || kernel->gives != GRIDPATH_GIVES_PATH,
                          .gives_path = has_solver(kernel) ? kernel->gives & GRIDPATH_GIVES_PATH
                                                           : kernel->best_path != NULL,
                          .prepares = kernel->prepare,
                          .is_library = is_library,
                          .function = kernel->solve_by ? (uintptr_t)kernel->solve_by
                                      : kernel->solve  ? (uintptr_t)kernel->solve
                                                       : (uintptr_t)kernel->best};
    if (entry.states_values)
        entry.values = clamp_range((value_range){kernel->min_cell, kernel->max_cell}, entry.values);
    else if (entry.max_dims && is_real(entry.type) && !is_library)
        entry.values = (value_range){-USUAL_SERIES_LIMIT, USUAL_SERIES_LIMIT};
    take_symbols(&entry, kernel);
    snprintf(entry.name, sizeof entry.name, "%s", kernel->name);
    return entry;
}

loaded_kernel *add_kernel(loaded_file *file, const gridpath_kernel *declared) {
    const gridpath_kernel complete = with_defaults(*declared), *functions = &complete;
    loaded_kernel next = {.functions = *functions,
                          .has_short_form =
                              file->is_library && (functions->best || functions->solve)};
    const char *error = entry_error(functions, file->is_python);
    if (!error) {
        next.entry = entry_of(functions, file->is_library);
        if (find_kernel(file, &next.entry))
            error = file->is_python ? "has the name, problem, goal= and dtype= of an earlier one; "
                                      "rename the function"
                                    : "repeats the name, problem, goal and type of an earlier one";
    }
    if (error) {
        REFUSE(file, "%s %zu (\"%.60s\") %s", file->is_python ? "kernel" : "entry",
               file->kernels.count + 1, functions->name ? functions->name : "", error);
        return NULL;
    }
    APPEND(&file->kernels, next);
    return &file->kernels.items[file->listing.count++];
}

static void read_entries(loaded_file *file, const gridpath_kernel_table *table) {
    for (size_t i = 0; i < table->count && !file->listing.error[0]; i++) {
        /* A file built with an older header has shorter entries, so its missing fields stay
         * zero. */
        gridpath_kernel functions = {0};
        memcpy(&functions, (const char *)table->entries + i * table->entry_size,
               smaller(table->entry_size, sizeof functions));
        add_kernel(file, &functions);
    }
}

/* Adds a GRIDPATH_CUSTOM copy of each built-in maze kernel. The copies solve the problems that
 * users describe in problem files. */
static void add_custom_builtins(loaded_file *file) {
    for (size_t i = 0, count = file->kernels.count; i < count; i++) {
        loaded_kernel copy = file->kernels.items[i];
        if (copy.functions.problem != GRIDPATH_MAZE)
            continue;
        copy.functions.problem = copy.entry.problem = GRIDPATH_CUSTOM;
        copy.has_short_form = false;
        APPEND(&file->kernels, copy);
    }
}

static loaded_kernel load_shipped(gridpath_problem problem) {
    const gridpath_kernel complete = with_defaults(*shipped_reference(problem));
    return (loaded_kernel){complete, .entry = entry_of(&complete, false)};
}

kernel_entry shipped_entry(gridpath_problem problem) {
    return load_shipped(problem).entry;
}

loaded_file load_kernel_file(const char *path) {
    loaded_file file = {0};
    const gridpath_kernel_table *table = open_table(&file, path);
    if (!table)
        return file;
    if (table->abi > GRIDPATH_KERNEL_ABI)
        REFUSE(&file,
               "it was built for a newer gridpath: its kernel ABI is %u, and ours is %d; "
               "upgrade gridpath, or build the file again",
               table->abi, GRIDPATH_KERNEL_ABI);
    else if (table->abi == 0 || table->count == 0 || !table->entries ||
             table->entry_size < offsetof(gridpath_kernel, best_path))
        REFUSE(&file, "its kernel table is empty or damaged");
    else
        read_entries(&file, table);
    if (strcmp(path, BUILTIN_FILE) == 0)
        add_custom_builtins(&file);
    file.listing.count = file.kernels.count;
    /* Add the built-in references after the listed entries. They can then be timed, but are never
     * checked against themselves. */
    for (gridpath_problem id = 0; (int)id < PROBLEM_VALUES; id++)
        if (strcmp(path, BUILTIN_FILE) == 0 && shipped_reference(id))
            APPEND(&file.kernels, load_shipped(id));
    if (file.kernels.items)
        keep_until_exit(file.kernels.items);
    return file;
}

const loaded_kernel *find_kernel(const loaded_file *file, const kernel_entry *wanted) {
    FOR_EACH (each, &file->kernels)
        if (each->entry.problem == wanted->problem && each->entry.goal == wanted->goal &&
            each->entry.type == wanted->type && !each->entry.max_dims == !wanted->max_dims &&
            each->entry.metric == wanted->metric && strcmp(each->entry.name, wanted->name) == 0)
            return each;
    return NULL;
}
