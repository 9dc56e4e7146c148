"""The decorator that makes a function an entry of a kernel file."""

import operator
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
import numpy.typing as npt

from . import _abi
from ._rules import Rules

Function = TypeVar("Function", bound=Callable[..., Any])

GIVES = {"total": 1, "path": 2, "both": 3}
TAKES = {"walls": 1, "no_path": 2}


@dataclass(frozen=True)
class Entry:
    """A function and the tasks that it claims to solve, in the numbers of gridpath.h."""

    module: str
    name: str
    function: Callable[..., Any]
    problem: int
    rules: Rules | None
    goal: int
    dtype: np.dtype[Any] | None  # None for lists of ints
    values: tuple[int, int] | None
    max_side: int
    gives: int
    takes: int
    prepare: Callable[[Any], Any] | None
    finish: Callable[[Any], Any] | None


entries: list[Entry] = []


def _checked_values(values: tuple[int, int]) -> tuple[int, int]:
    if len(values) != 2 or not all(v == int(v) and -(2**31) <= v < 2**31 for v in values):
        raise ValueError(f"values must be two whole numbers of 32 bits, even for reals: {values!r}")
    if values[0] > values[1] or values[0] == values[1] == 0:
        raise ValueError(f"values must be (least, most), and more than 0 alone: {values!r}")
    return int(values[0]), int(values[1])


def kernel(
    problem: str | Rules | None = None,
    *,
    goal: Literal["max", "min"] = "max",
    dtype: npt.DTypeLike | None = None,
    values: tuple[int, int] | None = None,
    max_side: int | None = None,
    gives: Literal["total", "path", "both"] = "total",
    takes: Iterable[Literal["walls", "no_path"]] = (),
    prepare: Callable[[Any], Any] | None = None,
    finish: Callable[[Any], Any] | None = None,
) -> Callable[[Function], Function]:
    """Lets `gridpath check --load FILE.py`, and the other commands, test a function of a grid.

    The function gets a dense array of `dtype`, or without one lists of ints, and may overwrite it.
    It returns what `gives` says, or NotImplemented to decline. `prepare` turns the grid into its
    argument, and `finish` its result into the answer; neither is timed. It stays callable.

    >>> import gridpath
    >>> @gridpath.kernel("seam", goal="min", dtype="float32", max_side=500)
    ... def mine(grid):
    ...     return gridpath.best(grid, "seam", goal="min")
    >>> mine([[3, 1], [2, 5]])
    3
    """
    if callable(problem):
        raise TypeError('kernel needs its brackets, as in @gridpath.kernel("maze")')
    if dtype is not None and np.dtype(dtype) not in _abi.CELL_TYPES:
        raise ValueError(f"dtype must be uint8, int32, float32 or float64, not {dtype!r}")
    if max_side is not None and operator.index(max_side) < 1:
        raise ValueError(f"max_side must be at least 1, not {max_side}")
    is_named = not (problem is None or isinstance(problem, Rules))
    number = _abi.number_of(problem, _abi.PROBLEMS, "problem") if is_named else _abi.CUSTOM
    taken: Iterable[str] = {takes} if isinstance(takes, str) else set(takes)
    module = sys._getframe(1).f_globals.get("__name__", "")

    def register(function: Function) -> Function:
        entries.append(
            Entry(
                module=module,
                name=getattr(function, "__name__", "kernel"),
                function=function,
                problem=number,
                rules=problem if isinstance(problem, Rules) else None,
                goal=_abi.number_of(goal, _abi.GOALS, "goal"),
                dtype=None if dtype is None else np.dtype(dtype),
                values=None if values is None else _checked_values(values),
                max_side=max_side or 0,
                gives=_abi.number_of(gives, GIVES, "value of gives"),
                takes=sum(_abi.number_of(word, TAKES, "value of takes") for word in taken),
                prepare=prepare,
                finish=finish,
            )
        )
        return function

    return register
