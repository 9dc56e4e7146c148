/* Paths, folders, and reading whole files. */
#include "files.h"

#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

void require_folder(const char *path) {
    const char *existing = path;
    while (!file_exists(existing) && strcmp(folder_of(existing), existing) != 0)
        existing = folder_of(existing);
    if (!is_folder(existing))
        fail("cannot write in %s: %s is not a folder", path, existing);
}

bool is_json_name(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcasecmp(ending, ".json") == 0;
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
    while (file && !feof(file) && !ferror(file)) {
        size_t count = fread(block, 1, sizeof block, file);
        if (fwrite(block, 1, count, copy) != count)
            fail("cannot read %s: out of memory", path);
    }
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

void make_link(const char *path, const char *target) {
    if (symlink(target, path) != 0)
        fail("cannot write in %s: %s", folder_of(path), strerror(errno));
}

const char *absolute_path(const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved)
        fail("cannot read %s: %s", path, strerror(errno));
    return keep_until_exit(resolved);
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *folder_of(const char *path) {
    return dirname(keep_until_exit(strdup(path)));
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

const char *own_path(void) {
    return absolute_path("/proc/self/exe");
}

const char *installed_path(const char *relative) {
    return format("%s/%s", folder_of(own_path()), relative);
}
