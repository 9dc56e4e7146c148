"""Kernels for examples/problems/dungeon.json, and references for them."""

import gridpath


def health(grid, row=0, col=0):
    if (row, col) == (len(grid) - 1, len(grid[0]) - 1):
        return max(1 - grid[row][col], 1)
    ways = [
        (r, c) for r, c in [(row + 1, col), (row, col + 1)] if r < len(grid) and c < len(grid[0])
    ]
    return max(min(health(grid, r, c) for r, c in ways) - grid[row][col], 1)


@gridpath.kernel(max_side=5)
def small(grid):
    return health(grid)


@gridpath.kernel()
def declining(grid):
    return health(grid) if len(grid) + len(grid[0]) <= 9 else NotImplemented


@gridpath.kernel(max_side=5, values=(0, 100))
def only_gains(grid):
    return health(grid)


@gridpath.kernel(max_side=9)
def right(grid):
    needed = [10**9] * (len(grid[0]) - 1) + [1, 10**9]
    for row in reversed(grid):
        for col in reversed(range(len(row))):
            needed[col] = max(min(needed[col], needed[col + 1]) - row[col], 1)
    return needed[0]


@gridpath.kernel(max_side=9)
def returns_one(grid):
    return 1


@gridpath.kernel(max_side=30)
def forward(grid):
    """Keeps for each cell the way that has needed least so far, which is not always the best."""
    best = {}
    for r, row in enumerate(grid):
        for c, cell in enumerate(row):
            before = [best[at] for at in [(r - 1, c), (r, c - 1)] if at in best] or [(0, 0)]
            best[r, c] = max((min(low, total + cell), total + cell) for low, total in before)
    return 1 - best[r, c][0]
