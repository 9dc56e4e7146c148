/* Patterns as grids of a domain: in its type and shape, and with its walls. */
#pragma once

#include "domain.h"
#include "grids/patterns.h"

/* Unless the domain takes grids with no path, walls leave one open if the shape has one. */
grid domain_grid(const task_domain *domain, const grid_spec *spec);
