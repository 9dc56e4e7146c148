"""Pair: two series that act as the grid of distances between their frames."""

from __future__ import annotations

from ctypes import addressof
from typing import Any

from numpy import ndarray
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi, _series
from ._abi import CELL_TYPES, MAX_PAIR_CELLS, METRICS, PAIR, CPair, Task
from ._cells import address_of
from ._question import Question
from ._series import FLOAT32, FLOAT64, MOST_FLOAT32_FRAMES, dense, frames_of

_SHORT = MOST_FLOAT32_FRAMES // 2


class Pair:
    """A grid that is never stored: cell (r, c) is the distance between frames x[r] and y[c].

    Pass it in place of a grid: the results are bit for bit those of the stored grid. Its goal
    defaults to "min". `metric` is "sqeuclidean", "euclidean", "cityblock" or "cosine".

    The series, `time_axis` and `dtype` are as for `dtw`. Dense arrays of the chosen type, with time
    first, are not copied, so the pair sees later changes to them.

    >>> import gridpath
    >>> pair = gridpath.Pair([0, 3], [0, 1, 3], metric="cityblock")
    >>> gridpath.table(pair, "dtw").tolist()
    [[0.0, 1.0, 4.0], [3.0, 2.0, 1.0]]
    """

    __slots__ = ("_metric", "_x", "_y")

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        metric: str = "sqeuclidean",
        *,
        time_axis: int | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        _abi.number_of(metric, METRICS, "metric")
        # The band is not known yet, so check the size limit as if for the narrowest band.
        self._x, self._y = readable_pair(x, y, time_axis, dtype, band=0)
        self._metric = metric

    @property
    def x(self) -> NDArray[Any]:
        """The series along the grid's rows, with time as its first axis."""
        return self._x

    @property
    def y(self) -> NDArray[Any]:
        """The series along the grid's columns, with time as its first axis."""
        return self._y

    @property
    def metric(self) -> str:
        return self._metric

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of the grid."""
        return len(self._x), len(self._y)

    def __repr__(self) -> str:
        return f"<Pair of {self.x.dtype} series, {self.x.shape} and {self.y.shape}, {self.metric}>"


def readable_pair(
    x: ArrayLike, y: ArrayLike, time_axis: int | None, dtype: DTypeLike | None, band: int | None
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Validates both series, and returns them as contiguous arrays of one float type."""
    if time_axis is not None:
        _series.check_time_axis(time_axis)
    # Fast path for short one-dimensional arrays, where the checks would cost more than the DTW.
    if dtype is None and type(x) is ndarray and type(y) is ndarray and x.ndim == y.ndim == 1:
        given = x.dtype
        if given is y.dtype and (given is FLOAT64 or given is FLOAT32):
            if 0 < len(x) <= _SHORT and 0 < len(y) <= _SHORT and x.flags.carray and y.flags.carray:
                return x, y

    x, y = frames_of(x, "x", time_axis), frames_of(y, "y", time_axis)
    if x.ndim > 1 or y.ndim > 1:
        dims = _series.dims_of(x)
        if dims != _series.dims_of(y):
            raise _series.unequal_dims({"x": x, "y": y}, time_axis)
        if time_axis is None and dims > len(x):
            _series.check_time_seems_first((x, y))
    if len(x) * len(y) > MAX_PAIR_CELLS:  # check before making a possibly huge copy
        _series.check_open_cells(len(x), len(y), band)
    if dtype is None:
        are_single = _series.is_single(x) and _series.is_single(y)
        chosen = _series.default_dtype(are_single, len(x) + len(y))
    else:
        chosen = _series.checked_dtype(dtype)
    return dense(x, chosen), dense(y, chosen)


def pair_task(x: NDArray[Any], y: NDArray[Any], metric: str, question: Question) -> Task:
    """Returns a C task that points into the two series, so the caller must keep them alive."""
    rows, cols = len(x), len(y)
    number = _abi.number_of(metric, METRICS, "metric")
    pair = CPair(CELL_TYPES[x.dtype], number, address_of(x), address_of(y), x.size // rows)
    task = Task(question.problem, question.goal, PAIR, addressof(pair), rows, cols)
    task.terms = x.size * cols
    task.held = pair  # keeps the struct alive, since the task holds only its address
    return task
