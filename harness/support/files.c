#include "files.h"

#include "process.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static const char *scratch_folder;

static noreturn void fail_to_write(const char *path, int cause) {
    bool is_scratch = scratch_folder && starts_with(path, scratch_folder);
    if (is_scratch)
        require_scratch_room(format("%s", strerror(cause)));
    fail("cannot write %s: %s", path, strerror(cause));
}

static bool is_special(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode);
}

/* The lowest of our descriptors that already writes to this file, or -1. */
static int descriptor_writing_to(const char *path) {
    struct stat wanted, each;
    DIR *all = stat(path, &wanted) == 0 ? opendir("/proc/self/fd") : NULL;
    int found = -1;
    for (const struct dirent *entry; all && found < 0 && (entry = readdir(all));) {
        int number = (int)strtol(entry->d_name, NULL, 10);
        if (entry->d_name[0] != '.' && fstat(number, &each) == 0 && each.st_dev == wanted.st_dev &&
            each.st_ino == wanted.st_ino && (fcntl(number, F_GETFL) & O_ACCMODE) != O_RDONLY)
            found = number;
    }
    if (all)
        closedir(all);
    return found;
}

/* What a symbolic link points to is replaced, not the link. */
static const char *replaced_path(const char *path) {
    return file_exists(path) ? absolute_path(path) : path;
}

static void open_temporary(output_file *self) {
    /* Runs in different containers can share both a folder and a process id. */
    for (unsigned attempt = 0; !self->file && (attempt == 0 || errno == EEXIST); attempt++) {
        self->temporary =
            format("%s/.gridpath-%d-%u.tmp", folder_of(self->path), (int)getpid(), attempt);
        self->file = fopen(self->temporary, "wxe");
    }
    struct stat old;
    if (!self->file || stat(self->path, &old) != 0)
        return;
    /* Only root can give a file away, but others can often keep its group. */
    if (fchown(fileno(self->file), old.st_uid, old.st_gid) == 0 ||
        fchown(fileno(self->file), (uid_t)-1, old.st_gid) == 0)
        fchmod(fileno(self->file), old.st_mode & 07777);
    else
        fchmod(fileno(self->file), old.st_mode & 0777);
}

output_file begin_file(const char *path) {
    output_file self = {.path = path};
    int descriptor = descriptor_writing_to(path);
    if (descriptor >= 0) {
        fflush(stdout); /* what has been printed comes first */
        int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
        self.file = copy < 0 ? NULL : fdopen(copy, "w");
    } else if (is_special(path)) {
        self.file = fopen(path, "we");
    } else {
        self.path = replaced_path(path);
        open_temporary(&self);
    }
    if (!self.file)
        fail_to_write(path, errno);
    return self;
}

static bool close_file(output_file *self) {
    bool written = !ferror(self->file);
    return fclose(self->file) == 0 && written;
}

static noreturn void abandon_file(const output_file *self) {
    int cause = errno;
    if (self->temporary)
        unlink(self->temporary);
    fail_to_write(self->path, cause);
}

void finish_file(output_file *self) {
    if (!close_file(self) || (self->temporary && rename(self->temporary, self->path) != 0))
        abandon_file(self);
}

bool claim_file(const char *path, const char *text) {
    if (!file_exists(path)) {
        output_file self = {.path = path};
        open_temporary(&self);
        if (!self.file)
            fail_to_write(path, errno);
        fputs(text, self.file);
        /* Unlike a rename, a link never replaces a file; but some file systems have no links. */
        if (!close_file(&self) || (link(self.temporary, path) != 0 && errno != EEXIST &&
                                   rename(self.temporary, path) != 0))
            abandon_file(&self);
        unlink(self.temporary);
    }
    return file_exists(path) && strcmp(read_file(path), text) == 0;
}

void require_writable(const char *path) {
    if (!path || descriptor_writing_to(path) >= 0)
        return;
    if (is_folder(path))
        fail("cannot write %s: it is a folder", path);
    if (access(is_special(path) ? path : folder_of(replaced_path(path)), W_OK) != 0)
        fail_to_write(path, errno);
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
        char *folder = keep_until_exit(strdup(format("%s/gridpath-XXXXXX", parent)));
        catch_interrupts();
        if (!mkdtemp(folder))
            fail("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
        scratch_folder = absolute_path(folder);
        atexit(remove_scratch);
    }
    return format("%s/%u-%s", scratch_folder, issued++, name);
}

void require_scratch_room(const char *messages) {
    /* A tool removes what it could not finish, so a folder that it filled has some room again. */
    bool ran_out = strstr(messages, strerror(ENOSPC));
    double least = ran_out ? 64 << 20 : 64 << 10;
    struct statvfs system;
    if (scratch_folder && statvfs(scratch_folder, &system) == 0 && system.f_blocks > 0 &&
        (double)system.f_bavail * (double)system.f_frsize < least)
        fail("%s is full; set TMPDIR to a folder with more room", folder_of(scratch_folder));
}

void require_scratch_to_run_code(void) {
    struct statvfs system;
    if (statvfs(scratch_folder, &system) == 0 && system.f_flag & ST_NOEXEC)
        fail("%s is mounted noexec, so code that is built there could not be loaded; set TMPDIR "
             "to another folder",
             folder_of(scratch_folder));
}

const char *own_path(void) {
    return absolute_path("/proc/self/exe");
}

const char *installed_path(const char *relative) {
    return format("%s/%s", folder_of(own_path()), relative);
}
