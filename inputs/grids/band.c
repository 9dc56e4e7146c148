#include "band.h"

size_t open_cell_count(grid_band band, shape size) {
    size_t shorter = smaller(size.rows, size.cols);
    if (!band.is_set || band.radius >= shorter)
        return area(size);
    /* The cells outside the band form two equal triangles, in opposite corners. */
    size_t side = shorter - 1 - band.radius;
    return area(size) - side * (side + 1);
}

grid_band random_band(rng *random, shape size) {
    size_t choice = random_below(random, 8);
    if (choice < 2)
        return NO_BAND;
    size_t most = choice == 2 ? larger(size.rows, size.cols) + 1 : smaller(size.rows, size.cols);
    return band_of_radius(choice < 5 ? random_below(random, most)
                                     : random_magnitude(random, most) - 1);
}
