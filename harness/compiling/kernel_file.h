/* Describes a kernel file (a .c, .cpp, .py or .so file that holds the functions to test), and
 * compiles it for the worker processes that load it. */
#pragma once

#include "old_tree.h"

typedef enum {
    BUILD_PLAIN,
    BUILD_SANITIZED, /* built by clang, with coverage, ASan and UBSan */
    BUILD_COUNTABLE, /* built so that valgrind can run it and count its instructions */
    BUILD_KINDS
} build_kind;

/* Workarounds for the libraries that a Python file uses. Each is off until the file turns out to
 * need it. */
typedef struct {
    bool never_forks; /* start each worker as a new interpreter instead of forking */
    bool warms_up;    /* make an unchecked warm-up call on each grid first */
} python_manner;

typedef struct {
    /* The path as the user typed it, or BUILTIN_FILE for gridpath's own kernels. */
    const char *name;
    const char *path;
    const char *objects[BUILD_KINDS]; /* what each kind of build produced, once it is built */
    const char *compiler;             /* the first build's compiler and flags, for reports */
    string_list driver;               /* $CC or $CXX */
    string_list flags; /* $CFLAGS, $CXXFLAGS (C++ only), $LDFLAGS and $LDLIBS, in that order */
    /* The private copy of the repository that holds this file, or NULL. */
    const old_tree *tree;
    /* Whether the file has OpenMP directives; known only after a BUILD_SANITIZED build. If it has,
     * that build does not record which source lines run, because around OpenMP constructs clang
     * reports lines that never ran as reached. */
    bool uses_openmp;

    /* The remaining fields are only for a Python file. */
    /* A socket to the Python process that has imported the file, and that forks a copy of itself
     * whenever a worker is needed. It is 0 if there is no such process. */
    int forker;
    python_manner manner;
    const char *numba_cache; /* the temporary folder in which numba caches this file's code */
} kernel_file;

/* Returns a record of the named file, which lasts until exit. Nothing is compiled yet. Fails the
 * command if there is no such kernel file. */
kernel_file *open_kernel_file(const char *name);

bool is_builtin(const kernel_file *self);
bool is_gridpath_header(const char *path);
bool is_kernel_file_name(const char *name);
bool is_python(const kernel_file *self);
bool needs_compiling(const kernel_file *self);

static inline bool is_source(const kernel_file *self) {
    return needs_compiling(self) || is_python(self);
}

/* Returns the clang that compiles BUILD_SANITIZED. */
const char *fuzz_compiler(void);

/* Returns the path that a worker should load, compiling the file on first use. If it does not
 * compile, prints the compiler's messages and returns NULL. */
const char *built_object(kernel_file *self, build_kind kind);

/* Compiles the file, and returns the path of the result, or NULL on failure. The result is an
 * executable that takes its main() from `main_library` (as __wrap_main), or a shared object if
 * `main_library` is NULL. */
const char *built_program(kernel_file *self, build_kind kind, const char *main_library);

/* openmp.c: fails the command if the file has OpenMP directives that cannot take effect. `object`
 * is the built file if it was linked without the OpenMP runtime, and otherwise NULL. `warnings` is
 * the compiler's output. */
void require_working_openmp(const kernel_file *self, const char *object, const char *warnings);
