"""`dtw` and `dtw_path`. Python overhead dominates on short series, so keep them lean."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi
from ._failures import pair_error
from ._interrupts import call
from ._pair import pair_task, readable_pair
from ._question import Question, question_for
from ._rules import Rules
from ._solve import solve_with_path

_WHOLE = question_for("dtw", "min", None)
_INSIDE = question_for(
    Rules([(1, 1), (0, 1), (1, 0)], start="top", end="bottom", ties="listed"), "min", None
)


def dtw(
    x: ArrayLike,
    y: ArrayLike,
    metric: str = "sqeuclidean",
    band: int | None = None,
    subsequence: bool = False,
    *,
    time_axis: int | None = None,
    dtype: DTypeLike | None = None,
) -> float:
    """Returns the least sum of frame distances over all warping paths, with no square root taken.

    A series has the shape (frames,) or (frames, dims), or with time_axis=-1 (dims, frames). If both
    have one shape, with more columns than rows, `time_axis` must be given.

    `dtype` is "float32" or "float64". Left out, it is float32 only if both series are, and their
    lengths add up to at most 32,768, since longer float32 sums drift.

    `metric` is "sqeuclidean", "euclidean", "cityblock" or "cosine". `band` is the Sakoe-Chiba
    radius, widened by the difference of the lengths. With `subsequence`, all of `x` is matched
    with the best stretch of `y`. Raises `NoPath` if every total overflows.

    >>> import gridpath
    >>> gridpath.dtw([0, 1, 3, 2], [0, 0, 1, 3, 3, 1.5])
    0.25
    """
    question = _question(band, subsequence)
    x, y = readable_pair(x, y, time_axis, dtype, question.band)
    answer = _abi.Answer()
    status = call(_abi.solve, pair_task(x, y, metric, question), question.rules, answer)
    if status:
        raise pair_error(status, x, y, metric, question)
    total: float = answer.real_total
    return total


def dtw_path(
    x: ArrayLike,
    y: ArrayLike,
    metric: str = "sqeuclidean",
    band: int | None = None,
    subsequence: bool = False,
    *,
    time_axis: int | None = None,
    dtype: DTypeLike | None = None,
) -> tuple[float, NDArray[np.int64]]:
    """Like `dtw`, but also returns the warping path, as an (n, 2) array of indices into x and y.

    >>> import gridpath
    >>> total, path = gridpath.dtw_path([1, 3], [9, 9, 1, 1.5, 3, 9], subsequence=True)
    >>> total, path.tolist()
    (0.25, [[0, 3], [1, 4]])
    """
    question = _question(band, subsequence)
    x, y = readable_pair(x, y, time_axis, dtype, question.band)
    status, answer, path = solve_with_path(pair_task(x, y, metric, question), question)
    if status:
        raise pair_error(status, x, y, metric, question)
    return answer.real_total, path


def _question(band: int | None, subsequence: bool) -> Question:
    if band is None:
        return _INSIDE if subsequence else _WHOLE
    if subsequence:
        raise ValueError(
            "band cannot go with subsequence=True: "
            "a band follows the diagonal, but a subsequence may lie anywhere"
        )
    return question_for("dtw", "min", band)
