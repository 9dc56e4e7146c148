/* Lists test grids for a kernel that accepts any band (a limit on how far a path may stray from the
 * diagonal). Such kernels tend to fail at the band's two edges, on non-square grids, and where the
 * band is about one SIMD vector wide. */
#include "plan.h"

typedef struct {
    const task_domain *domain;
    rng random;
    spec_list specs;
} band_planner;

/* Adds a grid with a band of this radius. On random cells, the best path touches the band's edges
 * only if the band is narrow. So half of the grids use PATTERN_TRAIL, whose best path follows an
 * edge of any band. */
static void add_grid(band_planner *self, shape size, size_t radius) {
    grid_spec spec = random_spec(&self->random, size, self->domain->values);
    size_t choice = random_below(&self->random, 4);
    spec.pattern = choice == 0 ? spec.pattern : choice == 1 ? PATTERN_RANDOM : PATTERN_TRAIL;
    spec.band = band_of_radius(radius);
    APPEND(&self->specs, spec);
}

static void add_tall_and_wide(band_planner *self, size_t shorter, size_t excess, size_t radius) {
    add_grid(self, (shape){shorter + excess, shorter}, radius);
    add_grid(self, (shape){shorter, shorter + excess}, radius);
}

static void add_every_small_band(band_planner *self, size_t longest) {
    for (size_t longer = 1; longer <= longest; longer++)
        for (size_t shorter = 1; shorter <= longer; shorter++)
            for (size_t radius = 0; radius <= longer; radius++)
                add_tall_and_wide(self, shorter, longer - shorter, radius);
}

/* Adds grids whose band is about one SIMD vector wide. For each likely vector width w, either the
 * band's radius or its whole width is w - 1, w or w + 1. The whole width is 2 * radius + 1, plus
 * the difference between the grid's sides. */
static void add_vector_widths(band_planner *self, size_t widest, size_t repeats) {
    for (size_t width = 4; width <= widest; width *= 2) {
        for (size_t i = 0; i < 3 * repeats; i++) {
            size_t near = width - 1 + i % 3,
                   shorter = 2 * near + 4 + random_below(&self->random, width + 20);
            size_t excess = i < 3 ? 0 : random_magnitude(&self->random, 2 * width) - 1;
            add_tall_and_wide(self, shorter, excess, near);
            add_tall_and_wide(self, shorter, (near - 1) % 2, (near - 1) / 2);
        }
    }
}

/* Adds grids with five bands: the two narrowest, the widest that excludes a cell, the narrowest
 * that excludes none, and one whose radius is the longer side. */
static void add_extreme_bands(band_planner *self, size_t shorter, size_t excess) {
    const size_t radii[] = {0, 1, shorter - 2, shorter - 1, shorter + excess};
    for (size_t i = 0; i < COUNT_OF(radii); i++)
        add_tall_and_wide(self, shorter, excess, radii[i]);
}

spec_list banded_grids(const task_domain *domain, uint64_t seed, bool thorough) {
    band_planner self = {domain, {seed}, {0}};
    add_every_small_band(&self, thorough ? 10 : 3);
    add_extreme_bands(&self, 33, 7);
    add_vector_widths(&self, thorough ? 128 : 32, thorough ? 8 : 1);
    if (!thorough)
        return self.specs;
    for (size_t i = 0; i < 600; i++) {
        size_t shorter = 2 + random_magnitude(&self.random, 60);
        size_t excess = random_magnitude(&self.random, 60) - 1;
        add_tall_and_wide(&self, shorter, excess, random_magnitude(&self.random, shorter - 1) - 1);
    }
    add_extreme_bands(&self, 64, 0);
    add_extreme_bands(&self, 5, 295);
    add_extreme_bands(&self, 257, 1);
    add_tall_and_wide(&self, 448, 1052, 20);
    add_tall_and_wide(&self, 1000, 0, 50);
    add_tall_and_wide(&self, 1000, 25, 300);
    return self.specs;
}
