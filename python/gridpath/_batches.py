"""Validates the lists of series for `dtw_matrix`, and packs them for the C library."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _series
from ._cells import address_of
from ._masks import unmasked

ManySeries = Union[ArrayLike, Iterable[ArrayLike]]


class Batch:
    """A collection of series, time axis first. Shapes are checked, but values are not read.

    `series` is a list, or a single array if the user passed one. An array is checked as a whole,
    with no Python loop over its series.
    """

    def __init__(self, given: ManySeries, name: str, time_axis: int | None) -> None:
        self.name = name
        self.series = _checked_series(given, name, time_axis)
        if isinstance(self.series, np.ndarray):
            self.lengths = np.full(len(self), self.series.shape[1], np.int64)
        else:
            self.lengths = np.array([len(each) for each in self.series], np.int64)

    def __len__(self) -> int:
        return len(self.series)

    def samples(self) -> list[NDArray[Any]]:
        """Returns series that cover every shape: the first of an array, or all of a list."""
        return list(self.series[:1]) if isinstance(self.series, np.ndarray) else self.series

    def laid_out(self, dtype: np.dtype[Any]) -> Layout:
        """Packs the series into one array. Raises ValueError if a value is not finite."""
        dims = _series.dims_of(self.series[0])
        if isinstance(self.series, np.ndarray):
            values = _series.dense(self.series, dtype).reshape(-1, dims)
        else:
            with np.errstate(over="ignore"):  # check_values() reports an overflow below
                values = np.concatenate([each.ravel() for each in self.series], dtype=dtype)
            values = values.reshape(-1, dims)
        layout = Layout(values, self.lengths)
        if not (np.isfinite(values.min()) and np.isfinite(values.max())):
            frame = np.isfinite(values).argmin() // dims
            index = np.searchsorted(layout.starts, frame, side="right") - 1
            start, end = layout.starts[index : index + 2]
            _series.check_values(values[start:end], f"{self.name}[{index}]")
        return layout


class Layout:
    """The frames of many series in one array, and the `gridpath_series` that point into it."""

    def __init__(self, values: NDArray[Any], lengths: NDArray[np.int64]) -> None:
        self.values, self.lengths = values, lengths
        self.starts = np.concatenate([[0], np.cumsum(lengths)])
        self._table = np.empty(len(lengths), np.dtype(_abi.SERIES_FIELDS))
        frame_bytes = values.shape[1] * values.itemsize
        self._table["values"] = self.starts[:-1].astype(np.uintp) * frame_bytes
        self._table["values"] += np.uintp(address_of(values))
        self._table["frames"] = lengths
        self._address = self._table.ctypes.data

    def address_of(self, index: int) -> int:
        return int(self._address + index * self._table.itemsize)


def _checked_series(
    given: ManySeries, name: str, time_axis: int | None
) -> NDArray[Any] | list[NDArray[Any]]:
    # Convert array-like objects first, since iterating a DataFrame would yield its column names.
    if hasattr(given, "__array__"):
        array: NDArray[Any] = np.asarray(unmasked(np.asanyarray(given), name))
        if array.ndim not in (2, 3) and not (array.ndim == 1 and array.dtype == object):
            raise ValueError(
                f"{name} has shape {array.shape}, but many series have the shape (series, frames) "
                "or (series, frames, dims). For a single series, pass [series]"
            )
        if len(array) and array.dtype != object:
            _series.frames_of(array[0], f"{name}[0]", time_axis)
            return array.swapaxes(1, -1) if time_axis else array
        given = array
    if not isinstance(given, Iterable):
        raise TypeError(f"{name} must be an array or a list of series, not {type(given).__name__}")
    return [_series.frames_of(each, f"{name}[{at}]", time_axis) for at, each in enumerate(given)]


def check_shapes(xs: Batch, ys: Batch, band: int | None, time_axis: int | None) -> None:
    """Raises ValueError unless the library accepts every pair. Neither batch may be empty."""
    first = xs.series[0]
    dims = _series.dims_of(first)
    for batch in (xs,) if ys is xs else (xs, ys):
        for index, each in enumerate(batch.samples()):
            if _series.dims_of(each) != dims:
                named = {f"{xs.name}[0]": first, f"{batch.name}[{index}]": each}
                raise _series.unequal_dims(named, time_axis)
    if time_axis is None and dims > len(first):
        _series.check_time_seems_first(xs.samples() + ys.samples())

    # Longer series only add cells, so the largest pair includes the longest series of xs or ys.
    if int(xs.lengths.max()) * int(ys.lengths.max()) > _abi.MAX_PAIR_CELLS:
        for one, other in ((xs, ys), (ys, xs)):
            longest = one.lengths.argmax()
            for length, index in zip(*np.unique(other.lengths, return_index=True)):
                names = f"{one.name}[{longest}] and {other.name}[{index}]"
                _series.check_open_cells(int(one.lengths[longest]), int(length), band, names)
