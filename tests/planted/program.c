/* A judge solution of the core problems, with the fault that its second argument names. It reads
 * strictly: any departure from the judge's layout is a runtime error. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 1000, OUTSIDE = -1000000 };

static const char *problem, *fault;
static int rows, cols, cells[SIDE + 2][SIDE + 2], best[SIDE + 2][SIDE + 2];

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}
static bool solves(const char *name) {
    return strcmp(problem, name) == 0;
}
static int most(int a, int b) {
    return a > b ? a : b;
}

static int read_number(int low, int high, bool ends_line) {
    int value = 0, digits = 0, byte = getchar_unlocked();
    for (; byte >= '0' && byte <= '9'; byte = getchar_unlocked(), digits++)
        value = value * 10 + byte - '0';
    if (digits == 0 || byte != (ends_line ? '\n' : ' ') || value < low || value > high)
        exit(9);
    return value;
}

static void read_grid(void) {
    bool is_mine = solves("goldmine"), is_comb = solves("honeycomb");
    int first = read_number(1 + is_comb, is_mine ? 20 : SIDE, false);
    int second = read_number(1 + is_comb, is_mine ? 20 : SIDE, true);
    rows = is_comb ? second : first;
    cols = is_comb ? first : second;
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            cells[row][col] = read_number(0, 100, col == cols && (!is_mine || row == rows));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static int recurse(int row, int col) {
    volatile char frame[has("deep") ? 16384 : 1];
    frame[0] = 0;
    if (row > 0 && col > 0 && best[row][col] == (has("zero-memo") ? 0 : OUTSIDE))
        best[row][col] = cells[row][col] + most(recurse(row - 1, col - 1),
                                                most(recurse(row - 1, col), recurse(row, col - 1)));
    return row > 0 && col > 0 ? best[row][col] + frame[0] : 0;
}

static int corner_to_corner(void) {
    for (int row = 0; row <= rows; row++)
        for (int col = 0; col <= cols; col++)
            best[row][col] = has("unreachable") || has("zero-memo") ? 0 : OUTSIDE;
    if (has("deep") || has("zero-memo"))
        return recurse(rows, cols);
    best[1][0] = 0;
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            best[row][col] =
                cells[row][col] +
                most(best[row][col - 1], best[row - 1][col - (solves("honeycomb") && row % 2)]);
    return has("short") ? (short)best[rows][cols] : best[rows][cols];
}

static int gold_mine(void) {
    if (has("second-row") && rows == 1 && cols > 1)
        abort();
    for (int row = 0; !has("stale") && row <= rows + 1; row++)
        memset(best[row], 0, (size_t)(cols + 1) * sizeof(int));
    for (int i = 0; i < rows * cols; i++) {
        int row = 1 + (has("rows-first") ? i / cols : i % rows),
            col = 1 + (has("rows-first") ? i % cols : i / rows);
        best[row][col] = cells[row][col] + most(best[row][col - 1], most(best[row - 1][col - 1],
                                                                         best[row + 1][col - 1]));
    }
    int total = 0;
    for (int row = 1; row <= rows; row++)
        total = most(total, best[row][cols]);
    return total;
}

static int greedy_mine(void) {
    int total = 0;
    for (int col = 1, first = 1, last = rows; col <= cols; col++) {
        int chosen = first;
        for (int row = first; row <= last; row++)
            chosen = cells[row][col] > cells[chosen][col] ? row : chosen;
        total += cells[chosen][col];
        first = most(chosen - 1, 1);
        last = chosen + (chosen < rows);
    }
    return total;
}

static void misbehave(void) {
    static volatile char hoard[200 << 20];
    if (has("reads-file") && !freopen("no-such-input.txt", "r", stdin))
        exit(1);
    if (has("debug-table"))
        puts("0 0 0");
    while (has("floods"))
        puts("and again");
    for (size_t at = 0; has("hoards") && at < sizeof hoard; at += 4096)
        hoard[at] = 1;
    if (has("never-reads") || (has("leaves-child") && fork() == 0 && setsid() > 0))
        sleep(600);
}

int main(int argc, char **argv) {
    problem = argv[1];
    fault = argc > 2 ? argv[2] : "";
    misbehave();
    for (int cases = solves("goldmine") ? read_number(1, 1000, true) : 1; cases > 0; cases--) {
        read_grid();
        printf("%d \n", has("greedy")        ? greedy_mine()
                        : solves("goldmine") ? gold_mine()
                                             : corner_to_corner());
    }
    return getchar() != EOF;
}
