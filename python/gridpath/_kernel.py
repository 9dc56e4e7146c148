"""The @gridpath.kernel decorator, which registers a Python function for testing."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import numpy as np
import numpy.typing as npt

from . import _abi
from ._params import Param, ParamSpec, checked_params
from ._rules import Rules

Function = TypeVar("Function", bound=Callable[..., Any])

GIVES = {"total": 1, "path": 2, "both": 3}
# The GRIDPATH_TAKES_ flags. "strides" has no bit, since Entry.form records it.
TAKES = {"walls": 1, "no_path": 2, "band": 8, "strides": 0}
# How a kernel receives its grid. These match kernel_entry's `form` in harness/binding/question.h.
AS_LISTS, AS_JUDGE_LISTS, AS_ARRAY, AS_ANY_ARRAY = range(1, 5)


# Problems that kernels can be tested on but the library does not solve, numbered as in gridpath.h.
SEQUENCE_PROBLEMS = {"levenshtein": 8, "needleman-wunsch": 9, "smith-waterman": 10}
CTC = 11
PROBLEMS = {**_abi.PROBLEMS, **SEQUENCE_PROBLEMS, "ctc": CTC}
USUAL_CLASSES = 64
LAST_CODE_POINT = 0x10FFFF


@dataclass(frozen=True)
class Entry:
    """A registered kernel and the inputs that it accepts. Enums are numbered as in gridpath.h."""

    module: str
    name: str
    function: Callable[..., Any]
    problem: int
    rules: Rules | None
    goal: int
    dtype: np.dtype[Any] | None  # None for lists of ints
    values: tuple[int, int] | None
    min_side: int
    max_side: int
    max_dims: int  # the most values per frame, or 0 for a kernel of a single grid
    metric: int
    equal_sides: bool
    gives: int
    takes: int
    form: int
    prepare: Callable[..., Any] | None
    finish: Callable[..., Any] | None
    strings: type[str] | type[bytes] | None  # the type of its string inputs, or None for arrays
    alphabet: bytes | None
    encoded: bool
    params: tuple[Param, ...]
    score_path: Callable[..., Any] | None
    batch: bool

    @property
    def takes_band(self) -> bool:
        return bool(self.takes & TAKES["band"])


entries: list[Entry] = []


def _checked_values(values: tuple[int, int]) -> tuple[int, int]:
    if len(values) != 2 or not all(v == int(v) and -(2**31) <= v < 2**31 for v in values):
        raise ValueError(f"values must be two whole numbers of 32 bits, even for reals: {values!r}")
    if values[0] > values[1] or values[0] == values[1] == 0:
        raise ValueError(f"values must be (least, most), and more than 0 alone: {values!r}")
    return int(values[0]), int(values[1])


def _checked_form(form: str | None, has_dtype: bool, takes_strides: bool) -> int:
    if form not in (None, "judge"):
        raise ValueError(f'unknown form {form!r}: it is "judge", or is left out')
    if form and (has_dtype or takes_strides):
        other = "dtype" if has_dtype else 'takes=["strides"]'
        raise ValueError(f'form="judge" gives lists, and {other} is for arrays: leave one out')
    if takes_strides and not has_dtype:
        raise ValueError('takes=["strides"] is for arrays, so it needs a dtype, such as "int32"')
    if has_dtype:
        return AS_ANY_ARRAY if takes_strides else AS_ARRAY
    return AS_JUDGE_LISTS if form else AS_LISTS


def _checked_dims(max_dims: int | None, has_metric: bool, has_layout: bool) -> int:
    if max_dims is None and not has_metric:
        return 0
    if has_layout:
        raise ValueError('a series is always a dense array: leave out form and takes=["strides"]')
    dims = 1 if max_dims is None else operator.index(max_dims)
    if not 1 <= dims <= _abi.MAX_DIMS:
        raise ValueError(f"max_dims must be from 1 to {_abi.MAX_DIMS}, not {max_dims}")
    return dims


def _checked_alphabet(alphabet: str | bytes | None, problem: object) -> bytes | None:
    if alphabet is None:
        return b"ACGT" if problem in ("needleman-wunsch", "smith-waterman") else None
    codes = [ord(letter) for letter in alphabet] if isinstance(alphabet, str) else list(alphabet)
    if not codes or len(set(codes)) < len(codes) or not all(0 < code < 256 for code in codes):
        raise ValueError(
            f"an alphabet lists each symbol once, and their codes are 1..255: {alphabet!r}"
        )
    return bytes(codes)


def _sequence_dtype(
    dtype: npt.DTypeLike | None, alphabet: bytes | None, encoded: bool
) -> tuple[npt.DTypeLike, type[str] | type[bytes] | None]:
    """Returns the dtype that stores the symbols, and the kernel's string type (None for arrays)."""
    if encoded and (alphabet is None or dtype is str or dtype is bytes):
        raise ValueError(
            "encoded=True gives arrays of places in the alphabet, so it needs an alphabet, "
            "and a dtype that is not a string's"
        )
    if dtype is bytes:
        return np.uint8, bytes
    if dtype is None and encoded:
        return np.uint8, None
    if dtype is None or dtype is str:
        return np.uint8 if alphabet else np.int32, str
    if np.dtype(dtype).kind not in "iu":
        raise ValueError(f"the dtype of sequences is str, bytes, uint8 or int32, not {dtype!r}")
    return dtype, None


def kernel(
    problem: str | Rules | None = None,
    *,
    goal: Literal["max", "min"] | None = None,
    dtype: npt.DTypeLike | None = None,
    values: tuple[int, int] | None = None,
    min_side: int = 0,
    max_side: int | None = None,
    equal_sides: bool = False,
    metric: Literal["sqeuclidean", "euclidean", "cityblock", "cosine"] | None = None,
    max_dims: int | None = None,
    gives: Literal["total", "path", "both"] = "total",
    takes: Iterable[Literal["walls", "no_path", "band", "strides"]] = (),
    form: Literal["judge"] | None = None,
    prepare: Callable[..., Any] | None = None,
    finish: Callable[..., Any] | None = None,
    alphabet: str | bytes | None = None,
    encoded: bool = False,
    params: Mapping[str, ParamSpec] | None = None,
    score_path: Callable[..., Any] | None = None,
    batch: bool = False,
) -> Callable[[Function], Function]:
    """Lets `gridpath check --load FILE.py`, and the other commands, test a function of a grid.

    The function gets a dense array of `dtype`, or without one lists of ints, and may overwrite it.
    It returns what `gives` says, or NotImplemented to decline. `prepare` turns the grid into its
    argument, and `finish` its result into the answer; neither is timed. It stays callable.

    With takes=["strides"] the array may also be in Fortran order, reversed, or have gaps. With
    form="judge" a triangle's lists are ragged, and packed cells are one-character strings. With
    takes=["band"] the function also gets the keyword `band`: a number, or None for no band.

    `metric` or `max_dims` makes it a kernel of pairs, whose goal is "min" unless it says otherwise.
    It gets two series, of float64 by default: of shape (frames,) if `max_dims` is 1 or left out,
    and else (frames, dims). `prepare` then gets both, and returns the two arguments.

    dtype=str, dtype=bytes, an `alphabet`, or a problem such as "levenshtein" makes it a kernel of
    two sequences, which may be empty unless `min_side` is 1. With encoded=True its arrays hold
    places in the alphabet.

    `params` names numbers that gridpath varies and passes by keyword. Each is one number,
    (least, greatest), or (least, greatest, usual). A reference may have a `score_path`, which gets
    the inputs and then a path, and returns its total or raises ValueError.

    With batch=True the function gets items that are padded to one shape, and then their sizes, and
    returns an answer for each. A kernel of "ctc" gets scores and labels, and its path is a class
    for each frame.

    >>> import gridpath
    >>> @gridpath.kernel("seam", goal="min", dtype="float32", max_side=500)
    ... def mine(grid):
    ...     return gridpath.best(grid, "seam", goal="min")
    >>> mine([[3, 1], [2, 5]])
    3
    """
    if callable(problem):
        raise TypeError('kernel needs its brackets, as in @gridpath.kernel("maze")')
    letters, strings = _checked_alphabet(alphabet, problem), None
    is_of_sequences = (
        (isinstance(problem, str) and problem in SEQUENCE_PROBLEMS)
        or letters is not None
        or encoded
        or dtype is str
        or dtype is bytes
    )
    if is_of_sequences:
        if max_dims not in (None, 1):
            raise ValueError("a sequence has one symbol at each place: leave out max_dims")
        dtype, strings = _sequence_dtype(dtype, letters, encoded)
        max_dims = 1
    if problem == "ctc":
        dtype = np.float32 if dtype is None else dtype
        max_dims = USUAL_CLASSES if max_dims is None else max_dims
        if is_of_sequences or np.dtype(dtype).kind != "f" or max_dims < 2:
            raise ValueError("ctc takes real scores of at least 2 classes, and no alphabet")
    if strings is str and not letters:
        values = values or (0, LAST_CODE_POINT)
        if values[0] < 0 or values[1] > LAST_CODE_POINT:
            raise ValueError(f"the values of a str are code points, from 0 to {LAST_CODE_POINT}")
    if operator.index(min_side) < 0 or min_side > (max_side or min_side):
        raise ValueError(f"min_side must be from 0 to max_side, not {min_side}")
    listed = checked_params(params or {})
    if dtype is not None and np.dtype(dtype) not in _abi.CELL_TYPES:
        raise ValueError(f"dtype must be uint8, int32, float32 or float64, not {dtype!r}")
    if max_side is not None and operator.index(max_side) < 1:
        raise ValueError(f"max_side must be at least 1, not {max_side}")
    is_named = not (problem is None or isinstance(problem, Rules))
    number = _abi.number_of(problem, PROBLEMS, "problem") if is_named else _abi.CUSTOM
    taken: Iterable[str] = {takes} if isinstance(takes, str) else set(takes)
    dims = _checked_dims(max_dims, metric is not None, bool(form) or "strides" in taken)
    if dims and dtype is None:
        dtype = np.float64
    usual_goal = "min" if dims else "max"
    form_number = _checked_form(form, dtype is not None, "strides" in taken)
    if batch and form_number != AS_ARRAY:
        raise ValueError(
            'batch=True gives dense arrays: set a dtype, and leave out form and takes=["strides"]'
        )

    def register(function: Function) -> Function:
        entries.append(
            Entry(
                module=sys._getframe(1).f_globals.get("__name__", ""),
                name=getattr(function, "__name__", "kernel"),
                function=function,
                problem=number,
                rules=problem if isinstance(problem, Rules) else None,
                goal=_abi.number_of(usual_goal if goal is None else goal, _abi.GOALS, "goal"),
                dtype=None if dtype is None else np.dtype(dtype),
                values=None if values is None else _checked_values(values),
                min_side=min_side,
                max_side=max_side or 0,
                max_dims=dims,
                metric=0 if metric is None else _abi.number_of(metric, _abi.METRICS, "metric"),
                equal_sides=bool(equal_sides),
                gives=_abi.number_of(gives, GIVES, "value of gives"),
                takes=sum(_abi.number_of(word, TAKES, "value of takes") for word in taken),
                form=form_number,
                prepare=prepare,
                finish=finish,
                strings=strings,
                alphabet=letters,
                encoded=bool(encoded),
                params=listed,
                score_path=score_path,
                batch=bool(batch),
            )
        )
        return function

    return register
