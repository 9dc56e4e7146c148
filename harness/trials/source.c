#include "source.h"

#include "openmp.h"
#include "protocol.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>
#include <string.h>

static bool is_cxx(const char *name) {
    return ends_with(name, ".cpp") || ends_with(name, ".cc") || ends_with(name, ".cxx");
}

static bool is_code(const char *name) {
    return ends_with(name, ".c") || is_cxx(name);
}

bool is_kernel_file_name(const char *name) {
    return is_code(name) || ends_with(name, ".so") || strstr(file_name(name), ".so.");
}

bool is_builtin(const source *self) {
    return strcmp(self->path, BUILTIN_SOURCE) == 0;
}
bool needs_compiling(const source *self) {
    return is_code(self->path);
}

source *source_open(const char *name) {
    source *self = keep(allocate(1, sizeof *self));
    self->name = self->path = name;
    if (is_builtin(self))
        return self;
    absolute_path(name);
    if (!is_kernel_file_name(name))
        fail("%s: a kernel file is a .c or .cpp file, or a built .so", name);
    if (name[0] == '-' || name[0] == '@') /* a compiler would take these for options */
        self->path = format("./%s", name);
    append_words(&self->flags, "CFLAGS", "");
    return self;
}

static void append_all(string_list *words, const char *const *more) {
    for (; *more; more++)
        APPEND(words, *more);
}

static void append_compiler(string_list *words, bool cxx, build_kind kind) {
    if (kind == BUILD_SANITIZED) {
        /* Only the clang that built the fuzzer is sure to match its sanitizer runtime. */
        APPEND(words, GRIDPATH_FUZZ_COMPILER);
        if (cxx)
            APPEND(words, "--driver-mode=g++");
    } else {
        append_words(words, cxx ? "CXX" : "CC", cxx ? "c++" : "cc");
    }
    append_all(words, ARGV("-O3", "-g", "-march=native"));
    if (cxx)
        APPEND(words, "-std=gnu++20");
}

static void append_build_flags(string_list *words, build_kind kind) {
    if (kind == BUILD_SANITIZED) {
        append_all(words, ARGV("-fsanitize=fuzzer-no-link,address,undefined",
                               "-fno-sanitize=vptr,function", "-fno-sanitize-recover=all"));
        /* The fuzzer collects the constants that the kernel compares with. */
        for (int bytes = 1; bytes <= 8; bytes *= 2)
            APPEND(words, format("-Wl,--wrap=__sanitizer_cov_trace_const_cmp%d", bytes));
        APPEND(words, "-Wl,--wrap=__sanitizer_cov_trace_switch,--wrap=memcmp");
    } else if (kind == BUILD_COUNTABLE) {
        APPEND(words, "-gdwarf-4");
#ifdef __x86_64__
        APPEND(words, "-mno-avx512f");
#endif
    }
}

static string_list compiler_words(const source *self, build_kind kind, bool with_openmp) {
    string_list words = {0};
    append_compiler(&words, is_cxx(self->path), kind);
    if (with_openmp)
        APPEND(&words, "-fopenmp");
    FOR_EACH (flag, &self->flags)
        APPEND(&words, *flag);
    return words;
}

/* Takes the words, and runs them with those that follow. */
static bool run_compiler(const source *self, build_kind kind, string_list words,
                         const char *const *more, const char **messages) {
    append_all(&words, ARGV("-fPIC", "-I", installed_path(GRIDPATH_INCLUDE_DIR)));
    append_all(&words, more);
    APPEND(&words, NULL);
    const char *package = kind == BUILD_SANITIZED ? "clang" : is_cxx(self->path) ? "g++" : "gcc";
    bool succeeded = run_tool(words.items, self->working_folder, package, messages);
    free(words.items);
    return succeeded;
}

/* With -fopenmp, so that pragmas under `#ifdef _OPENMP` are seen too. */
static bool uses_openmp(const source *self, build_kind kind) {
    const char *preprocessed = NULL;
    run_compiler(self, kind, compiler_words(self, kind, true), ARGV("-E", self->path),
                 &preprocessed);
    return has_openmp_pragma(preprocessed);
}

static bool build_object(source *self, build_kind kind, bool with_openmp, const char *object,
                         const char **messages) {
    string_list words = compiler_words(self, kind, with_openmp);
    const char *compiler = words.items[0];
    for (size_t i = 1; i < words.count; i++)
        compiler = format("%s %s", compiler, shell_word(words.items[i]));
    append_build_flags(&words, kind);
    bool built = run_compiler(self, kind, words,
                              ARGV("-shared", "-Wl,-Bsymbolic", "-o", object, self->path,
                                   installed_path(GRIDPATH_LIBRARY_DIR "/libgridpath.a"), "-lm"),
                              messages);
    self->compiler = built && !self->compiler ? compiler : self->compiler;
    return built;
}

static const char *compile(source *self, build_kind kind) {
    const char *object = scratch_path("kernels.so"), *messages = NULL;
    bool with_openmp = uses_openmp(self, kind);
    bool built = build_object(self, kind, with_openmp, object, &messages);
    if (built && with_openmp && kind == BUILD_PLAIN) {
        note("%s has OpenMP pragmas, so it is compiled with -fopenmp", printable(self->name));
    } else if (!built && with_openmp && build_object(self, kind, false, object, &messages)) {
        built = true;
        note("warning: %s does not build with -fopenmp, so its OpenMP pragmas are IGNORED and no "
             "race can show; for clang, install libomp-dev",
             printable(self->name));
    }
    end_progress();
    fputs(messages, stderr);
    return built ? object : NULL;
}

const char *source_object(source *self, build_kind kind) {
    if (is_builtin(self))
        return BUILTIN_SOURCE;
    if (!self->objects[kind])
        self->objects[kind] =
            needs_compiling(self) ? compile(self, kind) : absolute_path(self->path);
    return self->objects[kind];
}
