"""Times the words of a recording by dynamic time warping, as speech recognisers do.

python3 word_timings.py                         prints the timings
gridpath check --load word_timings.py           finds the fault in `usual`, and passes `mended`
gridpath bench --load word_timings.py --kernel mended best --size 448x1500
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

import gridpath

try:
    from numba import njit
except ImportError:  # the example also runs without numba, but slowly

    def njit(function: Callable[..., Any]) -> Callable[..., Any]:
        return function


Costs = npt.NDArray[np.float32]
Path = npt.NDArray[np.int64]
DIAGONAL, UP, LEFT = 0, 1, 2


@njit  # type: ignore
def warp(costs: Costs, minds_ties: bool) -> Path:
    rows, cols = costs.shape
    totals = np.full((rows + 1, cols + 1), np.inf, np.float32)
    moves = np.empty((rows, cols), np.int8)
    totals[0, 0] = 0
    for row in range(rows):
        for col in range(cols):
            diagonal, up, left = totals[row, col], totals[row, col + 1], totals[row + 1, col]
            # Without `minds_ties`, a tie between the two better moves falls through to the worst.
            if (diagonal < up or (minds_ties and diagonal == up)) and diagonal < left:
                before, moves[row, col] = diagonal, DIAGONAL
            elif up < diagonal and up < left:
                before, moves[row, col] = up, UP
            else:
                before, moves[row, col] = left, LEFT
            totals[row + 1, col + 1] = before + costs[row, col]

    path = np.empty((rows + cols, 2), np.int64)
    row, col, first = rows - 1, cols - 1, len(path)
    while row >= 0 and col >= 0:
        first -= 1
        path[first, 0], path[first, 1] = row, col
        row, col = row - (moves[row, col] != LEFT), col - (moves[row, col] != UP)
    return path[first:]


dtw = gridpath.kernel(
    "maze", goal="min", dtype="float32", values=(-10, 10), max_side=1500, gives="path"
)


@dtw
def usual(costs: Costs) -> Path:
    return np.asarray(warp(costs, False))


@dtw
def mended(costs: Costs) -> Path:
    return np.asarray(warp(costs, True))


def main() -> None:
    # A stand-in for a model's attention: each word attends to its own frames of 20 ms, with noise.
    words = {"the": 0, "turtle": 9, "found": 31, "a": 48, "shorter": 53, "way": 80}
    starts, frames = np.array(list(words.values())), np.arange(100)
    spoken = np.searchsorted(starts, frames, side="right") - 1
    noise = np.random.default_rng(1).normal(0, 0.1, (len(words), len(frames)))
    costs = (1 - (spoken == np.arange(len(words))[:, None]) + noise).astype(np.float32)

    _, path = gridpath.best_path(costs, "maze", goal="min")
    assert np.array_equal(path, mended(costs))
    for row, word in enumerate(words):
        own = path[path[:, 0] == row, 1]
        print(f"{own[0] * 0.02:.2f} to {(own[-1] + 1) * 0.02:.2f} s  {word}")


if __name__ == "__main__":
    main()
