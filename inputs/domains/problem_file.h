/* Reads and writes a problem as JSON, in a problem file or in a finding (a saved failing test).
 * docs/reference/problems.md lists the keys. */
#pragma once

#include "problem.h"

#include <jansson.h>

/* The readers below end the command if the JSON is invalid, with a message that names the key and
 * the cause. The message starts with `where`, which says where the JSON came from. */

problem_spec problem_from_json(const char *where, json_t *object);

/* Returns the problem of this name, or loads a problem file if `word` ends in .json. */
problem_spec find_problem(const char *word);

/* Returns the problem as JSON, with every key that applies to it. The caller must json_decref the
 * result. */
json_t *problem_to_json(const problem_spec *self);

/* Read and write the optional "band" key of a problem or a finding. band_to_json returns NULL if
 * there is no band. */
grid_band band_from_json(const char *where, json_t *object);
json_t *band_to_json(grid_band band);
