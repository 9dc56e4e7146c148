#include "process_list.h"

#include "basics.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATH_SIZE = 64, LINE_SIZE = 1024 };

static bool read_line(const char *path, char line[LINE_SIZE]) {
    FILE *file = fopen(path, "re");
    line[file ? fread(line, 1, LINE_SIZE - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
    return line[0];
}

/* Returns the next process or thread id listed in a /proc folder, or 0 at the end. */
static pid_t next_id(DIR *folder) {
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0)
            return id;
    }
    return 0;
}

bool read_process(pid_t id, process_status *found) {
    char path[PATH_SIZE], line[LINE_SIZE];
    snprintf(path, sizeof path, "/proc/%d/stat", (int)id);
    /* Skip to the last ')': the second field is the process's name, which may hold any
     * character. */
    char *at = read_line(path, line) ? strrchr(line, ')') : NULL;
    if (!at || strlen(at) < strlen(") S"))
        return false;
    char state = at[2];
    long fields[25] = {0}; /* indexed as in proc(5): 4 is the parent, and 24 the resident pages */
    at += strlen(") S");
    for (size_t field = 4; field < COUNT_OF(fields); field++)
        fields[field] = strtol(at, &at, 10);
    *found = (process_status){id, (pid_t)fields[4], state == 'T',
                              (double)(fields[24] * sysconf(_SC_PAGESIZE)) / (1 << 20)};
    return true;
}

bool next_process(DIR *all, process_status *found) {
    for (pid_t id = next_id(all); id; id = next_id(all))
        if (read_process(id, found))
            return true;
    return false;
}

void add_thread_times(pid_t process, cpu_times *sum) {
    char path[PATH_SIZE], line[LINE_SIZE], *at = NULL;
    snprintf(path, sizeof path, "/proc/%d/task", (int)process);
    DIR *threads = opendir(path);
    for (pid_t thread = next_id(threads); thread; thread = next_id(threads)) {
        snprintf(path, sizeof path, "/proc/%d/task/%d/schedstat", (int)process, (int)thread);
        read_line(path, line);
        sum->running += strtod(line, &at) * 1e-9;
        sum->queued += strtod(at, NULL) * 1e-9;
    }
    if (threads)
        closedir(threads);
}

group_usage read_group(pid_t group) {
    group_usage usage = {0};
    DIR *all = opendir("/proc");
    process_status each;
    for (pid_t id = next_id(all); id; id = next_id(all)) {
        if (getpgid(id) != group || !read_process(id, &each))
            continue;
        add_thread_times(id, &usage.times);
        usage.stopped |= each.stopped;
        if (each.resident_mib > usage.largest_mib)
            usage.largest_mib = each.resident_mib;
    }
    if (all)
        closedir(all);
    return usage;
}
