#pragma once

#include "patterns.h"

/* Fills a grid of the spec's size with one of the patterns from PATTERN_ZIGZAG on. */
void draw_figure(const grid_spec *spec, grid *cells);
