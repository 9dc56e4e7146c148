"""Turns a grid or a pair into the arguments that an entry has asked for."""

import ctypes
from typing import Any

import numpy as np
import numpy.typing as npt

from gridpath import _abi
from gridpath._kernel import AS_ANY_ARRAY, AS_JUDGE_LISTS, Entry

# The gap between a task's rows chooses an array's layout, so that findings shrink and replay.
C_ORDER, FORTRAN_ORDER, REVERSED, GAPS_BETWEEN_ROWS, GAPS_BETWEEN_CELLS = range(5)
FILLER = 113


class Problem(ctypes.Structure):
    """python_problem, of harness/worker/python_module.c."""

    _fields_ = [("symbols", ctypes.c_char_p), ("has_growing_rows", ctypes.c_bool)]


def laid_out(grid: npt.NDArray[Any], gap: int) -> npt.NDArray[Any]:
    if gap in (C_ORDER, FORTRAN_ORDER):
        return grid.copy("C" if gap == C_ORDER else "F")
    if gap == REVERSED:
        return grid[::-1, ::-1].copy()[::-1, ::-1]
    rows, cols = grid.shape
    step = 1 if gap == GAPS_BETWEEN_ROWS else 2
    spaced = np.full((rows, cols * step + 3), FILLER, grid.dtype)[:, : cols * step : step]
    spaced[...] = grid
    return spaced


def judge_lists(grid: npt.NDArray[Any], problem: Problem) -> list[list[Any]]:
    rows: list[list[Any]] = grid.tolist()
    if problem.has_growing_rows:
        rows = [row[: index + 1] for index, row in enumerate(rows)]
    if problem.symbols:
        symbols = problem.symbols.decode()
        rows = [[symbols[cell] for cell in row] for row in rows]
    return rows


def argument_for(entry: Entry, grid: npt.NDArray[Any], gap: int, problem: Problem) -> object:
    """It is always a copy, which the kernel may overwrite."""
    own: object
    if entry.form == AS_JUDGE_LISTS:
        own = judge_lists(grid, problem)
    elif entry.form == AS_ANY_ARRAY:
        own = laid_out(grid, gap)
    else:
        own = grid.tolist() if entry.dtype is None else grid.copy()
    return entry.prepare(own) if entry.prepare else own


def pair_arguments(entry: Entry, x: npt.NDArray[Any], y: npt.NDArray[Any]) -> tuple[object, ...]:
    """The series come with a row for each frame, and are copied too."""
    own = [series.copy() if entry.max_dims > 1 else series.flatten() for series in (x, y)]
    prepared = entry.prepare(*own) if entry.prepare else own
    if not (isinstance(prepared, (tuple, list)) and len(prepared) == 2):
        raise TypeError(f"prepare(x, y) must return the two arguments, and gave {prepared!r:.60}")
    return tuple(prepared)


def array_at(
    address: int, rows: int, cols: int, stride: int, dtype: np.dtype[Any]
) -> npt.NDArray[Any]:
    size = dtype.itemsize
    span: Any = (ctypes.c_char * (((rows - 1) * stride + cols) * size)).from_address(address)
    return np.ndarray((rows, cols), dtype, span, 0, (stride * size, size))


def task_arguments(
    entry: Entry, task: _abi.Task, dtype: np.dtype[Any], problem: Problem
) -> tuple[object, ...]:
    if task.type == _abi.PAIR:
        pair = _abi.CPair.from_address(task.cells)
        x = array_at(pair.x, task.rows, pair.dims, pair.dims, dtype)
        y = array_at(pair.y, task.cols, pair.dims, pair.dims, dtype)
        return pair_arguments(entry, x, y)
    grid = array_at(task.cells, task.rows, task.cols, task.stride, dtype)
    return (argument_for(entry, grid, task.stride - task.cols, problem),)


def flat_arguments(entry: Entry, rows: int, cols: int, value: int, gap: int) -> tuple[object, ...]:
    """Arguments of this size, whose values are all the same."""
    dtype = entry.dtype or np.int32
    if entry.max_dims:
        dims = min(entry.max_dims, 2)
        x, y = np.full((rows, dims), value, dtype), np.full((cols, dims), value, dtype)
        return pair_arguments(entry, x, y)
    return (argument_for(entry, np.full((rows, cols), value, dtype), gap, Problem()),)
