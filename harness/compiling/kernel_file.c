/* Compiles a user's kernel file into a shared object or an executable, with the flags that each
 * kind of build needs. */
#include "kernel_file.h"

#include "harness/binding/question.h"
#include "support/files.h"
#include "support/text.h"
#include "support/tools.h"

#include <stdlib.h>

static bool is_cxx(const char *name) {
    return ends_with(name, ".cpp") || ends_with(name, ".cc") || ends_with(name, ".cxx");
}

static bool is_code(const char *name) {
    return ends_with(name, ".c") || is_cxx(name);
}

bool is_kernel_file_name(const char *name) {
    return is_code(name) || ends_with(name, ".py") || ends_with(name, ".so") ||
           strstr(file_name(name), ".so.");
}

bool is_gridpath_header(const char *path) {
    return starts_with(file_name(path), "gridpath") &&
           file_exists(format("%s/%s", installed_path(GRIDPATH_INCLUDE_DIR), file_name(path)));
}

bool is_builtin(const kernel_file *self) {
    return strcmp(self->path, BUILTIN_FILE) == 0;
}
bool is_python(const kernel_file *self) {
    return ends_with(self->path, ".py");
}
bool needs_compiling(const kernel_file *self) {
    return is_code(self->path);
}

kernel_file *open_kernel_file(const char *name) {
    kernel_file *self = keep_until_exit(allocate(1, sizeof *self));
    self->name = self->path = name;
    if (is_builtin(self))
        return self;
    absolute_path(name);
    if (!is_kernel_file_name(name))
        fail("%s: a kernel file is a .c, .cpp or .py file, or a built .so", name);
    if (name[0] == '-' || name[0] == '@') /* a compiler would take these for options */
        self->path = format("./%s", name);
    bool cxx = is_cxx(name);
    append_words(&self->driver, cxx ? "CXX" : "CC", cxx ? "c++" : "cc");
    append_words(&self->flags, "CFLAGS", "");
    if (cxx)
        append_words(&self->flags, "CXXFLAGS", "");
    append_words(&self->flags, "LDFLAGS", "");
    append_words(&self->flags, "LDLIBS", "");
    return self;
}

/* Appends flags that align functions and loops to cache lines, so that an unrelated edit cannot
 * change a loop's speed. Skips a flag that `driver` ($CC or $CXX) already sets, so as not to
 * override it. $CFLAGS needs no such care, since it comes later in the command. */
static void append_alignment(string_list *words, const string_list *driver) {
    for (const char *const *flag = ARGV("-falign-functions", "-falign-loops"); *flag; flag++) {
        bool is_given = false;
        FOR_EACH (word, driver)
            is_given |= strstr(*word, *flag + strlen("-f")) != NULL;
        if (!is_given)
            APPEND(words, format("%s=64", *flag));
    }
}

static void append_compiler(string_list *words, const kernel_file *self, build_kind kind) {
    bool cxx = is_cxx(self->path);
    if (kind == BUILD_SANITIZED) {
        /* Only the clang that built the fuzzer is sure to match its sanitizer runtime. */
        APPEND(words, fuzz_compiler());
        if (cxx)
            APPEND(words, "--driver-mode=g++");
    } else {
        append_list(words, &self->driver);
    }
    append_all(words, ARGV("-O3", "-g", "-march=native"));
    if (kind == BUILD_PLAIN) /* valgrind would count the alignment padding as instructions */
        append_alignment(words, &self->driver);
    if (cxx)
        APPEND(words, "-std=gnu++20");
}

static void append_sanitizers(string_list *words) {
    append_all(words, ARGV("-fsanitize=fuzzer-no-link,address,undefined",
                           "-fno-sanitize=vptr,function", "-fno-sanitize-recover=all"));
    /* Intercept comparisons, so that the fuzzer can collect the constants that the kernel tests
     * for. */
    for (int bytes = 1; bytes <= 8; bytes *= 2)
        APPEND(words, format("-Wl,--wrap=__sanitizer_cov_trace_const_cmp%d", bytes));
    APPEND(words, "-Wl,--wrap=__sanitizer_cov_trace_switch,--wrap=memcmp");
}

const char *fuzz_compiler(void) {
    return file_exists(GRIDPATH_FUZZ_COMPILER) ? GRIDPATH_FUZZ_COMPILER : GRIDPATH_FUZZ_PACKAGE;
}

/* The source of a function that is linked into the kernel's shared object, so that the fuzzer can
 * read clang's counts of how often each source line ran. The fuzzer cannot call clang's own
 * functions for that, since the object does not export them. Defining __llvm_profile_runtime stops
 * clang's runtime from writing a file at exit. */
static const char profile_writer[] =
    "int __llvm_profile_runtime;\n"
    "unsigned long long __llvm_profile_get_size_for_buffer(void);\n"
    "int __llvm_profile_write_buffer(char *);\n"
    "__SIZE_TYPE__ gridpath_write_profile(char *buffer) {\n"
    "    return buffer ? __llvm_profile_write_buffer(buffer)\n"
    "                  : __llvm_profile_get_size_for_buffer();\n"
    "}\n";

static void append_line_counters(string_list *words) {
    const char *source = scratch_path("profile.c"), *object = scratch_path("profile.o");
    write_file(source, profile_writer);
    tool_reply built =
        ask_tool((launch){.argv = ARGV(fuzz_compiler(), "-c", "-fPIC", source, "-o", object)},
                 GRIDPATH_FUZZ_PACKAGE);
    if (!built.succeeded)
        fail("%s cannot compile C:\n%s", fuzz_compiler(), built.errors);
    /* Update the counters atomically. Some line counts are differences of two counters, so an
     * update lost in a race would make an unreached line look reached. */
    append_all(words, ARGV("-fprofile-instr-generate", "-fcoverage-mapping",
                           "-fprofile-update=atomic", object));
}

typedef struct {
    kernel_file *file;
    build_kind kind;
    const char *main_library; /* the library with the executable's main(), or NULL to build a .so */
    const char *openmp;       /* the compiler option that enables OpenMP */
    /* Flags for this kind of build. They come last, to override the user's. */
    string_list last_flags;
} compilation;

static const char *working_folder(const kernel_file *self) {
    return self->tree ? self->tree->working_folder : NULL;
}

/* Returns the start of the compiler's command line. The user's flags go after the source file,
 * since the linker ignores a -l that comes before its use. */
static string_list compiler_words(compilation how) {
    string_list words = {0};
    append_compiler(&words, how.file, how.kind);
    append_all(&words, ARGV(how.openmp, how.file->path));
    append_list(&words, &how.file->flags);
    return words;
}

/* Runs the compiler with `words` and then `more`, and frees `words`. */
static tool_reply run_compiler(compilation how, string_list words, const char *const *more) {
    append_list(&words, &how.last_flags);
    append_all(&words, ARGV("-fPIC", "-I", installed_path(GRIDPATH_INCLUDE_DIR)));
    append_all(&words, more);
    APPEND(&words, NULL);
    launch run = {.argv = words.items, .folder = working_folder(how.file)};
    if (how.file->tree)
        run.environment = how.file->tree->search_paths;
    const char *package = is_cxx(how.file->path) ? "g++" : "gcc";
    tool_reply result =
        ask_tool(run, how.kind == BUILD_SANITIZED ? GRIDPATH_FUZZ_PACKAGE : package);
    free(words.items);
    return result;
}

/* Runs only the preprocessor, and returns what `option` makes it print. */
static tool_reply ask_preprocessor(compilation how, const char *option) {
    string_list all = compiler_words(how), words = {0};
    for (size_t i = 0; i < all.count; i++) {
        /* Drop the user's -M options, which would redirect the list of headers to a file. */
        const char *word = all.items[i];
        if (strcmp(word, "-MF") == 0 || strcmp(word, "-MT") == 0 || strcmp(word, "-MQ") == 0)
            i++;
        else if (!starts_with(word, "-M"))
            APPEND(&words, word);
    }
    free(all.items);
    return run_compiler(how, words, ARGV("-w", "-E", option));
}

/* Whether the file uses OpenMP. `declare` directives are ignored, since system headers contain
 * them. */
static bool has_openmp_directives(compilation how) {
    const char *code = ask_preprocessor(how, "-P").output;
    for (const char *at = code; (at = strstr(at, "#pragma omp ")); at++)
        if (!memmem(at, strcspn(at, "(\n"), " declare", strlen(" declare")))
            return true;
    return strstr(code, "omp::directive") != NULL;
}

/* Appends flags that limit the build to what valgrind can run. They turn off every extension of the
 * instruction set. On x86 they then turn back on each one that valgrind is known to run, if the
 * compiler's macros show that the user's own flags would allow it. */
static void append_valgrind_flags(string_list *flags, compilation how) {
    APPEND(flags, "-gdwarf-4");
#ifdef __x86_64__
    static const char *const extensions[][2] = {
        {"SSE3", "sse3"},     {"SSSE3", "ssse3"}, {"SSE4_1", "sse4.1"}, {"SSE4_2", "sse4.2"},
        {"POPCNT", "popcnt"}, {"AVX", "avx"},     {"AVX2", "avx2"},     {"FMA", "fma"},
        {"F16C", "f16c"},     {"BMI", "bmi"},     {"BMI2", "bmi2"},     {"LZCNT", "lzcnt"},
        {"MOVBE", "movbe"},   {"AES", "aes"},     {"PCLMUL", "pclmul"}};
    const char *macros = ask_preprocessor(how, "-dM").output;
    append_all(flags, ARGV("-march=x86-64", "-mno-sse", "-msse2"));
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strstr(macros, format("#define __%s__ ", extensions[i][0])))
            APPEND(flags, format("-m%s", extensions[i][1]));
#elif defined(__aarch64__)
    APPEND(flags, "-march=armv8-a");
#endif
}

/* Resolves a path against the compiler's working folder. Returns NULL if there is no such file. */
static const char *as_compiler_finds(const kernel_file *self, const char *path) {
    const char *folder = working_folder(self) ? working_folder(self) : absolute_path(".");
    path = path[0] == '/' ? path : format("%s/%s", folder, path);
    return file_exists(path) ? path : NULL;
}

/* Appends an rpath for each -L folder and each shared library in `words`, so that the loader finds
 * a library where the linker did, whatever $LD_LIBRARY_PATH is. */
static void append_run_paths(const kernel_file *self, string_list *words) {
    for (size_t i = 1, count = words->count; i < count; i++) {
        const char *word = words->items[i], *folder = NULL;
        if (strncmp(word, "-L", 2) == 0) {
            folder =
                as_compiler_finds(self, word[2] || i + 1 == count ? word + 2 : words->items[++i]);
        } else if (is_kernel_file_name(word) && !is_code(word) && as_compiler_finds(self, word)) {
            /* Pass the library by its absolute path. If it has no soname, the linker records the
             * path as given, for the loader to use. */
            words->items[i] = as_compiler_finds(self, word);
            folder = folder_of(words->items[i]);
        }
        if (folder)
            append_all(words,
                       ARGV("-Wl,--disable-new-dtags", "-Xlinker", format("-rpath=%s", folder)));
    }
}

static void require_old_inputs(compilation how, const tool_reply *link) {
    tool_reply listed = ask_preprocessor(how, "-M");
    if (link->succeeded && (!listed.succeeded || !*listed.output))
        fail("%s: the compiler's -M does not say which headers it reads\n%s", how.file->name,
             listed.errors);
    refuse_todays_prerequisites(how.file->tree, listed.output);
    refuse_todays_listed_files(how.file->tree, link->output);
}

static tool_reply build_object(compilation how, const char *object) {
    kernel_file *self = how.file;
    string_list words = compiler_words(how);
    const char *compiler = words.items[0];
    for (size_t i = 1; i < words.count; i++)
        if (words.items[i] != self->path)
            compiler = format("%s %s", compiler, shell_word(words.items[i]));
    append_run_paths(self, &words);
    if (self->tree)
        APPEND(&words, "-Wl,--trace");
    /* Give an executable a build id, so that perf keeps its own copy of the file. We delete the
     * original before `perf report` runs. */
    append_all(&words, how.main_library
                           ? ARGV("-rdynamic", "-Wl,--wrap=main,--build-id", how.main_library)
                           : ARGV("-shared", "-Wl,-Bsymbolic"));
    /* With --as-needed, code that has no OpenMP in it does not load OpenMP's runtime. */
    const char *library = installed_path(GRIDPATH_LIBRARY_DIR "/libgridpath.a");
    tool_reply result =
        run_compiler(how, words, ARGV(library, "-lm", "-Wl,--as-needed", "-o", object));
    if (self->tree)
        require_old_inputs(how, &result);
    self->compiler = result.succeeded && !self->compiler ? compiler : self->compiler;
    return result;
}

/* Prints advice if the compiler has no C++ library. clang uses the one from the newest gcc that it
 * finds, and that gcc may be installed without one. */
static void advise_on_cxx_library(compilation how) {
    string_list words = {0};
    append_compiler(&words, how.file, how.kind);
    const char *compiler = words.items[0];
    tool_reply probe = run_compiler(how, words,
                                    ARGV("-shared", "-o", scratch_path("probe.so"), "-x", "c++",
                                         "/dev/null", "-include", "cstddef"));
    if (!probe.succeeded && (strstr(probe.errors, "cstddef") || strstr(probe.errors, "stdc++")))
        note("%s finds no C++ library; install libstdc++-N-dev, where N is the version of the GCC "
             "installation that `%s -v` names",
             printable(compiler), shell_word(compiler));
}

/* Every build enables OpenMP: otherwise its pragmas are dropped silently, and no race can show. If
 * the build fails, the compiler may lack OpenMP's runtime, so a second try enables the pragmas
 * without linking the runtime. */
const char *built_program(kernel_file *self, build_kind kind, const char *main_library) {
    const char *object = scratch_path(main_library ? "kernel" : "kernels.so");
    require_scratch_to_run_code();
    compilation how = {self, kind, main_library, .openmp = "-fopenmp"};
    if (kind == BUILD_SANITIZED) {
        append_sanitizers(&how.last_flags);
        self->uses_openmp = has_openmp_directives(how);
        if (!self->uses_openmp)
            append_line_counters(&how.last_flags);
    }
    if (kind == BUILD_COUNTABLE)
        append_valgrind_flags(&how.last_flags, how);
    tool_reply result = build_object(how, object);
    bool lacks_runtime = !result.succeeded;
    if (lacks_runtime) {
        how.openmp = "-Wp,-fopenmp";
        result = build_object(how, object);
    }
    end_progress();
    /* Print the compiler's messages, unless this is a successful build of an executable: its
     * warnings were shown when the file was first loaded. */
    if (!result.succeeded || !main_library)
        fprintf(stderr, "%s%s", self->tree ? "" : result.output, result.errors);
    if (!result.succeeded && is_cxx(self->path))
        advise_on_cxx_library(how);
    free(how.last_flags.items);
    if (result.succeeded)
        require_working_openmp(self, lacks_runtime ? object : NULL, result.errors);
    return result.succeeded ? object : NULL;
}

const char *built_object(kernel_file *self, build_kind kind) {
    if (is_builtin(self))
        return BUILTIN_FILE;
    if (!self->objects[kind])
        self->objects[kind] =
            needs_compiling(self) ? built_program(self, kind, NULL) : absolute_path(self->path);
    return self->objects[kind];
}
