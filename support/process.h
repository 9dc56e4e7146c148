/* Starts and stops child processes, and handles Ctrl-C. Except under run_in_foreground(), each
 * child leads its own process group, and cannot outlive gridpath. */
#pragma once

#include "basics.h"

#include <sys/types.h>

/* The file descriptor through which a gridpath helper process talks to its parent. */
enum { CHANNEL_FD = 3 };

/* How to start a child. A standard stream that is left 0 becomes /dev/null. */
typedef struct {
    const char *const *argv; /* ends with NULL */
    const char *folder;      /* the child's working directory, or NULL to inherit this process's */
    /* Changes to the inherited environment: NAME=VALUE sets a variable, and a bare NAME unsets
     * it. */
    string_list environment;
    int input, output, errors, channel;
    /* If set, the child is stopped with SIGTERM instead of SIGKILL, so that it can kill its own
     * descendants first. */
    bool cleans_up;
} launch;

/* Starts a child, and returns its pid. If that fails, exits with an error, which suggests
 * installing `package` unless that is NULL. */
pid_t start_child(const launch *how, const char *package);

/* Runs a program on this process's terminal and standard streams, using only how->argv and
 * how->environment. Returns its exit status as a shell would. The program handles Ctrl-C itself. */
int run_in_foreground(const launch *how);

/* Registers a child that start_child() did not start, so that it is stopped at exit like the
 * others. It must lead its own process group. */
void adopt_child(pid_t child);

/* Returns whether the child has exited. This does not reap it: call stop_child() for that. */
bool child_ended(pid_t child);

/* Kills the child and its process group, reaps it, and returns its wait status. */
int stop_child(pid_t child);
void stop_all_children(void);

/* A wait status in words, as "exit status 3" or "signal 11 (Segmentation fault)". */
typedef struct {
    char text[64];
} ending_words;
ending_words ending_text(int status);

/* Opens a close-on-exec pipe, or exits with an error. */
void open_pipe(int ends[2]);

/* Opens a close-on-exec socket pair of `type`, such as SOCK_STREAM, or exits with an error. */
void open_channel(int ends[2], int type);

/* Opens or creates a log file for a child to append to, and returns its descriptor. */
int open_log(const char *path);

/* Opens /dev/null on any of descriptors 0 to 2 that is closed. Otherwise the next file opened would
 * get that number, and a child would be given the wrong stream. */
void occupy_standard_streams(void);

/* After catch_interrupts(), Ctrl-C makes the next poll_interrupt() exit with an error. After
 * survive_interrupts(), poll_interrupt() returns true instead, so that a search can save its
 * results. */
void catch_interrupts(void);
void survive_interrupts(void);
bool poll_interrupt(void);
