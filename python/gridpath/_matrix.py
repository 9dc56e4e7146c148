"""Computes the matrix of DTW totals between all pairs of many series."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _abi
from ._batches import Batch, Layout, ManySeries, check_shapes
from ._blocks import LANES, Block, Plan
from ._failures import plain_error
from ._limits import usable_memory
from ._rules import checked_band
from ._series import check_time_axis, checked_dtype, default_dtype, is_single
from ._threads import run_on_threads, thread_count

_SURELY_FITS = 1 << 26  # in bytes; a matrix up to this size skips the memory check


def dtw_matrix(
    xs: ManySeries,
    ys: ManySeries | None = None,
    metric: str = "sqeuclidean",
    band: int | None = None,
    n_jobs: int | None = 1,
    progress: Callable[[int], object] | None = None,
    *,
    time_axis: int | None = None,
    dtype: DTypeLike | None = None,
) -> NDArray[Any]:
    """Returns the matrix whose entry [i, j] is `dtw(xs[i], ys[j])`, or infinity if that overflows.

    `xs` and `ys` are each an array with one more leading axis than a series, or a list of series
    whose lengths may differ. Without `ys`, it is `xs` against itself, and each pair is computed
    once.

    All entries are solved in one `dtype`. Left out, it is float32 only if every series is, and the
    lengths of the longest pair add up to at most 32,768.

    `n_jobs` counts threads, and -1 means all CPUs. `progress` is called now and then, on the
    caller's thread, with the number of entries done since its last call, as tqdm's `update` is.

    >>> import gridpath
    >>> gridpath.dtw_matrix([[0, 1, 2], [0, 2], [5]]).tolist()
    [[0.0, 1.0, 50.0], [1.0, 0.0, 34.0], [50.0, 34.0, 0.0]]
    """
    _abi.number_of(metric, _abi.METRICS, "metric")
    band = None if band is None else checked_band(band)
    threads = thread_count(n_jobs)
    check_time_axis(time_axis)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, such as a bar's update, not {progress!r}")

    rows = Batch(xs, "xs", time_axis)
    cols = rows if ys is None or ys is xs else Batch(ys, "ys", time_axis)
    chosen = _default_dtype(rows, cols) if dtype is None else checked_dtype(dtype)
    if not (len(rows) and len(cols)):
        return np.empty((len(rows), len(cols)), chosen)
    check_shapes(rows, cols, band, time_axis)
    totals = _new_matrix(len(rows), len(cols), chosen)
    down = rows.laid_out(chosen)
    across = down if cols is rows else cols.laid_out(chosen)
    _fill(totals, down, across, metric, band, threads, progress)
    return totals


def _default_dtype(rows: Batch, cols: Batch) -> np.dtype[Any]:
    samples = rows.samples() + cols.samples()
    longest_pair = int(rows.lengths.max(initial=0) + cols.lengths.max(initial=0))
    return default_dtype(bool(samples) and all(map(is_single, samples)), longest_pair)


def _new_matrix(rows: int, cols: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Allocates the matrix, or raises MemoryError if it exceeds the usable memory.

    Linux overcommits, so without this check the process could be killed hours later.
    """
    size = rows * cols * dtype.itemsize
    if size <= _SURELY_FITS or size <= usable_memory():
        with suppress(MemoryError):
            return np.empty((rows, cols), dtype)
    raise MemoryError(
        f"a {rows}x{cols} matrix of {dtype.name} takes {size / 1e9:,.1f} GB ({size} bytes), which "
        "does not fit in memory: compute it in blocks, from slices of the series"
    )


def _fill(
    totals: NDArray[Any],
    xs: Layout,
    ys: Layout,
    metric: str,
    band: int | None,
    threads: int,
    progress: Callable[[int], object] | None,
) -> None:
    # The library vectorises across the ys, so swap the sides if the ys are few. DTW is symmetric.
    if len(ys.lengths) < min(LANES, len(xs.lengths)):
        xs, ys, totals = ys, xs, totals.T
    plan = Plan(xs, ys, band, threads)

    def compute(block: Block) -> int:
        top, bottom, left, right = block
        batch = _abi.CBatch(
            type=_abi.CELL_TYPES[totals.dtype],
            metric=_abi.METRICS[metric],
            dims=xs.values.shape[1],
            has_band=band is not None,
            band=min(band or 0, _abi.MAX_SIDE),
            xs=xs.address_of(top),
            x_count=bottom - top,
        )
        if not plan.is_diagonal(block):
            batch.ys, batch.y_count = ys.address_of(left), right - left
        place = totals[top:bottom, left:right]
        result = place if totals.flags.c_contiguous else np.empty(place.shape, place.dtype)
        stride = totals.shape[1] if result is place else 0
        status = _abi.dtw_matrix(batch, result.ctypes.data, stride)
        if status:
            raise plain_error(status, "{}x{} block of pairs".format(*place.shape), band)
        if result is not place:
            place[...] = result
        if plan.is_mirrored(block):
            totals[left:right, top:bottom] = result.T
        return plan.entries(block)

    run_on_threads(compute, plan, plan.threads, (lambda _: None) if progress is None else progress)
