/* Standard output, held back so that an error in a later case leaves no numbers to be mistaken for
 * an answer. Past 1 MiB it is streamed. A write that fails ends the command at once. */
#pragma once

#include <stdio.h>

FILE *begin_deferred_output(void);
void finish_deferred_output(void);
