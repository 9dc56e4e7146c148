/* What Linux says of running processes, through /proc. */
#pragma once

#include <dirent.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t id, parent;
    bool stopped;
    double resident_mib;
} process_status;

/* False if there is no such process. */
bool read_process(pid_t id, process_status *found);

/* `all` is opendir("/proc"). False after the last process. */
bool next_process(DIR *all, process_status *found);

/* Seconds, added up over all threads. */
typedef struct {
    double running; /* on a CPU */
    double queued;  /* ready to run, and waiting for a CPU */
} cpu_times;

void add_thread_times(pid_t process, cpu_times *sum);

typedef struct {
    cpu_times times;
    bool stopped;       /* any of its processes */
    double largest_mib; /* the resident size of its largest process */
} group_usage;

/* Of the processes that are in the group now. */
group_usage read_group(pid_t group);
