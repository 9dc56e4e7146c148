"""Converts a grid or a pair of series into the arguments that a Python kernel expects."""

from __future__ import annotations

import ctypes
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import numpy.typing as npt

from gridpath import _abi
from gridpath._kernel import AS_ANY_ARRAY, AS_JUDGE_LISTS, CTC, Entry

# The memory layouts of a kernel's array. The task's row gap (stride - cols) selects one, so that
# the layout is shrunk and saved along with a failing input.
C_ORDER, FORTRAN_ORDER, REVERSED, GAPS_BETWEEN_ROWS, GAPS_BETWEEN_CELLS = range(5)
FILLER = 113

Array = npt.NDArray[Any]


class Problem(ctypes.Structure):
    """Mirrors python_problem in harness/worker/python_module.c."""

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


def as_string(entry: Entry, symbols: Array) -> str | bytes:
    if entry.strings is bytes:
        return symbols.tobytes()
    return symbols.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def own_copies(
    entry: Entry, arrays: tuple[Array, ...], gap: int, problem: Problem
) -> tuple[object, ...]:
    """Copies a grid, or two series, into the form that the kernel expects and may overwrite."""
    if entry.strings:
        return tuple(as_string(entry, each) for each in arrays)
    if entry.max_dims:
        return tuple(
            each.copy() if entry.max_dims > 1 and each.ndim > 1 else each.flatten()
            for each in arrays
        )
    (grid,) = arrays
    if entry.form == AS_JUDGE_LISTS:
        return (judge_lists(grid, problem),)
    if entry.form == AS_ANY_ARRAY:
        return (laid_out(grid, gap),)
    return (grid.tolist() if entry.dtype is None else grid.copy(),)


@functools.cache
def keywords_of(function: Callable[..., object]) -> frozenset[str]:
    """Returns the function's parameter names, or an empty set if it has no signature."""
    try:
        return frozenset(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return frozenset()


def prepared(
    entry: Entry, inputs: tuple[object, ...], params: Mapping[str, object]
) -> tuple[object, ...]:
    """Returns the kernel's positional arguments: the inputs, passed through any `prepare`."""
    if not entry.prepare:
        return inputs
    named = {name: value for name, value in params.items() if name in keywords_of(entry.prepare)}
    result = entry.prepare(*inputs, **named)
    if len(inputs) == 1:
        return (result,)
    if entry.batch and not isinstance(result, (tuple, list)):
        raise TypeError(f"prepare must return a tuple of the arguments, and gave {result!r:.60}")
    if not (entry.batch or (isinstance(result, (tuple, list)) and len(result) == 2)):
        raise TypeError(f"prepare(x, y) must return the two arguments, and gave {result!r:.60}")
    return tuple(result)


def array_at(address: int | None, rows: int, cols: int, stride: int, dtype: np.dtype[Any]) -> Array:
    if not (address and rows):
        return np.empty((0, cols), dtype)
    size = dtype.itemsize
    span: Any = (ctypes.c_char * (((rows - 1) * stride + cols) * size)).from_address(address)
    return np.ndarray((rows, cols), dtype, span, 0, (stride * size, size))


def task_arrays(entry: Entry, task: _abi.Task, dtype: np.dtype[Any]) -> tuple[Array, ...]:
    """Returns the task's grid or two series as numpy views, without copying."""
    if task.type != _abi.PAIR:
        return (array_at(task.cells, task.rows, task.cols, task.stride, dtype),)
    pair = _abi.CPair.from_address(task.cells)
    x = array_at(pair.x, task.rows, pair.dims, pair.dims, dtype)
    if entry.problem == CTC:
        return x, array_at(pair.y, task.cols, 1, 1, np.dtype(np.int32))[:, 0]
    return x, array_at(pair.y, task.cols, pair.dims, pair.dims, dtype)


def flat_arrays(entry: Entry, rows: int, cols: int, value: int) -> tuple[Array, ...]:
    """Returns a kernel's input arrays of this size, filled with one value."""
    dtype, dims = entry.dtype or np.int32, min(entry.max_dims, 2)
    if entry.alphabet:
        value = 0 if entry.encoded else entry.alphabet[0]
    if entry.problem == CTC:
        return np.full((rows + cols, dims), value, dtype), np.ones(cols, np.int32)
    shapes = [(rows, dims), (cols, dims)] if dims else [(rows, cols)]
    return tuple(np.full(shape, value, dtype) for shape in shapes)
