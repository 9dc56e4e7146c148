/* Text in a problem's own layout: a count, headers, and cells that may wrap anywhere. */
#pragma once

#include "reader.h"

size_t header_numbers(const problem_spec *problem);

/* Whether this grid of one row could be a whole judge file. */
bool fits_as_judge_file(const problem_spec *problem, const grid *line);

/* Reads any count of cases, starting with the numbers that were read ahead. */
void begin_judge_file(reader *self);
void read_judge_case(reader *self);
