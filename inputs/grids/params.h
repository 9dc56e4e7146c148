/* Parameters: numbers such as a tile size or a gap penalty, which vary from one call to the next.
 */
#pragma once

#include "support/random.h"

#include <gridpath.h>
#include <stdbool.h>

/* A domain has the kernel's parameters, and those that only its reference lists. */
enum { MOST_PARAMS = 2 * GRIDPATH_MAX_PARAMS, PARAM_NAME_SIZE = 32 };

typedef struct {
    char name[PARAM_NAME_SIZE];
    uint32_t key; /* a hash of the name */
    bool is_whole;
    enum {
        PARAM_SHARED,      /* the kernel and the reference both list it */
        PARAM_KNOB,        /* only the kernel does, so it must not change the answer */
        PARAM_OF_REFERENCE /* only the reference does */
    } role;
    double least, greatest;
    double usual; /* NaN if the entry leaves it to the reference */
} param;

typedef struct {
    param items[MOST_PARAMS];
    size_t count;
} param_list;

/* The values that one input has. They go by name, so that kernels and references which list
 * different parameters can share the input. One that is missing has its usual value. */
typedef struct {
    uint32_t keys[MOST_PARAMS];
    double values[MOST_PARAMS];
    size_t count;
} param_values;

uint32_t param_key(const char *name);

/* The parameters that an entry lists. Their names must fit. */
param_list declared_params(const gridpath_kernel *entry);

/* NULL if the list has none of this name. */
const param *find_param(const param_list *list, const char *name);

double usual_value(const param *self);
double param_value(const param *self, const param_values *given);
void set_param(param_values *self, uint32_t key, double value);

/* A value for each parameter of the list, in its order, and no others. */
param_values complete_params(const param_list *list, const param_values *given);

bool has_param_values(const param_list *list, const param_values *given);
bool same_params(const param_list *a, const param_list *b);

/* Values from the ends of each range, small ones and random ones. What a seed gives never changes,
 * since recipes depend on it. */
param_values random_params(const param_list *list, rng *random);

/* Sets the entry's variables. `values` must start with the entry's own, in its order. */
static inline void assign_params(const gridpath_kernel *entry, const param_values *values) {
    for (size_t i = 0; i < GRIDPATH_MAX_PARAMS && entry->params[i].variable; i++) {
        if (entry->params[i].is_whole)
            *(int *)entry->params[i].variable = (int)values->values[i];
        else
            *(double *)entry->params[i].variable = values->values[i];
    }
}
