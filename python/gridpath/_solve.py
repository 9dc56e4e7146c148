"""`best`, `best_path` and `table`. Python overhead dominates on small grids, so keep them lean."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._abi import CELL_TYPES, Answer, Task
from ._cells import address_of, check_whole_numbers, readable
from ._failures import grid_error, pair_error
from ._interrupts import call
from ._masks import unmasked
from ._pair import Pair, pair_task
from ._question import Question, question_for
from ._rules import Rules
from ._series import check_open_cells


def best(
    grid: ArrayLike | Pair, problem: str | Rules, goal: str | None = None, band: int | None = None
) -> int | float:
    """Returns the best total of a path through `grid`: an int for integer cells, else a float.

    `problem` is "dtw", "maze", "honeycomb", "goldmine", "lattice", "seam", "alignment", or a
    `Rules`. `goal` is "max" or "min". Left out, it is "min" for "dtw" and for a `Pair`, and else
    "max". `band` keeps a path near the diagonal, as in `Rules`, and replaces the rules' own band.

    Float cells are added from start to end in their own dtype. A blocked cell is +inf for "min",
    and -inf for "max". Raises `NoPath` if there is no path, and ValueError for a NaN that a path
    could reach.

    >>> import gridpath
    >>> gridpath.best([[1, 3, 1], [1, 5, 1], [4, 2, 1]], "lattice", goal="min")
    7
    """
    cells, task, question = _task_for(grid, problem, goal, band)
    answer = Answer()
    status = call(_abi.solve, task, question.rules, answer)
    if status:
        raise _error_for(status, grid, cells, question)
    total: int | float = answer.real_total if cells.dtype.kind == "f" else answer.total
    return total


def best_path(
    grid: ArrayLike | Pair, problem: str | Rules, goal: str | None = None, band: int | None = None
) -> tuple[int | float, NDArray[np.int64]]:
    """Like `best`, but also returns a best path, as an (n, 2) array of (row, column) positions.

    >>> import gridpath
    >>> total, path = gridpath.best_path([[0.5, 2.0], [0.25, 1.0], [3.0, 0.5]], "maze", goal="min")
    >>> total, path.tolist()
    (1.25, [[0, 0], [1, 0], [2, 1]])
    """
    cells, task, question = _task_for(grid, problem, goal, band)
    status, answer, path = solve_with_path(task, question)
    if status:
        raise _error_for(status, grid, cells, question)
    total = answer.real_total if cells.dtype.kind == "f" else answer.total
    return total, path


def table(
    grid: ArrayLike | Pair, problem: str | Rules, goal: str | None = None, band: int | None = None
) -> NDArray[Any]:
    """Returns the best total of a path from the start to each cell. Arguments are as for `best`.

    For integer cells the table is int64, with `UNREACHABLE` where no path leads. For float cells it
    has their dtype, and unreachable cells are +inf when minimising and -inf when maximising.

    >>> import gridpath
    >>> gridpath.table([[1, 3], [2, 5]], "lattice").tolist()
    [[1, 4], [3, 9]]
    """
    cells, task, question = _task_for(grid, problem, goal, band)
    if task.rows * task.cols > _abi.MAX_CELLS:  # check before allocating the table
        raise ValueError(
            f"a table of {task.rows}x{task.cols} is too large: the limit is {_abi.MAX_CELLS} cells"
        )
    totals = np.empty((task.rows, task.cols), cells.dtype if cells.dtype.kind == "f" else np.int64)
    status = call(_abi.solve_table, task, question.rules, address_of(totals))
    if status:
        raise _error_for(status, grid, cells, question)
    return totals


def solve_with_path(task: Task, question: Question) -> tuple[int, Answer, NDArray[np.int64]]:
    """Solves the task, and returns the library's status, its answer, and the path."""
    capacity = _abi.solve_capacity(task, question.rules)
    path = np.empty((capacity, 2), np.uint32)
    answer = Answer(0, 0.0, address_of(path), capacity)
    status = call(_abi.solve, task, question.rules, answer)
    return status, answer, path[: answer.length].astype(np.int64)


def _task_for(
    grid: ArrayLike | Pair, problem: str | Rules, goal: str | None, band: int | None
) -> tuple[NDArray[Any], Task, Question]:
    """Returns the cells (a pair's `x`), the C task and the question.

    The task points into the cells, so the caller must keep them alive.
    """
    if isinstance(grid, Pair):
        question = question_for(problem, "min" if goal is None else goal, band)
        check_open_cells(*grid.shape, question.band)
        return grid.x, pair_task(grid.x, grid.y, grid.metric, question), question

    question = question_for(problem, goal, band)
    cells, stride = grid if type(grid) is np.ndarray else np.asarray(unmasked(grid, "grid")), 0
    if isinstance(grid, (list, tuple)):
        check_whole_numbers(grid, cells)
    flags = cells.flags
    if not (cells.ndim == 2 and cells.dtype in CELL_TYPES and flags.c_contiguous and flags.aligned):
        cells, stride = readable(cells)
    rows, cols = cells.shape
    cell_type = CELL_TYPES[cells.dtype]
    task = Task(question.problem, question.goal, cell_type, address_of(cells), rows, cols, stride)
    task.terms = rows * cols
    return cells, task, question


def _error_for(
    status: int, grid: ArrayLike | Pair, cells: NDArray[Any], question: Question
) -> Exception:
    if isinstance(grid, Pair):
        return pair_error(status, grid.x, grid.y, grid.metric, question)
    return grid_error(status, cells, question)
