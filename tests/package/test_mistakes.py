"""Each ordinary mistake raises an exception that names its cause."""

from __future__ import annotations

import pickle
import re
from typing import Any

import numpy as np
import pytest

import gridpath
from gridpath import Rules

HUGE = np.broadcast_to(np.uint8(1), (1 << 20, 1 << 20))
MASKED = np.ma.masked_equal([[1, 2], [3, 4]], 2)


class Variable:
    """Converts to a masked array, as a netCDF variable does."""

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return MASKED


@pytest.mark.parametrize("call", ["best", "best_path", "table"])
@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        (([1, 2], "maze"), ValueError, "shape (2,): for a single row, pass [row]"),
        ((5, "maze"), ValueError, "two dimensions"),
        ((np.ones((2, 2, 3)), "maze"), ValueError, "one grid at a time"),
        (([[]], "maze"), ValueError, "no cells"),
        ((np.ones((0, 3), int), "maze"), ValueError, "no cells"),
        ((HUGE, "maze"), ValueError, "too large"),
        ((np.zeros((1, 2**24 + 1), np.uint8), "maze"), ValueError, "too large"),
        (([[1, 2], [np.nan, 3]], "maze"), ValueError, "a NaN at row 1, column 0"),
        (([[1, np.inf]], "maze"), ValueError, "+inf at row 0, column 1"),
        (([[1, -np.inf]], "maze", "min"), ValueError, "make it +inf, which is a wall"),
        ((np.full((1, 2), 3e38, np.float32), "maze"), ValueError, "overflows float32"),
        (([[1, 2**31]], "maze"), ValueError, "int64 cell at row 0, column 1 is 2147483648"),
        (([[-(2**31) - 1]], "maze"), ValueError, "does not fit int32"),
        ((np.full((1, 1), 2**64 - 1, np.uint64), "maze"), ValueError, "uint64"),
        ((MASKED, "maze"), ValueError, "grid[0][1] is masked"),
        ((list(MASKED), "maze"), ValueError, "grid[0][1] is masked"),
        (([[1.0, np.ma.masked]], "maze"), ValueError, "grid[0][1] is masked"),
        ((Variable(), "maze"), ValueError, "grid[0][1] is masked"),
        (([[1j]], "maze"), TypeError, "complex128"),
        (([["1"]], "maze"), TypeError, "convert the grid"),
        (([[2**70]], "maze"), TypeError, "object"),
        (([[1]], "warp"), ValueError, "unknown problem 'warp': choose one of 'maze'"),
        (([[1]], "dtw", "max"), ValueError, "'dtw' always seeks the least total"),
        (([[1, np.nan], [1, np.nan]], "dtw", None, 0), ValueError, "a NaN at row 1, column 1"),
        (([[1]], [(1, 0)]), ValueError, "unknown problem"),
        (([[1]], "maze", min), ValueError, "choose one of 'max', 'min'"),
        (([[1, 2]], "alignment"), gridpath.NoPath, "1x2 grid has no path"),
    ],
)
def test_a_bad_call(call: str, arguments: tuple[Any], kind: type[Exception], words: str) -> None:
    with pytest.raises(kind, match=re.escape(words)) as caught:
        getattr(gridpath, call)(*arguments)
    assert caught.type is kind


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"moves": []}, "1 to 32 moves"),
        ({"moves": [(1, 0)] * 33}, "not 33"),
        ({"moves": (1, 0)}, "pairs of whole numbers"),
        ({"moves": [(1.5, 0)]}, "pairs of whole numbers"),
        ({"moves": [(257, 0)]}, "(257, 0) goes further than 8"),
        ({"moves": [(0, 0)]}, "stays where it is"),
        ({"moves": [(0, 1), (0, -1)]}, "circle"),
        ({"odd_moves": []}, "odd_moves must hold"),
        ({"start": "bottom"}, "unknown start 'bottom'"),
        ({"end": "top"}, "unknown end 'top'"),
        ({"ties": "first"}, "unknown ties 'first': choose one of 'named', 'listed'"),
        ({"wall": 2**32}, "fits int32"),
        ({"wall": np.inf}, "a wall already"),
    ],
)
def test_bad_rules(keys: dict[str, Any], words: str) -> None:
    with pytest.raises(ValueError, match=re.escape(words)):
        Rules(**{"moves": [(1, 0)], **keys})


def test_rules_are_a_value() -> None:
    moves = [[1, 0]]
    rules = Rules(moves, wall=np.int64(3))
    moves.append([0, -1])
    assert rules == Rules(np.array([(1, 0)]), wall=3) == pickle.loads(pickle.dumps(rules))


def test_no_path_is_a_value_error() -> None:
    with pytest.raises(ValueError, match="no path"):
        gridpath.best([[1, 0, 1]], Rules([(0, 1)], wall=0))


@pytest.mark.parametrize("solve", [gridpath.best, gridpath.best_path])
def test_no_path_tells_overflow_from_walls(solve):
    grid = np.full((2, 2), -3e38, np.float32)
    with pytest.raises(gridpath.NoPath, match="overflows float32"):
        solve(grid, "maze")
    grid[0] = -np.inf
    with pytest.raises(gridpath.NoPath, match="has no path"):
        solve(grid, "maze")


@pytest.mark.parametrize("band", [-1, 0.5, 1.0, np.inf, "1", True, [1], np.array([1, 2])])
def test_a_bad_band(band: Any) -> None:
    assert gridpath.best([[1]], "dtw", band=1) == 1  # what is cached for 1 must not serve 1.0
    words = f"band must be a whole number from 0.* not {re.escape(repr(band))}"
    with pytest.raises(ValueError, match=words):
        gridpath.best([[1]], "dtw", band=band)
    with pytest.raises(ValueError, match=words):
        Rules([(1, 0)], band=band)


def test_no_path_names_the_band() -> None:
    with pytest.raises(gridpath.NoPath, match="has no path .* within a band of 0"):
        gridpath.best(np.ones((3, 3)), "lattice", band=0)


@pytest.mark.parametrize("cells", [[2**63, -1], [-5, 2**64 - 1]])
def test_a_list_of_huge_whole_numbers_is_not_taken_for_reals(cells):
    with pytest.raises(ValueError, match="does not fit int32"):
        gridpath.best([cells], "maze")
    assert gridpath.best([[2**63, 0.5]], "maze") == 2.0**63
