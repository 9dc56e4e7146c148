"""Turns a grid into the argument that an entry has asked for."""

import ctypes
from typing import Any

import numpy as np
import numpy.typing as npt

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
