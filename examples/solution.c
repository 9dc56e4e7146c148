/* A judge solution of the maze. Try: cc -O2 solution.c && gridpath stress maze -- ./a.out */
#include <stdio.h>

int main(void) {
    static int best[1000];
    int rows = 0, cols = 0, left = 0;
    if (scanf("%d %d", &rows, &cols) != 2 || cols > 1000)
        return 1;
    for (int row = 0; row < rows; row++) {
        left = 0;
        for (int col = 0, cell = 0; col < cols && scanf("%d", &cell) == 1; col++)
            best[col] = left = cell + (left > best[col] ? left : best[col]);
    }
    printf("%d\n", left);
    return 0;
}
