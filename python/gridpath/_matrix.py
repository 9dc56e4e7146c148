"""Dynamic time warping of every pair of many series."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._batches import Batch, Layout, ManySeries, check_shapes
from ._blocks import LANES, Block, Plan
from ._failures import plain_error
from ._rules import checked_band
from ._series import FLOAT32, FLOAT64, check_time_axis
from ._threads import run_on_threads, thread_count

# Where a container's limit on memory is stated, in the two versions of Linux's control groups.
_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_SURELY_FITS = 1 << 26  # bytes


def dtw_matrix(
    xs: ManySeries,
    ys: ManySeries | None = None,
    metric: str = "sqeuclidean",
    band: int | None = None,
    n_jobs: int | None = 1,
    progress: Callable[[int], object] | None = None,
    *,
    time_axis: int | None = None,
) -> NDArray[Any]:
    """The matrix whose entry [i, j] is `dtw(xs[i], ys[j])`, or infinity if that overflows.

    `xs` and `ys` are each an array with one more leading axis than a series, or a list of series
    whose lengths may differ. Without `ys`, it is `xs` against itself, and each pair is computed
    once. The matrix is float32 if every series is, and else float64.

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
    dtype = FLOAT32 if rows.are_single.all() and cols.are_single.all() else FLOAT64
    if not (len(rows) and len(cols)):
        return np.empty((len(rows), len(cols)), dtype if len(rows) or len(cols) else FLOAT64)
    check_shapes(rows, cols, band, time_axis)
    totals = _new_matrix(len(rows), len(cols), dtype)
    layouts = _laid_out(rows, cols, dtype, metric)

    # Two float32 series are solved as such even among others, so their entries are done again.
    if dtype == FLOAT64 and rows.are_single.any() and cols.are_single.any():
        single_rows = rows.singles()
        singles = _laid_out(
            single_rows, single_rows if cols is rows else cols.singles(), FLOAT32, metric
        )
        part = _new_matrix(len(singles[0].lengths), len(singles[1].lengths), FLOAT32)
        _fill(part, *singles, metric, band, threads, None)
        _fill(totals, *layouts, metric, band, threads, progress)
        totals[np.ix_(rows.are_single, cols.are_single)] = part
    else:
        _fill(totals, *layouts, metric, band, threads, progress)
    return totals


def _laid_out(rows: Batch, cols: Batch, dtype: np.dtype[Any], metric: str) -> tuple[Layout, Layout]:
    xs = rows.laid_out(dtype, metric)
    return xs, (xs if cols is rows else cols.laid_out(dtype, metric))


def _new_matrix(rows: int, cols: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Linux may grant more memory than it has, and kill the process hours later as it fills."""
    size = rows * cols * dtype.itemsize
    if size <= _SURELY_FITS or size <= _memory_size():
        with suppress(MemoryError):
            return np.empty((rows, cols), dtype)
    raise MemoryError(
        f"a {rows}x{cols} matrix of {dtype.name} takes {size / 1e9:,.1f} GB ({size} bytes), which "
        "does not fit in memory: compute it in blocks, from slices of the series"
    )


def _memory_size() -> int:
    size = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for file in _LIMIT_FILES:
        with suppress(OSError, ValueError):  # there is no such file, or it says "max"
            size = min(size, int(Path(file).read_text()))
    return size


def _fill(
    totals: NDArray[Any],
    xs: Layout,
    ys: Layout,
    metric: str,
    band: int | None,
    threads: int,
    progress: Callable[[int], object] | None,
) -> None:
    # Only the ys fill lanes, so if they are few the sides change places. No total changes by that.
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

    report = (lambda _: None) if progress is None else progress
    if plan.is_brief:
        report(sum(map(compute, plan)))
    else:
        run_on_threads(compute, plan, plan.threads, report)
