/* A kernel file as the user names it, and how it is compiled into shared objects. */
#pragma once

#include "old_tree.h"

typedef enum {
    BUILD_PLAIN,
    BUILD_SANITIZED, /* by clang, with coverage, ASan and UBSan */
    BUILD_COUNTABLE, /* for valgrind */
    BUILD_KINDS
} build_kind;

/* What a Python file's runtime has turned out to need. */
typedef struct {
    bool never_forks; /* each worker is a fresh interpreter */
    bool warms_up;    /* each grid gets an unjudged call first */
} python_manner;

typedef struct {
    const char *name; /* as typed, or BUILTIN_FILE */
    const char *path;
    const char *objects[BUILD_KINDS];
    const char *compiler; /* the first build's compiler and flags, for reports */
    string_list driver;   /* $CC or $CXX */
    string_list flags;    /* $CFLAGS, for C++ then $CXXFLAGS, and then $LDFLAGS and $LDLIBS */
    const old_tree *tree; /* the copy of the repository that it is in, or NULL */
    /* Known once BUILD_SANITIZED is built. If so, that has no line counters: clang miscounts in and
     * around OpenMP's constructs, so that lines that never ran would seem to be reached. */
    bool uses_openmp;

    /* Of a Python file. */
    int forker; /* the socket of the interpreter that has imported it, or 0 */
    python_manner manner;
    const char *numba_cache; /* a scratch folder */
} kernel_file;

/* The result lasts until exit. Fails the command if there is no such kernel file. */
kernel_file *open_kernel_file(const char *name);

bool is_builtin(const kernel_file *self);
bool is_gridpath_header(const char *path);
bool is_kernel_file_name(const char *name);
bool is_python(const kernel_file *self);
bool needs_compiling(const kernel_file *self);

static inline bool is_source(const kernel_file *self) {
    return needs_compiling(self) || is_python(self);
}

/* The clang that makes BUILD_SANITIZED. */
const char *fuzz_compiler(void);

/* What a worker should load, built on first use. NULL, after showing the compiler's messages, if
 * it does not compile. */
const char *built_object(kernel_file *self, build_kind kind);

/* Builds a program whose __wrap_main is in `main_library`, or with NULL a shared object. */
const char *built_program(kernel_file *self, build_kind kind, const char *main_library);

/* openmp.c: fails the command if the file has OpenMP directives that cannot take effect. `object`
 * is what was built without OpenMP's runtime, or NULL. `warnings` are the compiler's. */
void require_working_openmp(const kernel_file *self, const char *object, const char *warnings);
