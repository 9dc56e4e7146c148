"""The ctypes declarations for gridpath.h. Loads libgridpath.so from the package's folder."""

from __future__ import annotations

import ctypes
import sys
from ctypes import c_char_p, c_double, c_int, c_int8, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

MAX_SIDE = 1 << 24
MAX_CELLS = 1 << 30
MAX_DIMS = 1 << 16
MAX_PAIR_CELLS = 1 << 40
MAX_MOVES = 32
MAX_REACH = 8
UNREACHABLE = -(1 << 63)

OK, NO_PATH, INVALID, NO_MEMORY, UNSUPPORTED = range(5)
CUSTOM, DTW = 6, 7
GOALS = {"max": 0, "min": 1}
STARTS = {"corner": 0, "top": 1, "left": 2}
ENDS = {"corner": 0, "bottom": 1, "right": 2}
TIES = {"named": 0, "listed": 1}
MAX = GOALS["max"]
CELL_TYPES: dict[np.dtype[Any], int] = {
    np.dtype(np.uint8): 0,
    np.dtype(np.int32): 1,
    np.dtype(np.float32): 2,
    np.dtype(np.float64): 3,
}
PAIR = 4
METRICS = {"sqeuclidean": 0, "euclidean": 1, "cityblock": 2, "cosine": 3}


class Task(ctypes.Structure):
    terms: int  # not in the C struct: the amount of work, as cells times values per frame
    _fields_ = [
        ("problem", c_int),
        ("goal", c_int),
        ("type", c_int),
        ("cells", c_void_p),
        ("rows", c_size_t),
        ("cols", c_size_t),
        ("stride", c_size_t),
    ]


class CPair(ctypes.Structure):
    _fields_ = [
        ("type", c_int),
        ("metric", c_int),
        ("x", c_void_p),
        ("y", c_void_p),
        ("dims", c_size_t),
    ]


# gridpath_series as a numpy record, so that an array of them can be filled without a Python loop.
SERIES_FIELDS = [("values", np.uintp), ("frames", np.uintp)]


class CBatch(ctypes.Structure):
    _fields_ = [
        ("type", c_int),
        ("metric", c_int),
        ("dims", c_size_t),
        ("has_band", c_uint32),
        ("band", c_uint32),
        ("xs", c_void_p),
        ("x_count", c_size_t),
        ("ys", c_void_p),
        ("y_count", c_size_t),
    ]


class Answer(ctypes.Structure):
    _fields_ = [
        ("total", c_int64),
        ("real_total", c_double),
        ("path", c_void_p),  # pairs of uint32: a row and a column
        ("capacity", c_size_t),
        ("length", c_size_t),
    ]


class Move(ctypes.Structure):
    _fields_ = [("down", c_int8), ("right", c_int8)]


class CRules(ctypes.Structure):
    _fields_ = [
        ("move_count", c_uint32),
        ("moves", Move * MAX_MOVES),
        ("odd_move_count", c_uint32),
        ("odd_moves", Move * MAX_MOVES),
        ("start", c_int),
        ("end", c_int),
        ("has_wall", c_int32),
        ("wall", c_int32),
        ("has_band", c_uint32),
        ("band", c_uint32),
        ("listed_ties", c_uint32),
        ("reserved", c_uint32 * 5),
    ]

    def set_band(self, band: int | None) -> None:
        """Sets the band, capped at MAX_SIDE (the whole grid), since ctypes wraps large values."""
        self.has_band, self.band = band is not None, min(band or 0, MAX_SIDE)


# An editable install has two package folders, for the source and for the build, so search both.
_PLACES = [
    Path(folder, "libgridpath.so").absolute() for folder in sys.modules[__package__].__path__
]
_LIBRARY_FILE = next(filter(Path.exists, _PLACES), None)
if not _LIBRARY_FILE:
    raise ImportError(
        f"{_PLACES[0]} is missing, so this is gridpath's source and not a built package. "
        "Run `pip install .` at the top of the checkout, and import it from another folder."
    )
# A CDLL's functions release the GIL while they run.
_library = ctypes.CDLL(str(_LIBRARY_FILE))


def _declare(name: str, result: type | None, *arguments: type) -> ctypes._NamedFuncPointer:
    function = _library[name]
    function.restype = result
    function.argtypes = arguments
    return function


_TASK, _RULES, _ANSWER = ctypes.POINTER(Task), ctypes.POINTER(CRules), ctypes.POINTER(Answer)
solve = _declare("gridpath_solve", c_int, _TASK, _RULES, _ANSWER)
solve_capacity = _declare("gridpath_solve_capacity", c_size_t, _TASK, _RULES)
solve_table = _declare("gridpath_solve_table", c_int, _TASK, _RULES, c_void_p)
dtw_matrix = _declare("gridpath_dtw_matrix", c_int, ctypes.POINTER(CBatch), c_void_p, c_size_t)
rules_error = _declare("gridpath_rules_error", c_char_p, _RULES)
problem_rules = _declare("gridpath_problem_rules", _RULES, c_int)
status_text = _declare("gridpath_status_text", c_char_p, c_int)
set_stop_check = _declare("gridpath_set_stop_check", None, c_void_p)
_problem_name = _declare("gridpath_problem_name", c_char_p, c_int)

_version = ctypes.c_char.in_dll(_library, "gridpath_library_version")
VERSION = ctypes.string_at(ctypes.addressof(_version)).decode()
PROBLEMS: dict[str, int] = {
    _problem_name(number).decode(): number for number in (*range(CUSTOM), DTW)
}


def number_of(name: object, numbers: dict[str, int], what: str) -> int:
    """Returns the C enum value for a name that the user gave, or raises ValueError."""
    if isinstance(name, str) and name in numbers:
        return numbers[name]
    raise ValueError(f"unknown {what} {name!r}: choose one of {', '.join(map(repr, numbers))}")
