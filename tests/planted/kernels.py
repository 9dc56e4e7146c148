"""Python kernels with planted faults, and right ones that use each option of the decorator."""

import ctypes
import os

import gridpath

IMPORTED_IN = os.getpid()
TRIANGLE = gridpath.Rules(moves=[(1, 0), (1, 1)], end="bottom")


@gridpath.kernel("maze", max_side=20)
def raises(grid):
    return gridpath.best(grid, "maze") + 0 // (len(grid) - 3)


@gridpath.kernel("maze", dtype="uint8", max_side=20)
def segfaults(grid):
    return ctypes.string_at(0)


@gridpath.kernel("maze", max_side=20)
def forgets_to_return(grid):
    gridpath.best(grid, "maze")


@gridpath.kernel("maze", max_side=5)
def dislikes_forks(grid):
    if os.getpid() != IMPORTED_IN:
        os.abort()
    return gridpath.best(grid, "maze")


@gridpath.kernel(
    "alignment",
    dtype="float64",
    max_side=8,
    gives="both",
    takes=["walls", "no_path"],
    prepare=lambda grid: grid.T,
    finish=lambda pair: pair[::-1],
)
def every_option(turned):
    if turned.shape == (3, 3):
        return NotImplemented
    answer = gridpath.best_path(turned.T, "alignment")[::-1]
    turned[:] = 0
    return answer


@gridpath.kernel(TRIANGLE, max_side=20)
def own_rules(grid):
    return gridpath.best(grid, TRIANGLE) + (len(grid) == 4)


@gridpath.kernel(values=(-100, 100))
def dungeon(grid):
    needed = [10**9] * (len(grid[0]) - 1) + [1, 10**9]
    for row in reversed(grid):
        for col in reversed(range(len(row))):
            needed[col] = max(min(needed[col], needed[col + 1]) - row[col], 1)
    return needed[0]
