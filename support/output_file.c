/* Writes files atomically, by writing a temporary file and renaming it. */
#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static noreturn void fail_to_write(const char *path, int cause) {
    if (is_scratch(path))
        require_scratch_room(cause == ENOSPC);
    fail("cannot write %s: %s", path, strerror(cause));
}

static bool is_special(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode);
}

/* Returns this process's lowest descriptor that is open for writing to the file, or -1. */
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

/* Resolves symbolic links, so that writing replaces a link's target and not the link itself. */
static const char *replaced_path(const char *path) {
    return file_exists(path) ? absolute_path(path) : path;
}

static void open_temporary(output_file *self) {
    /* Try numbered names until one is free. The process id alone is not unique, since two
     * containers can share both it and the folder. */
    for (unsigned attempt = 0; !self->file && (attempt == 0 || errno == EEXIST); attempt++) {
        self->temporary =
            format("%s/.gridpath-%d-%u.tmp", folder_of(self->path), (int)getpid(), attempt);
        self->file = fopen(self->temporary, "wxe");
    }
    struct stat old;
    if (!self->file || stat(self->path, &old) != 0)
        return;
    /* Copy the old file's owner, group and mode. Only root can set the owner, so fall back to
     * setting just the group. */
    if (fchown(fileno(self->file), old.st_uid, old.st_gid) == 0 ||
        fchown(fileno(self->file), (uid_t)-1, old.st_gid) == 0)
        fchmod(fileno(self->file), old.st_mode & 07777);
    else
        fchmod(fileno(self->file), old.st_mode & 0777);
}

/* Opens `path` for writing. On failure, the result's `file` is NULL and errno is set. */
static output_file open_output(const char *path) {
    output_file self = {.path = path};
    int descriptor = descriptor_writing_to(path);
    if (descriptor >= 0) {
        fflush(stdout); /* keep earlier output ahead of this file's contents */
        int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
        self.file = copy < 0 ? NULL : fdopen(copy, "w");
    } else if (is_special(path)) {
        self.file = fopen(path, "we");
    } else {
        self.path = replaced_path(path);
        open_temporary(&self);
    }
    return self;
}

output_file begin_file(const char *path) {
    output_file self = open_output(path);
    if (!self.file)
        fail_to_write(path, errno);
    return self;
}

static bool close_file(output_file *self) {
    bool written = !ferror(self->file);
    return fclose(self->file) == 0 && written;
}

/* Deletes the temporary file after a failure, and returns that failure's errno. */
static int abandon_file(const output_file *self) {
    int cause = errno ? errno : EIO;
    if (self->temporary)
        unlink(self->temporary);
    return cause;
}

/* Closes the file and renames it into place. Returns 0 or an errno. */
static int complete_file(output_file *self) {
    bool is_whole =
        close_file(self) && (!self->temporary || rename(self->temporary, self->path) == 0);
    return is_whole ? 0 : abandon_file(self);
}

void finish_file(output_file *self) {
    int cause = complete_file(self);
    if (cause)
        fail_to_write(self->path, cause);
}

int try_write_file(const char *path, const char *text) {
    output_file self = open_output(path);
    if (!self.file)
        return errno;
    fputs(text, self.file);
    return complete_file(&self);
}

void write_file(const char *path, const char *text) {
    int cause = try_write_file(path, text);
    if (cause)
        fail_to_write(path, cause);
}

bool claim_file(const char *path, const char *text) {
    if (!file_exists(path)) {
        output_file self = {.path = path};
        open_temporary(&self);
        if (!self.file)
            fail_to_write(path, errno);
        fputs(text, self.file);
        /* Publish the file with link(), which never replaces an existing file. Fall back to
         * rename() where links are unsupported. */
        if (!close_file(&self) || (link(self.temporary, path) != 0 && errno != EEXIST &&
                                   rename(self.temporary, path) != 0))
            fail_to_write(path, abandon_file(&self));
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
