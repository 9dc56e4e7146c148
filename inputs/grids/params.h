/* Parameters: named numbers that a kernel declares, such as a tile size or a gap penalty. The
 * harness varies them from call to call. The reference (the kernel that gives the right answers)
 * may declare parameters too, which are matched by name. */
#pragma once

#include "support/random.h"

#include <gridpath.h>
#include <stdbool.h>

/* MOST_PARAMS is twice the limit per kernel, since one list holds both the kernel's and the
 * reference's parameters. */
enum { MOST_PARAMS = 2 * GRIDPATH_MAX_PARAMS, PARAM_NAME_SIZE = 32 };

typedef struct {
    char name[PARAM_NAME_SIZE];
    uint32_t key; /* a hash of the name */
    bool is_whole;
    enum {
        PARAM_SHARED,      /* the kernel and the reference both list it */
        PARAM_KNOB,        /* only the kernel lists it, so it must not change the answer */
        PARAM_OF_REFERENCE /* only the reference lists it */
    } role;
    double least, greatest;
    /* The default value. If it is NaN, the default is that of the reference's parameter of the same
     * name, or `least` if there is no such parameter. */
    double usual;
} param;

typedef struct {
    param items[MOST_PARAMS];
    size_t count;
} param_list;

/* The parameter values of one input. They are keyed by a hash of the name, so that kernels and
 * references with different parameter lists can share the input. A parameter with no value here
 * takes its default. */
typedef struct {
    uint32_t keys[MOST_PARAMS];
    double values[MOST_PARAMS];
    size_t count;
} param_values;

uint32_t param_key(const char *name);

/* Returns the parameters that a kernel declares. Each name must fit in PARAM_NAME_SIZE. */
param_list declared_params(const gridpath_kernel *entry);

/* Returns the parameter of this name, or NULL if there is none. */
const param *find_param(const param_list *list, const char *name);

double usual_value(const param *self);
double param_value(const param *self, const param_values *given);
void set_param(param_values *self, uint32_t key, double value);

/* Returns one value per parameter in `list`, in order: the value from `given`, or else the
 * default. */
param_values complete_params(const param_list *list, const param_values *given);

bool has_param_values(const param_list *list, const param_values *given);
bool same_params(const param_list *a, const param_list *b);

/* Returns a random value for each parameter, favouring small values and the ends of its range. The
 * result for a given seed must never change, because saved fuzzer inputs depend on it. */
param_values random_params(const param_list *list, rng *random);

/* Writes the values to the kernel's parameter variables. `values` must start with the kernel's own
 * parameters, in the order that it declares them. */
static inline void assign_params(const gridpath_kernel *entry, const param_values *values) {
    for (size_t i = 0; i < GRIDPATH_MAX_PARAMS && entry->params[i].variable; i++) {
        if (entry->params[i].is_whole)
            *(int *)entry->params[i].variable = (int)values->values[i];
        else
            *(double *)entry->params[i].variable = values->values[i];
    }
}
