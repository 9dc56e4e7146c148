"""A pair gives the answers of the grid of its cells, whatever form its series come in."""

from __future__ import annotations

import pickle
import tracemalloc
from fractions import Fraction
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import gridpath
from gridpath import Pair, Rules

METRICS = ["sqeuclidean", "euclidean", "cityblock", "cosine"]
INSIDE = Rules([(1, 1), (0, 1), (1, 0)], start="top", end="bottom", ties="listed")
X, Y = [0, 1, 3, 2], [0, 0, 1, 4, 4, 0]


def grid_of(x: NDArray[Any], y: NDArray[Any], metric: str) -> NDArray[Any]:
    def total(terms: NDArray[Any]) -> NDArray[Any]:
        return np.cumsum(terms, axis=-1)[..., -1]  # in order, unlike np.sum

    if metric == "cosine":
        x, y = (each / np.sqrt(total(each * each))[:, None] for each in (x, y))
        products = total(x[:, None] * y)
        threshold = np.minimum(np.maximum(total(x * x)[:, None], total(y * y)), 1)
        return np.where(products < threshold, 1 - products, 0)
    if metric == "cityblock":
        return total(abs(x[:, None] - y))
    squares = total((x[:, None] - y) ** 2)
    return np.sqrt(squares) if metric == "euclidean" else squares


def plain(answer: tuple[float, NDArray[Any]]) -> tuple[float, list[list[int]]]:
    return answer[0], answer[1].tolist()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("rows", "cols", "dims"), [(1, 3, 2), (24, 24, 1), (70, 45, 12)])
def test_a_pair_is_its_grid(metric: str, dtype: str, rows: int, cols: int, dims: int) -> None:
    rng = np.random.default_rng(1)
    x, y = (rng.normal(size=(frames, dims)).astype(dtype) for frames in (rows, cols))
    grid, pair = grid_of(x, y, metric), Pair(x, y, metric)
    assert pair.shape == grid.shape
    for band in (None, 0, 5):
        for problem in ("dtw", "maze", "seam", INSIDE):
            expected = plain(gridpath.best_path(grid, problem, "min", band))
            assert plain(gridpath.best_path(pair, problem, band=band)) == expected
            assert gridpath.best(pair, problem, band=band) == expected[0]
            table = gridpath.table(pair, problem, band=band)
            assert table.dtype == dtype
            assert table.tolist() == gridpath.table(grid, problem, "min", band).tolist()
        expected = plain(gridpath.best_path(grid, "dtw", band=band))
        assert plain(gridpath.dtw_path(x, y, metric, band)) == expected
        assert gridpath.dtw(x.T, y.T, metric, band, time_axis=-1) == expected[0]
    assert gridpath.best(pair, "maze", "max") == gridpath.best(grid, "maze")
    expected = plain(gridpath.best_path(grid, INSIDE, "min"))
    assert plain(gridpath.dtw_path(x, y, metric, subsequence=True)) == expected
    assert gridpath.dtw(x, y, metric, subsequence=True) == expected[0]


def test_a_subsequence_is_found_where_it_lies() -> None:
    y = np.random.default_rng(1).normal(size=500)
    total, path = gridpath.dtw_path(np.repeat(y[200:230], 2), y, subsequence=True)
    assert (total, path[0].tolist(), path[-1].tolist()) == (0, [0, 200], [59, 229])


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        np.array,
        lambda values: np.array(values, np.uint8),
        lambda values: np.array(values, np.float16),
        lambda values: np.array(values, ">f4"),
        lambda values: np.array(values, np.longdouble),
        lambda values: np.array(values, float)[:, None],
        lambda values: np.array(values[::-1], float)[::-1],
        lambda values: np.repeat(np.array(values, float), 3)[::3],
        lambda values: np.frombuffer(b"x" + np.array(values, float).tobytes(), offset=1),
        lambda values: np.ma.array(values, mask=False),
        lambda values: [Fraction(value) for value in values],
        lambda values: np.asfortranarray([[value, 7.0] for value in values]),
    ],
)
def test_any_form_of_series_is_read_rightly(form: Any) -> None:
    expected = plain(gridpath.best_path(np.subtract.outer(X, Y) ** 2, "dtw"))
    assert plain(gridpath.dtw_path(form(X), form(Y))) == expected


@pytest.mark.parametrize(
    ("x_type", "y_type", "solved_as"),
    [("f4", "f4", "f4"), ("f4", ">f4", "f4"), ("f4", "f8", "f8"), ("f4", "i1", "f8")]
    + [("f2", "f2", "f8"), ("?", "?", "f8")],
)
def test_only_two_float32_series_are_solved_so(x_type: str, y_type: str, solved_as: str) -> None:
    assert gridpath.table(Pair(np.array(X, x_type), np.array(Y, y_type)), "dtw").dtype == solved_as


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_dense_series_are_not_copied(dtype: str) -> None:
    def peak_bytes(series: NDArray[Any], time_axis: int) -> int:
        tracemalloc.start()
        gridpath.dtw(series, series, band=1, time_axis=time_axis, dtype=dtype)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    x = np.ones((20000, 3), dtype)
    x.flags.writeable = False
    assert max(peak_bytes(x, 0), peak_bytes(x[5:], 0), peak_bytes(x.T, -1)) < x.nbytes / 10
    assert peak_bytes(x[::-1], 0) >= x.nbytes
    assert Pair(x, x, dtype=dtype).y is x


def test_a_pair_can_be_pickled() -> None:
    pair = pickle.loads(pickle.dumps(Pair(X, Y, "cityblock")))
    assert gridpath.best(pair, "dtw") == gridpath.dtw(X, Y, "cityblock") != gridpath.dtw(X, Y)


@pytest.mark.parametrize("call", [Pair, gridpath.dtw, gridpath.dtw_path])
def test_time_axis_is_needed_only_where_time_seems_last(call: Any) -> None:
    wide = np.ones((12, 300))
    with pytest.raises(ValueError, match="time_axis=-1 for 300 frames of 12 values"):
        call(wide, wide)
    call(wide, wide, time_axis=0)
    call(wide, wide, time_axis=-1)
    call(wide, wide[:1])
    call(wide.T, wide.T)
    call(wide[:, :12], wide[:, :12])


def test_long_float32_series_do_not_drift() -> None:
    x, y = np.zeros(10**6, "f4"), np.full(10**6, 0.1, "f4")
    assert gridpath.dtw(x, y, band=0) == pytest.approx(10000, rel=1e-6)
    assert gridpath.dtw_path(x, y, band=0)[0] == pytest.approx(10000, rel=1e-6)
    assert gridpath.dtw(x, y, band=0, dtype="float32") == np.cumsum(y * y)[-1] < 9900


@pytest.mark.parametrize(
    ("rows", "cols", "given", "dtype", "chosen"),
    [
        (2**14, 2**14, "f4", None, "f4"),
        (2**14, 2**14 + 1, "f4", None, "f8"),
        (1, 2**15 - 1, "f4", None, "f4"),
        (1, 2**15, "f4", None, "f8"),
        (3, 3, "f4", "float64", "f8"),
        (3, 3, "f8", "float32", "f4"),
        (3, 3, "i4", np.float32, "f4"),
    ],
)
def test_the_type_of_a_pair(rows: int, cols: int, given: str, dtype: Any, chosen: str) -> None:
    pair = Pair(np.ones(rows, given), np.ones(cols, given), dtype=dtype)
    assert pair.x.dtype == pair.y.dtype == chosen


@pytest.mark.parametrize(
    ("x", "y", "cell"),
    [
        ([1, 1, 1], [1, 1, 1], 0),
        (np.float32([1e-25, 0]), np.float32([1e-25, 0]), 0),
        (np.float32([1e-45, 0]), np.float32([-3e38, 0]), 2),
        ([5e-324, 0], [0, 1e308], 1),
        ([0, 0], [0, 0], 0),
        ([0, 0], [1e-300, 1e-300], 1),
    ],
)
def test_cosine_of_equal_tiny_huge_and_zero_frames(x: Any, y: Any, cell: float) -> None:
    assert gridpath.dtw([x], [y], "cosine", time_axis=0) == cell


def test_a_band_lets_a_pair_be_longer_than_any_grid() -> None:
    x = np.arange(2**20 + 1, dtype=np.float32)
    total, path = gridpath.dtw_path(x, x, band=2)
    assert total == 0
    assert np.array_equal(path, np.column_stack([x, x]))
