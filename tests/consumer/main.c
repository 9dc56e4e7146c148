#include <gridpath.h>
#include <stdio.h>

int main(void) {
    const uint8_t cells[] = {1, 2, 3, 4, 0, 0, 0, 5, 9, 8, 7, 6};
    gridpath_task task = {GRIDPATH_MAZE, GRIDPATH_MAX, GRIDPATH_U8, cells, 3, 4, 0};
    int64_t total = 0;
    if (gridpath_best(&task, &total) != GRIDPATH_OK)
        return 1;
    printf("%lld\n", (long long)total);
}
