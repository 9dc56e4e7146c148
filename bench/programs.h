/* Whole programs, timed by hyperfine. */
#pragma once

#include "results.h"
#include "trials/program.h"

/* The program that runs a command line as hyperfine will: through the shell. */
program shell_program(const char *command, double time_limit);

typedef struct {
    const char *command;
    double seconds; /* what one run took when its answer was checked */
    bool failed;    /* while it was timed */
    series times;
} timed_program;

/* Adds samples to each, in interleaved rounds, with the file as standard input. */
void time_programs(timed_program *programs, size_t count, const char *input_path, double time_limit,
                   uint64_t seed);
