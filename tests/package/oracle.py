"""The right answers, by walking every path. It shares nothing with the library."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from gridpath import Rules

NAMED = {
    "maze": Rules([(0, 1), (1, 0), (1, 1)]),
    "honeycomb": Rules([(0, 1), (1, 0)], odd_moves=[(0, 1), (1, 1)]),
    "goldmine": Rules([(-1, 1), (0, 1), (1, 1)], start="left", end="right"),
    "lattice": Rules([(0, 1), (1, 0)]),
    "seam": Rules([(1, -1), (1, 0), (1, 1)], start="top", end="bottom"),
    "alignment": Rules([(1, 0), (1, 1)]),
    "dtw": Rules([(1, 1), (0, 1), (1, 0)], ties="listed"),
}

Path = tuple[tuple[int, int], ...]


def walks(grid: NDArray[Any], rules: Rules) -> Iterator[tuple[Path, float]]:
    """Every path from a start, wherever it stops, with its total."""
    rows, cols = grid.shape

    def is_open(r: int, c: int) -> bool:
        beyond_corners = max(min(0, cols - rows) - (c - r), (c - r) - max(0, cols - rows))
        in_band = rules.band is None or beyond_corners <= rules.band
        return 0 <= r < rows and 0 <= c < cols and in_band

    def enter(r: int, c: int, path: Path, total: float) -> Iterator[tuple[Path, float]]:
        if is_open(r, c) and abs(float(grid[r, c])) != float("inf"):
            cell = grid[r, c] if grid.dtype.kind == "f" else int(grid[r, c])
            if cell != rules.wall:
                path, total = (*path, (r, c)), (total + cell if path else cell)
                yield path, total
                for down, right in r % 2 and rules.odd_moves or rules.moves:
                    yield from enter(r + down, c + right, path, total)

    for r in range(rows if rules.start == "left" else 1):
        for c in range(cols if rules.start == "top" else 1):
            yield from enter(r, c, (), 0)


def whole_paths(grid: NDArray[Any], rules: Rules) -> dict[Path, float]:
    rows, cols = grid.shape
    return {
        path: total
        for path, total in walks(grid, rules)
        if (rules.end == "right" or path[-1][0] == rows - 1)
        and (rules.end == "bottom" or path[-1][1] == cols - 1)
    }
