"""The three calls. On a small grid Python is most of their time, so the usual way is kept short."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._abi import CELL_TYPES, GOALS, PROBLEMS, Answer, CRules, Task
from ._cells import address_of, check_shape, first_place, readable
from ._rules import Rules


class NoPath(ValueError):
    """No path leads from the start to the end: walls close them all, or the shape has none.

    >>> import gridpath
    >>> try:
    ...     gridpath.best([[1, 2, 3]], "alignment")
    ... except gridpath.NoPath as error:
    ...     print(error)
    the 1x3 grid has no path from its start to its end
    """


def best(grid: ArrayLike, problem: str | Rules, goal: str = "max") -> int | float:
    """The best total of a path through `grid`: an int for whole cells, a float for real ones.

    `problem` is "maze", "honeycomb", "goldmine", "lattice", "seam", "alignment", or a `Rules`.
    `goal` is "max" or "min". Real cells are added from start to end in their own type, and an
    infinity of the losing sign (+inf for "min") is a wall. Raises `NoPath` if there is no path,
    and ValueError for a NaN that a path could meet.

    >>> import gridpath
    >>> gridpath.best([[1, 3, 1], [1, 5, 1], [4, 2, 1]], "lattice", goal="min")
    7
    """
    cells, task, rules = _task_for(grid, problem, goal)
    answer = Answer()
    status = _abi.solve(task, rules, answer)
    if status:
        raise _error_for(status, cells, problem, goal)
    total: int | float = answer.real_total if cells.dtype.kind == "f" else answer.total
    return total


def best_path(
    grid: ArrayLike, problem: str | Rules, goal: str = "max"
) -> tuple[int | float, NDArray[np.int64]]:
    """As `best`, with one path that collects the total: (n, 2) rows and columns, from its start.

    >>> import gridpath
    >>> total, path = gridpath.best_path([[0.5, 2.0], [0.25, 1.0], [3.0, 0.5]], "maze", goal="min")
    >>> total, path.tolist()
    (1.25, [[0, 0], [1, 0], [2, 1]])
    """
    cells, task, rules = _task_for(grid, problem, goal)
    capacity = _abi.solve_capacity(task, rules)
    path = np.empty((capacity, 2), np.uint32)
    answer = Answer(0, 0.0, address_of(path), capacity)
    status = _abi.solve(task, rules, answer)
    if status:
        raise _error_for(status, cells, problem, goal)
    total = answer.real_total if cells.dtype.kind == "f" else answer.total
    return total, path[: answer.length].astype(np.int64)


def table(grid: ArrayLike, problem: str | Rules, goal: str = "max") -> NDArray[Any]:
    """The best total of a path from the start to each cell. The arguments are those of `best`.

    For whole cells the table is int64, with `UNREACHABLE` where no path leads. For real cells it
    has their type, with the losing infinity there.

    >>> import gridpath
    >>> gridpath.table([[1, 3], [2, 5]], "lattice").tolist()
    [[1, 4], [3, 9]]
    """
    cells, task, rules = _task_for(grid, problem, goal)
    check_shape(cells)  # before taking memory for a grid that is too large
    totals = np.empty(cells.shape, cells.dtype if cells.dtype.kind == "f" else np.int64)
    status = _abi.solve_table(task, rules, address_of(totals))
    if status:
        raise _error_for(status, cells, problem, goal)
    return totals


_c_rules_of = lru_cache(maxsize=64)(Rules.as_c)


def _task_for(
    grid: ArrayLike, problem: str | Rules, goal: str
) -> tuple[NDArray[Any], Task, CRules | None]:
    """The task points into the array, so the caller holds on to both."""
    if isinstance(problem, Rules):
        number, rules = _abi.CUSTOM, _c_rules_of(problem)
    else:
        number, rules = _abi.number_of(problem, PROBLEMS, "problem"), None
    direction = _abi.number_of(goal, GOALS, "goal")

    cells, stride = np.asarray(grid), 0
    flags = cells.flags
    if not (cells.ndim == 2 and cells.dtype in CELL_TYPES and flags.c_contiguous and flags.aligned):
        cells, stride = readable(cells)
    rows, cols = cells.shape
    task = Task(number, direction, CELL_TYPES[cells.dtype], address_of(cells), rows, cols, stride)
    return cells, task, rules


def _error_for(status: int, cells: NDArray[Any], problem: str | Rules, goal: str) -> Exception:
    """The library gives only a status, so the cause and its place are looked for here."""
    check_shape(cells)
    size = "x".join(map(str, cells.shape))
    if status == _abi.NO_PATH and cells.dtype.kind == "f" and _has_open_path(cells, problem, goal):
        return NoPath(f"the total of every path through the {size} grid {_overflows(cells)}")
    if status == _abi.NO_PATH:
        return NoPath(f"the {size} grid has no path from its start to its end")
    if status == _abi.NO_MEMORY:
        return MemoryError(f"out of memory for a {size} grid")
    if status == _abi.INVALID and cells.dtype.kind == "f":
        return ValueError(_why_invalid(cells, goal))
    return RuntimeError(_abi.status_text(status).decode())


def _why_invalid(cells: NDArray[Any], goal: str) -> str:
    winning = np.inf if goal == "max" else -np.inf
    for name, marked in (("a NaN", np.isnan(cells)), (f"{winning:+}", cells == winning)):
        if marked.any():
            return (
                f"the grid has {name} at {first_place(marked)}: give that cell a finite value, "
                f"or make it {-winning:+}, which is a wall for goal={goal!r}"
            )
    return f"a total {_overflows(cells)}"


def _overflows(cells: NDArray[Any]) -> str:
    wider = ", or convert it to float64" if cells.dtype == np.float32 else ""
    return f"overflows {cells.dtype.name}: scale the grid down{wider}"


def _has_open_path(cells: NDArray[Any], problem: str | Rules, goal: str) -> bool:
    """A total that overflows to the losing infinity closes a path, just as a wall does.

    So the walls are tried alone, among cells that are too small to overflow.
    """
    losing = -np.inf if goal == "max" else np.inf
    wall = problem.wall if isinstance(problem, Rules) else None
    walls = np.full_like(cells, 1 if wall == 0 else 0)
    walls[cells == losing] = losing
    if wall is not None:
        walls[cells == np.float64(wall)] = losing
    _held, task, rules = _task_for(walls, problem, goal)
    return bool(_abi.solve(task, rules, Answer()) == _abi.OK)
