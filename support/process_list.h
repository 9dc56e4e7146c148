/* Reads the state, CPU time and memory use of running processes from /proc. */
#pragma once

#include <dirent.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t id, parent;
    bool stopped;
    double resident_mib;
} process_status;

/* Reads a process's status into `found`. Returns false if there is no such process. */
bool read_process(pid_t id, process_status *found);

/* Reads the next process from `all`, which is opendir("/proc"). Returns false after the last
 * one. */
bool next_process(DIR *all, process_status *found);

/* The seconds spent in each scheduler state, added up over all threads. */
typedef struct {
    double running; /* on a CPU */
    double queued;  /* ready to run, and waiting for a CPU */
} cpu_times;

void add_thread_times(pid_t process, cpu_times *sum);

typedef struct {
    cpu_times times;
    bool stopped;       /* some process of the group is stopped, as by SIGSTOP */
    double largest_mib; /* the resident size of its largest process */
} group_usage;

/* Returns the combined usage of the processes that are currently in the process group. */
group_usage read_group(pid_t group);
