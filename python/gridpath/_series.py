"""Validates the series that a user passed. Each error names the argument and the position in it."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi
from ._masks import unmasked

FLOAT32: np.dtype[Any] = np.dtype(np.float32)
FLOAT64: np.dtype[Any] = np.dtype(np.float64)
# Longer pairs default to float64. Rounding error grows with the path's length: up to this many
# frames a float32 total is off by at most 0.2%, but over millions it drifts by several percent.
MOST_FLOAT32_FRAMES = 1 << 15


def check_time_axis(time_axis: int | None) -> None:
    if time_axis not in (None, 0, -1):
        raise ValueError(f"time_axis must be 0 (time first) or -1 (time last), not {time_axis!r}")


def frames_of(series: ArrayLike, name: str, time_axis: int | None) -> NDArray[Any]:
    """Returns the series with shape (frames,) or (frames, dims), without copying an array."""
    values = series if type(series) is np.ndarray else _as_array(series, name)
    if values.ndim not in (1, 2):
        found = f"has shape {values.shape}" if values.ndim else f"is one {type(series).__name__}"
        raise ValueError(f"{name} {found}, but a series has the shape (frames,) or (frames, dims)")
    if not values.size:
        raise ValueError(f"{name} is empty (shape {values.shape}): a series needs at least a value")
    if values.dtype.kind not in "fiub":
        values = _as_numbers(values, name)
    frames = values.T if time_axis else values
    if frames.size > _abi.MAX_DIMS:
        _check_limits(frames, name)
    return frames


def _as_array(series: ArrayLike, name: str) -> NDArray[Any]:
    series = unmasked(series, name)
    try:
        return np.asarray(series)
    except ValueError as error:
        items = series if isinstance(series, Iterable) else ()
        lengths = [np.array(item, object).size for item in items]
        for at, length in enumerate(lengths):
            if length != lengths[0]:
                raise ValueError(
                    f"{name}[{at}] has length {length}, but {name}[0] has length {lengths[0]}: "
                    "all frames of a series have one length"
                ) from None
        raise ValueError(f"{name} is no array of numbers: {error}") from None


def _as_numbers(values: NDArray[Any], name: str) -> NDArray[Any]:
    """Converts an object array, as from pandas or huge Python ints, to float64, or raises."""
    if values.dtype.kind != "O":
        raise TypeError(f"{name} has values of type {values.dtype.name}, not real numbers")
    unmasked(values, name)
    try:
        return values.astype(FLOAT64)
    except (TypeError, ValueError, OverflowError):
        numbers = np.empty(values.shape)
    for place in np.ndindex(values.shape):
        try:
            numbers[place] = values[place]
        except (TypeError, ValueError, OverflowError):
            found = f"{name}{list(place)} is {values[place]!r}"
            raise TypeError(f"{found}, which is no real number that float64 holds") from None
    return numbers


def _check_limits(frames: NDArray[Any], name: str) -> None:
    if len(frames) > _abi.MAX_SIDE:
        raise ValueError(f"{name} has {len(frames)} frames, and the limit is {_abi.MAX_SIDE}")
    if dims_of(frames) > _abi.MAX_DIMS:
        raise ValueError(
            f"{name} has {dims_of(frames)} values a frame, and the limit is {_abi.MAX_DIMS}. "
            "If those are its frames, change time_axis"
        )


def dims_of(frames: NDArray[Any]) -> int:
    return int(frames.size // len(frames))


def is_single(frames: NDArray[Any]) -> bool:
    """Returns whether the array is float32, in either byte order."""
    return frames.dtype.char == "f"


def checked_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    with suppress(TypeError, ValueError):
        if np.dtype(dtype) in (FLOAT32, FLOAT64):
            return np.dtype(dtype)
    raise ValueError(f"dtype must be 'float32' or 'float64', not {dtype!r}")


def default_dtype(are_single: bool, frames: int) -> np.dtype[Any]:
    """Returns the float type to solve in. `frames` is the combined length of the longest pair."""
    return FLOAT32 if are_single and frames <= MOST_FLOAT32_FRAMES else FLOAT64


def dense(frames: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Returns the frames as an aligned, contiguous array of `dtype`, copying only if needed."""
    flags = frames.flags
    if frames.dtype == dtype and flags.c_contiguous and flags.aligned:
        return frames
    with np.errstate(over="ignore"):  # check_values() reports an overflow later
        return frames.astype(dtype, order="C")


def unequal_dims(named: dict[str, NDArray[Any]], time_axis: int | None) -> ValueError:
    """Returns the error for two series with different numbers of values per frame."""
    shapes = " and ".join(
        f"{name} has shape {(frames.T if time_axis else frames).shape}"
        for name, frames in named.items()
    )
    dims = " and ".join(str(dims_of(frames)) for frames in named.values())
    other = "first axis, pass time_axis=0" if time_axis else "last axis, pass time_axis=-1"
    return ValueError(f"{shapes}, so their frames have {dims} values. If time is the {other}")


def check_time_seems_first(all_series: Iterable[NDArray[Any]]) -> None:
    """Raises ValueError if all the series have one shape, with more columns than rows.

    Time is then probably the last axis. With unequal lengths, the check on dims catches that.
    """
    shapes = {frames.shape for frames in all_series}
    shape = shapes.pop() if len(shapes) == 1 else ()
    if len(shape) == 2 and shape[1] > shape[0]:
        raise ValueError(
            f"every series has shape {shape}, so which axis is time? Pass time_axis=-1 for "
            f"{shape[1]} frames of {shape[0]} values, as librosa gives, or time_axis=0 for "
            f"{shape[0]} frames of {shape[1]} values"
        )


def check_open_cells(rows: int, cols: int, band: int | None, names: str = "x and y") -> None:
    closed_side = 0 if band is None else max(0, min(rows, cols) - 1 - band)
    open_cells = rows * cols - closed_side * (closed_side + 1)
    if open_cells > _abi.MAX_PAIR_CELLS:
        advice = {None: "pass a band, or ", 0: ""}.get(band, "narrow the band, or ")
        raise ValueError(
            f"{names}, of {rows} and {cols} frames, have {open_cells} open cells, and the limit "
            f"is {_abi.MAX_PAIR_CELLS}: {advice}shorten them"
        )


def check_values(frames: NDArray[Any], name: str) -> None:
    """Raises ValueError for the first NaN or infinity. `frames` must have the dtype to solve in."""
    values = frames.reshape(len(frames), -1)
    finite = np.isfinite(values)
    if not finite.all():
        frame, dim = divmod(int(finite.argmin()), values.shape[1])
        value = values[frame, dim]
        place = f"frame {frame}, dimension {dim}" if values.shape[1] > 1 else f"frame {frame}"
        advice = f"every value must be finite, and within the range of {values.dtype.name}"
        if frame > 0 and np.isnan(values[frame:]).all():
            advice = f"so has every later frame, so trim the padding, and keep {frame} frames"
        found = "a NaN" if np.isnan(value) else f"{value:+}"
        raise ValueError(f"{name} has {found} at {place}: {advice}")
