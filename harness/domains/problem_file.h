/* A problem as JSON: a problem file, or the copy in a finding. docs/problems.md has the keys. */
#pragma once

#include "problem.h"

#include <jansson.h>

/* Fails the command, naming the key and the cause. `where` names the JSON's source. */

problem_spec problem_from_json(const char *where, json_t *object);

/* A name, or a word that ends in .json. */
problem_spec find_problem(const char *word);

/* With every key that applies. The caller owns the reference. */
json_t *problem_to_json(const problem_spec *self);
