"""Each mistake in a series raises an exception that names the argument, and the place in it."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pytest

import gridpath
from gridpath import Pair, Rules, _abi

NAN = float("nan")
LARGE = np.float32([3e38, 3e38])
MASKED = np.ma.masked_equal([[1, 2], [3, 4]], 3)


def ones(*shape: int) -> Any:
    """A series of any size, which takes no memory."""
    return np.broadcast_to(np.float32(1), shape)


def best_of_pair(x: Any, y: Any, band: int | None = None, **keys: Any) -> float:
    return gridpath.best(Pair(x, y, **keys), "maze", band=band)


@pytest.mark.parametrize("call", [gridpath.dtw, gridpath.dtw_path, best_of_pair])
@pytest.mark.parametrize(
    ("x", "y", "keys", "kind", "words"),
    [
        ([], [1], {}, ValueError, "x is empty"),
        (np.ones(1), np.ones(0), {}, ValueError, "y is empty"),
        ([1], np.ones((3, 0)), {}, ValueError, "y is empty (shape (3, 0))"),
        (5, [1], {}, ValueError, "x is one int"),
        ([1], ones(2, 3, 4), {}, ValueError, "y has shape (2, 3, 4), but a series"),
        ([[1, 2], [3]], [1], {}, ValueError, "x[1] has length 1, but x[0] has length 2"),
        (ones(12, 30), ones(12, 40), {}, ValueError, "(12, 30) and y has shape (12, 40)"),
        (ones(5), ones(5, 2), {}, ValueError, "1 and 2 values. If time is the last axis"),
        (ones(5, 2), ones(6, 2), {"time_axis": -1}, ValueError, "(6, 2), so their frames have 5"),
        ([1], [1], {"time_axis": 1}, ValueError, "time_axis must be 0"),
        ([1, NAN, 2], [1], {}, ValueError, "x has a NaN at frame 1: every value must be finite"),
        ([1], [1, 2, NAN, NAN], {}, ValueError, "trim the padding, and keep 2 frames"),
        ([[1, 2]], [[1, 2], [3, -np.inf]], {}, ValueError, "y has -inf at frame 1, dimension 1"),
        ([1, None, 2], [1], {}, ValueError, "x has a NaN at frame 1"),
        (np.ma.masked_equal([1, 2], 2), [1], {}, ValueError, "x[1] is masked"),
        ([MASKED[0], MASKED[1]], [1], {}, ValueError, "x[1][0] is masked"),
        ([1], ([1, 2], [3, np.ma.masked]), {}, ValueError, "y[1][1] is masked"),
        (np.array([1, np.ma.masked], object), [1], {}, ValueError, "x[1] is masked"),
        ([1j], [1], {}, TypeError, "x has values of type complex128"),
        ([1], ["1"], {}, TypeError, "y has values of type str"),
        ([1], [1, {}], {}, TypeError, "y[1] is {}"),
        ([1], [1], {"metric": "l2"}, ValueError, "unknown metric 'l2': choose one of"),
        ([1], [1], {"band": -1}, ValueError, "band must be a whole number"),
        ([1], [1], {"dtype": "int32"}, ValueError, "dtype must be 'float32' or 'float64'"),
        (np.ones(1), np.ones(1), {"dtype": "real"}, ValueError, "dtype must be"),
        ([1], [1, 1e39], {"dtype": "float32"}, ValueError, "within the range of float32"),
        (LARGE, -LARGE, {}, gridpath.NoPath, "2x2 pair overflows float32"),
        (LARGE, ones(2), {"metric": "cityblock", "band": 0}, gridpath.NoPath, "overflows"),
        (ones(2**40), [1], {}, ValueError, f"x has {2**40} frames"),
        ([1], ones(1, 2**16 + 1), {}, ValueError, "y has 65537 values a frame"),
        (ones(2**20), ones(2**20 + 1), {}, ValueError, "pass a band"),
        (ones(2**21), ones(2**21), {"band": 2**19}, ValueError, "narrow the band"),
    ],
)
def test_a_bad_pair(call: Any, x: Any, y: Any, keys: Any, kind: Any, words: str) -> None:
    with pytest.raises(kind, match=re.escape(words)) as caught:
        call(x, y, **keys)
    assert caught.type is kind


@pytest.mark.parametrize("call", [gridpath.dtw, gridpath.dtw_path])
def test_too_many_cells_are_refused_before_any_copy(call: Any) -> None:
    with pytest.raises(ValueError, match="open cells"):
        call(ones(2**24, 2**16), ones(2**24, 2**16))


@pytest.mark.parametrize("call", [gridpath.dtw, gridpath.dtw_path])
def test_a_subsequence_takes_no_band(call: Any) -> None:
    with pytest.raises(ValueError, match="band cannot go with subsequence"):
        call([1], [1], band=0, subsequence=True)


def test_a_table_too_large_is_refused() -> None:
    with pytest.raises(ValueError, match="table of 1000000x1000000 is too large"):
        gridpath.table(Pair(ones(10**6), ones(10**6)), "dtw", band=1)


def test_overflow_is_told_from_other_causes() -> None:
    with pytest.raises(gridpath.NoPath, match="1x2 pair has no path"):
        gridpath.best(Pair(LARGE[:1], -LARGE), "alignment")
    with pytest.raises(gridpath.NoPath, match="has no path"):
        gridpath.best(Pair([0], [2]), Rules([(1, 1)], wall=4))
    with pytest.raises(gridpath.NoPath, match="overflows"):
        gridpath.best(Pair(LARGE, -LARGE), Rules([(1, 1)], wall=0))
    with pytest.raises(ValueError, match="a distance or a total of the 2x2 pair overflows"):
        gridpath.best(Pair(LARGE, -LARGE), "maze", "max")


@pytest.mark.parametrize(
    ("xs", "ys", "keys", "kind", "words"),
    [
        ([[1], []], None, {}, ValueError, "xs[1] is empty"),
        ([[1]], ones(3, 0), {}, ValueError, "ys[0] is empty"),
        (ones(5), None, {}, ValueError, "For a single series, pass [series]"),
        ([1, 2], None, {}, ValueError, "xs[0] is one int"),
        ([[1]], 5, {}, TypeError, "ys must be an array or a list of series"),
        ([[1], [1j]], None, {}, TypeError, "xs[1] has values of type complex128"),
        ([[1]], [[1], [2], [3, NAN, 4]], {}, ValueError, "ys[2] has a NaN at frame 1"),
        (np.array([[1, 2], [3, NAN]]), None, {}, ValueError, "xs[1] has a NaN at frame 1: so has"),
        ([[1], [-np.inf]], None, {}, ValueError, "xs[1] has -inf at frame 0"),
        (MASKED, None, {}, ValueError, "xs[1][0] is masked"),
        ([[1]], [list(MASKED)], {}, ValueError, "ys[0][1][0] is masked"),
        ([[1], [2, 1e39]], None, {"dtype": "float32"}, ValueError, "xs[1] has +inf at frame 1"),
        ([[1]], None, {"dtype": int}, ValueError, "dtype must be"),
        (ones(3, 2, 9), [ones(2, 9)], {}, ValueError, "which axis is time?"),
        (
            [ones(4, 2)],
            [ones(5, 2), ones(4, 3)],
            {},
            ValueError,
            "(4, 2) and ys[1] has shape (4, 3)",
        ),
        ([[1], ones(2**20)], [[1], ones(2**21)], {}, ValueError, "xs[1] and ys[1], of 1048576"),
        (
            ones(10**7, 10**4),
            None,
            {},
            MemoryError,
            "10000000x10000000 matrix of float32 takes 400,000.0 GB",
        ),
        ([[1]], None, {"metric": "l2"}, ValueError, "unknown metric 'l2'"),
        ([[1]], None, {"band": 0.1}, ValueError, "band must be a whole number"),
        ([[1]], None, {"n_jobs": 0}, ValueError, "n_jobs must be"),
        ([[1]], None, {"n_jobs": 1.5}, ValueError, "n_jobs must be"),
        ([[1]], None, {"progress": True}, TypeError, "progress must be a function"),
        ([[1]], None, {"time_axis": 2}, ValueError, "time_axis must be"),
    ],
)
def test_a_bad_matrix_is_refused_before_any_work(
    xs: Any, ys: Any, keys: Any, kind: Any, words: str, monkeypatch: Any
) -> None:
    monkeypatch.setattr(_abi, "dtw_matrix", lambda *_: pytest.fail("work began"))
    with pytest.raises(kind, match=re.escape(words)) as caught:
        gridpath.dtw_matrix(xs, ys, **keys)
    assert caught.type is kind


def test_a_matrix_needs_time_axis_only_if_all_series_seem_to_have_time_last() -> None:
    assert gridpath.dtw_matrix(ones(3, 2, 9), [ones(2, 9), ones(1, 9)]).shape == (3, 2)
    assert gridpath.dtw_matrix(ones(3, 2, 9), time_axis=0).shape == (3, 3)
