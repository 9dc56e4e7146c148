#include "files.h"

#include "process.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_special(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode);
}

output_file begin_file(const char *path) {
    output_file self = {.path = path};
    if (!is_special(path)) {
        /* Replace what a symbolic link points to, not the link. */
        self.path = file_exists(path) ? absolute_path(path) : path;
        self.temporary = format("%s/.gridpath-%d.tmp", folder_of(self.path), (int)getpid());
    }
    self.file = fopen(self.temporary ? self.temporary : path, "we");
    if (!self.file)
        fail("cannot write %s: %s", path, strerror(errno));
    return self;
}

void finish_file(output_file *self) {
    bool written = !ferror(self->file);
    written &= fclose(self->file) == 0;
    if (written && (!self->temporary || rename(self->temporary, self->path) == 0))
        return;
    int cause = errno;
    if (self->temporary)
        unlink(self->temporary);
    fail("cannot write %s: %s", self->path, strerror(cause));
}

void require_writable(const char *path) {
    if (path && is_folder(path))
        fail("cannot write %s: it is a folder", path);
    if (path && access(is_special(path) ? path : folder_of(path), W_OK) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
}

void require_folder(const char *path) {
    const char *existing = path;
    while (!file_exists(existing) && strcmp(folder_of(existing), existing) != 0)
        existing = folder_of(existing);
    if (!is_folder(existing))
        fail("cannot write in %s: %s is not a folder", path, existing);
}

json_t *read_json(const char *path) {
    const char *text = without_byte_order_mark(read_file(path));
    json_error_t error;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        fail("%s: line %d: %s%s", path, error.line,
             json_error_code(&error) == json_error_duplicate_key
                 ? ""
                 : "truncated, or not JSON in UTF-8: ",
             printable(error.text));
    return root;
}

const char *read_bytes(const char *path, size_t *size) {
    FILE *file = fopen(path, "re");
    text_builder all;
    FILE *copy = begin_text(&all);
    char block[1 << 14];
    for (size_t count = 0; file && (count = fread(block, 1, sizeof block, file)) > 0;)
        if (fwrite(block, 1, count, copy) != count)
            fail("cannot read %s: out of memory", path);
    if (!file || ferror(file))
        fail("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    const char *bytes = end_text(&all);
    *size = all.size;
    return bytes;
}

const char *read_file(const char *path) {
    size_t size = 0;
    return read_bytes(path, &size);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void make_folder(const char *path) {
    if (!file_exists(folder_of(path)) && strcmp(folder_of(path), path) != 0)
        make_folder(folder_of(path));
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && is_folder(path)))
        fail("cannot make the folder %s: %s", path, strerror(errno));
}

const char *absolute_path(const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        fail("cannot read %s: %s", path, strerror(errno));
    return hold_until_exit(resolved);
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *folder_of(const char *path) {
    return dirname(hold_until_exit(strdup(path)));
}

string_list files_in(const char *folder, const char *suffix) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        fail("cannot read the folder %s: %s", folder, strerror(errno));
    string_list paths = {0};
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.' && ends_with(entries[i]->d_name, suffix))
            APPEND(&paths,
                   format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return paths;
}

static const char *scratch_folder;

static int remove_entry(const char *path, const struct stat *about, int kind,
                        struct FTW *position) {
    (void)about, (void)kind, (void)position;
    remove(path);
    return 0;
}

static void remove_scratch(void) {
    stop_all_children();
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static unsigned issued;
    if (!scratch_folder) {
        const char *parent = getenv("TMPDIR");
        parent = parent && *parent ? parent : "/tmp";
        char *folder = hold_until_exit(strdup(format("%s/gridpath-XXXXXX", parent)));
        catch_interrupts();
        if (!mkdtemp(folder))
            fail("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
        scratch_folder = absolute_path(folder);
        atexit(remove_scratch);
    }
    return format("%s/%u-%s", scratch_folder, issued++, name);
}

const char *own_path(void) {
    return absolute_path("/proc/self/exe");
}

const char *installed_path(const char *relative) {
    return format("%s/%s", folder_of(own_path()), relative);
}
