/* Child processes. Each leads its own process group, and none outlives the command, except one that
 * is run in the foreground. */
#pragma once

#include "basics.h"

#include <sys/types.h>

/* The descriptor on which a helper of ours talks to its parent. */
enum { CHANNEL_FD = 3 };

/* How to start a child. A standard stream that is left 0 becomes /dev/null. */
typedef struct {
    const char *const *argv; /* ends with NULL */
    const char *folder;      /* NULL: ours */
    string_list environment; /* changes to ours: NAME=VALUE sets, and a bare NAME unsets */
    int input, output, errors, channel;
    bool cleans_up; /* stop it with SIGTERM and wait, since it has children to find */
} launch;

/* If it cannot be started, fails the command, and advises installing `package` unless that is NULL.
 */
pid_t start_child(const launch *how, const char *package);

/* Runs a program on our terminal and standard streams, with the launch's words and environment, and
 * returns its exit status as a shell would. Ctrl-C is the program's to handle. */
int run_in_foreground(const launch *how);

/* Takes charge of a process that has become our child, and leads its own group. */
void adopt_child(pid_t child);

/* True once it has ended. It is not reaped: call stop_child. */
bool child_ended(pid_t child);

/* Ends the child and its group, and returns its wait status. */
int stop_child(pid_t child);
void stop_all_children(void);

/* A wait status in words, as "exit status 3" or "signal 11 (Segmentation fault)". */
typedef struct {
    char text[64];
} ending_words;
ending_words ending_text(int status);

/* A pipe whose ends no child inherits unasked. */
void open_pipe(int ends[2]);

/* The same, for talking both ways. `type` is that of socketpair. */
void open_channel(int ends[2], int type);

/* A new file for a child's messages. */
int open_log(const char *path);

/* Fills any of descriptors 0 to 2 that is closed. Otherwise a file that we open would take its
 * place, and a child would be given the wrong stream. */
void occupy_standard_streams(void);

/* After catch_interrupts, Ctrl-C fails the command at its next wait for a child. After
 * survive_interrupts it only makes poll_interrupt() true, so that a search can save what it has. */
void catch_interrupts(void);
void survive_interrupts(void);
bool poll_interrupt(void);
