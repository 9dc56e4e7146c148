"""Banded DTW on lists: once right, and once with a window in place of a radius."""

import math

import gridpath

banded = gridpath.kernel("dtw", max_side=12, takes=["band"])


def warp(grid, band):
    rows, cols = len(grid), len(grid[0])
    totals = {(-1, -1): 0}
    for r in range(rows):
        for c in range(cols):
            if band is None or min(0, cols - rows) - band <= c - r <= max(0, cols - rows) + band:
                sources = [(r - 1, c - 1), (r - 1, c), (r, c - 1)]
                totals[r, c] = grid[r][c] + min(totals.get(at, math.inf) for at in sources)
    return totals[rows - 1, cols - 1]


@banded
def sound(grid, *, band):
    return warp(grid, band)


@banded
def window(grid, *, band):
    return warp(grid, band and band - 1)


@gridpath.kernel("dtw", max_side=12)
def unbanded(grid):
    return warp(grid, None)
