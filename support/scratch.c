/* The private folder for a command's temporary files. */
#include "files.h"

#include "process.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/statvfs.h>

static const char *scratch_folder;

bool is_scratch(const char *path) {
    return scratch_folder && starts_with(path, scratch_folder);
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

void require_scratch_room(bool ran_out) {
    /* With `ran_out`, the folder counts as full even if a fair amount is free, because the tool
     * that ran out of space has since deleted its partial output. */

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
