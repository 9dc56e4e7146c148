/* Narrows a picture by seam carving: each step removes the path of least detail from top to bottom.
 * It makes a picture of three discs, and writes it to before.pgm and, narrowed, to after.pgm. The
 * background shrinks; the discs stay round.
 *
 *     cc carve.c $(pkg-config --cflags --libs gridpath) -o carve && ./carve */
#include <gridpath.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEIGHT = 240, WIDTH = 480, NARROWED = 300 };

static uint8_t picture[HEIGHT][WIDTH], detail[HEIGHT][WIDTH];

static void draw(void) {
    static const struct {
        int row, col, radius;
    } discs[] = {{70, 80, 40}, {160, 240, 55}, {90, 400, 30}};
    for (int row = 0; row < HEIGHT; row++) {
        for (int col = 0; col < WIDTH; col++) {
            picture[row][col] = (uint8_t)(230 - row / 4);
            for (size_t i = 0; i < sizeof discs / sizeof discs[0]; i++) {
                int down = row - discs[i].row, across = col - discs[i].col;
                if (down * down + across * across < discs[i].radius * discs[i].radius)
                    picture[row][col] = (uint8_t)(40 + (row / 6 + col / 6) % 2 * 60);
            }
        }
    }
}

/* A pixel's detail is how much its left and right neighbours differ, or its upper and lower. */
static void measure_detail(int width) {
    for (int row = 0; row < HEIGHT; row++) {
        for (int col = 0; col < width; col++) {
            int across = picture[row][col + (col + 1 < width)] - picture[row][col - (col > 0)];
            int down = picture[row + (row + 1 < HEIGHT)][col] - picture[row - (row > 0)][col];
            detail[row][col] = (uint8_t)((abs(across) + abs(down)) / 2);
        }
    }
}

static int save(const char *name, int width) {
    FILE *file = fopen(name, "wb");
    int saved = file && fprintf(file, "P5 %d %d 255\n", width, HEIGHT) > 0;
    for (int row = 0; saved && row < HEIGHT; row++)
        saved = fwrite(picture[row], (size_t)width, 1, file) == 1;
    if ((file && fclose(file) != 0) || !saved) {
        perror(name);
        return 0;
    }
    return 1;
}

int main(void) {
    draw();
    if (!save("before.pgm", WIDTH))
        return 1;
    for (int width = WIDTH; width > NARROWED; width--) {
        measure_detail(width);
        /* The stride stays as the picture narrows, so no row has to move. */
        gridpath_task task = {GRIDPATH_SEAM, GRIDPATH_MIN,  GRIDPATH_U8, detail,
                              HEIGHT,        (size_t)width, WIDTH};
        gridpath_position seam[HEIGHT];
        int64_t total = 0;
        size_t length = 0;
        gridpath_status status = gridpath_best_path(&task, &total, seam, HEIGHT, &length);
        if (status != GRIDPATH_OK) {
            fprintf(stderr, "carve: %s\n", gridpath_status_text(status));
            return 1;
        }
        for (size_t i = 0; i < length; i++) {
            uint8_t *pixel = &picture[seam[i].row][seam[i].col];
            memmove(pixel, pixel + 1, (size_t)width - 1 - seam[i].col);
        }
    }
    return !save("after.pgm", NARROWED);
}
