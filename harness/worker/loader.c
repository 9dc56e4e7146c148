#include "loader.h"

#include "float_controls.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#define REFUSE(file, ...) snprintf((file)->listing.error, sizeof(file)->listing.error, __VA_ARGS__)

/* dlsym also searches a library's dependencies, where it could find libgridpath's own table. */
static void *own_symbol(void *library, const char *name) {
    void *symbol = dlsym(library, name), *owner = NULL, *self = NULL;
    Dl_info about;
    bool owned = symbol && dladdr1(symbol, &about, &owner, RTLD_DL_LINKMAP) &&
                 dlinfo(library, RTLD_DI_LINKMAP, &self) == 0 && owner == self;
    return owned ? symbol : NULL;
}

static const gridpath_kernel_table *open_table(kernel_file *file, const char *path) {
    if (strcmp(path, BUILTIN_SOURCE) == 0) {
        file->listing.is_library = true;
        return gridpath_kernel_file();
    }
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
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
    file->listing.is_library = own_symbol(library, "gridpath_library_version");
    return table;
}

static const char *entry_error(const gridpath_kernel *kernel) {
    if (!kernel->name || !*kernel->name)
        return "has no .name";
    if (strlen(kernel->name) >= KERNEL_NAME_SIZE)
        return "has a .name of over 127 bytes";
    if (!kernel->best)
        return "has no .best function";
    if ((unsigned)kernel->problem >= PROBLEM_COUNT || (unsigned)kernel->goal > GRIDPATH_MIN ||
        (unsigned)kernel->type > GRIDPATH_I32)
        return "has a .problem, .goal or .type that this gridpath does not know";
    if (kernel->min_cell > kernel->max_cell)
        return "has an empty range of cells: .min_cell is above .max_cell; set both";
    if (kernel->type == GRIDPATH_U8 && (kernel->min_cell > UINT8_MAX || kernel->max_cell < 0))
        return "has an empty range of cells: GRIDPATH_U8 holds 0..255; set .type = GRIDPATH_I32";
    return NULL;
}

static kernel_entry entry_of(const gridpath_kernel *kernel) {
    value_range values = whole_range(kernel->type);
    if (kernel->min_cell || kernel->max_cell)
        values = clamp_range((value_range){kernel->min_cell, kernel->max_cell}, values);
    size_t max_side =
        kernel->max_side ? smaller(kernel->max_side, GRIDPATH_MAX_SIDE) : GRIDPATH_MAX_SIDE;
    kernel_entry entry = {
        .tasks = {kernel->problem, kernel->goal, kernel->type, values, 1, max_side},
        .function = (uintptr_t)kernel->best,
        .gives_path = kernel->best_path};
    snprintf(entry.name, sizeof entry.name, "%s", kernel->name);
    return entry;
}

static void read_entries(kernel_file *file, const gridpath_kernel_table *table) {
    file->entries = hold_until_exit(allocate(table->count, sizeof *file->entries));
    file->kernels = hold_until_exit(allocate(table->count, sizeof *file->kernels));
    for (size_t i = 0; i < table->count; i++) {
        /* Fields that an older file lacks stay zero. */
        gridpath_kernel *kernel = &file->kernels[i];
        memcpy(kernel, (const char *)table->entries + i * table->entry_size,
               smaller(table->entry_size, sizeof *kernel));
        const char *error = entry_error(kernel);
        if (!error) {
            file->entries[i] = entry_of(kernel);
            if (find_kernel(file, &file->entries[i]))
                error = "repeats the name, problem, goal and type of an earlier one";
        }
        if (error) {
            REFUSE(file, "entry %zu (\"%.60s\") %s", i + 1, kernel->name ? kernel->name : "",
                   error);
            return;
        }
        file->listing.count++;
    }
}

kernel_file load_kernel_file(const char *path) {
    kernel_file file = {0};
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
    return file;
}

const gridpath_kernel *find_kernel(const kernel_file *file, const kernel_entry *wanted) {
    for (size_t i = 0; i < file->listing.count; i++)
        if (same_combination(&file->entries[i].tasks, &wanted->tasks) &&
            strcmp(file->entries[i].name, wanted->name) == 0)
            return &file->kernels[i];
    return NULL;
}
