"""dtw-python's default steps, "symmetric2", count a diagonal step's cell twice. gridpath's moves
have no weights, so this file brings a reference, which also says what a path is worth. Try:

gridpath check dtw_symmetric2.py --reference dtw_symmetric2.py:plain
"""

import dtw
import numpy as np
import numpy.typing as npt

import gridpath

Series = npt.NDArray[np.float64]
Path = npt.NDArray[np.int64]


def worth(x: Series, y: Series, path: Path) -> float:
    if len(path) == 0 or path[0].any() or tuple(path[-1]) != (len(x) - 1, len(y) - 1):
        raise ValueError("the path does not run from corner to corner")
    steps = np.diff(path, axis=0)
    if (steps < 0).any() or (steps.max(axis=1, initial=0) != 1).any():
        raise ValueError("a step is not down, right or diagonal")
    cells = abs(x[path[:, 0]] - y[path[:, 1]])
    return float(cells[0] + (cells[1:] * steps.sum(axis=1)).sum())


@gridpath.kernel(metric="euclidean", max_side=100, score_path=worth)
def plain(x: Series, y: Series) -> float:
    best = np.full((len(x) + 1, len(y) + 1), np.inf).tolist()
    for i, row in enumerate(abs(x[:, None] - y).tolist()):
        for j, cell in enumerate(row):
            before = min(best[i][j] + cell, best[i][j + 1], best[i + 1][j]) if i or j else 0
            best[i + 1][j + 1] = before + cell
    return float(best[-1][-1])


@gridpath.kernel(metric="euclidean", max_side=100, gives="both")
def symmetric2(x: Series, y: Series) -> tuple[float, Path]:
    found = dtw.dtw(x[:, None], y[:, None], step_pattern="symmetric2")
    return found.distance, np.stack([found.index1, found.index2], axis=1)
