"""Turns the C library's status codes into exceptions that name the cause and its position."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._cells import address_of, check_shape, first_place
from ._interrupts import call
from ._pair import pair_task
from ._question import Question
from ._series import check_values


class NoPath(ValueError):
    """No path leads from the start to the end, because of walls, the band, or the grid's shape.

    >>> import gridpath
    >>> try:
    ...     gridpath.best([[1, 2, 3]], "alignment")
    ... except gridpath.NoPath as error:
    ...     print(error)
    the 1x3 grid has no path from its start to its end
    """


def grid_error(status: int, cells: NDArray[Any], question: Question) -> Exception:
    check_shape(cells)
    grid = "{}x{} grid".format(*cells.shape)
    if status == _abi.NO_PATH and cells.dtype.kind == "f" and _has_open_path(cells, question):
        return NoPath(f"the total of every path through the {grid} {_overflows(cells)}")
    if status == _abi.INVALID and cells.dtype.kind == "f":
        return ValueError(_why_invalid(cells, question))
    return plain_error(status, grid, question.band)


def pair_error(
    status: int, x: NDArray[Any], y: NDArray[Any], metric: str, question: Question
) -> Exception:
    pair = f"{len(x)}x{len(y)} pair"
    overflows = _overflows(x, "series")
    if status == _abi.INVALID:
        check_values(x, "x")
        check_values(y, "y")
        return ValueError(f"a distance or a total of the {pair} {overflows}")
    if status == _abi.NO_PATH and _only_overflow_closes(x, y, metric, question):
        return NoPath(f"the total of every path through the {pair} {overflows}")
    return plain_error(status, pair, question.band)


def plain_error(status: int, subject: str, band: int | None) -> Exception:
    """Returns the exception for a status that no particular cell value caused."""
    if status == _abi.NO_PATH:
        within = "" if band is None else f" within a band of {band}"
        return NoPath(f"the {subject} has no path from its start to its end{within}")
    if status == _abi.NO_MEMORY:
        return MemoryError(f"out of memory for a {subject}")
    return RuntimeError(_abi.status_text(status).decode())


def _why_invalid(cells: NDArray[Any], question: Question) -> str:
    goal, winning = ("max", np.inf) if question.goal == _abi.MAX else ("min", -np.inf)
    for name, marked in (("a NaN", np.isnan(cells)), (f"{winning:+}", cells == winning)):
        if question.band is not None:
            marked = _within_band(marked, question.band)
        if marked.any():
            return (
                f"the grid has {name} at {first_place(marked)}: give that cell a finite value, "
                f"or make it {-winning:+}, which is a wall for goal={goal!r}"
            )
    return f"a total {_overflows(cells)}"


def _within_band(marked: NDArray[np.bool_], band: int) -> NDArray[np.bool_]:
    rows, cols = marked.shape
    band = min(band, rows + cols)
    return np.triu(np.tril(marked, max(0, cols - rows) + band), min(0, cols - rows) - band)


def _overflows(cells: NDArray[Any], what: str = "grid") -> str:
    remedy = "convert to float64" if what == "grid" else "pass dtype='float64'"
    wider = f", or {remedy}" if cells.dtype == np.float32 else ""
    return f"overflows {cells.dtype.name}: scale the {what} down{wider}"


def _has_open_path(cells: NDArray[Any], question: Question) -> bool:
    """Returns whether a path exists when only walls count, in which case overflow was the cause.

    A total that overflows to infinity blocks a path just as a wall does. So this solves a grid with
    the same walls, whose other cells are too small to overflow.
    """
    losing = -np.inf if question.goal == _abi.MAX else np.inf
    walls = np.full(cells.shape, 1 if question.wall == 0 else 0, np.float32)
    walls[cells == losing] = losing
    if question.wall is not None:
        walls[cells == np.float64(question.wall)] = losing
    cell_type = _abi.CELL_TYPES[walls.dtype]
    task = _abi.Task(question.problem, question.goal, cell_type, address_of(walls), *walls.shape)
    task.terms = walls.size
    return bool(call(_abi.solve, task, question.rules, _abi.Answer()) == _abi.OK)


def _only_overflow_closes(
    x: NDArray[Any], y: NDArray[Any], metric: str, question: Question
) -> bool:
    """Returns whether overflow, rather than a wall or the shape, left the pair with no path."""
    if question.problem == _abi.DTW:  # DTW has a path for every shape and band
        return True
    if question.rules is not None:
        rules = _abi.CRules.from_buffer_copy(question.rules)
        rules.has_wall = False
        question = question._replace(rules=rules)

    def has_path(first: NDArray[Any], second: NDArray[Any]) -> bool:
        task = pair_task(first, second, metric, question)
        return bool(call(_abi.solve, task, question.rules, _abi.Answer()) == _abi.OK)

    return has_path(np.zeros(len(x)), np.zeros(len(y))) and not has_path(x, y)
