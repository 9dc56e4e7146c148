"""Each entry of dtw_matrix has the bits of the single call, however the work is cut and shared."""

from __future__ import annotations

import threading
from typing import Any

import numpy as np
import pytest

import gridpath
from gridpath import _abi, _blocks, _threads


def some_series(count: int, dtype: str = "float64", dims: int = 1) -> list[Any]:
    rng = np.random.default_rng(count)
    return [rng.normal(size=(n, dims)).astype(dtype) for n in rng.integers(3, 20, count)]


def one_by_one(xs: Any, ys: Any, **keys: Any) -> list[list[float]]:
    return [[gridpath.dtw(x, y, **keys) for y in ys] for x in xs]


@pytest.fixture
def small_blocks(monkeypatch: pytest.MonkeyPatch) -> None:
    """Makes a few short series take the way of thousands of long ones."""
    sizes = {"MOST_WORK": 3000, "LEAST_WORK": 1, "LANES": 4, "ENOUGH_COLUMNS": 8}
    for name, size in sizes.items():
        monkeypatch.setattr(_blocks, name, size)


@pytest.mark.parametrize("metric", _abi.METRICS)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("dims", "band"), [(1, None), (1, 0), (3, 2), (3, 2**40)])
def test_entries_have_the_bits_of_dtw(metric: str, dtype: str, dims: int, band: int | None) -> None:
    xs, ys = some_series(3, dtype, dims), some_series(70, dtype, dims)
    totals = gridpath.dtw_matrix(xs, ys, metric, band)
    assert totals.dtype == dtype
    assert totals.tolist() == one_by_one(xs, ys, metric=metric, band=band)
    assert gridpath.dtw_matrix(ys, xs, metric, band).tolist() == totals.T.tolist()
    among = gridpath.dtw_matrix(xs, None, metric, band)
    assert among.tolist() == one_by_one(xs, xs, metric=metric, band=band)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("n_jobs", [1, 3, -1])
@pytest.mark.parametrize("counts", [(1, 70), (70, 1), (70, 3), (9, 37), (37, None)])
def test_blocks_cover_the_matrix_once(n_jobs: int, counts: Any, monkeypatch: Any) -> None:
    xs, ys = (count and some_series(count) for count in counts)
    library_call, computed, reports = _abi.dtw_matrix, [], []

    def counted(batch: _abi.CBatch, *rest: Any) -> int:
        count = batch.x_count
        computed.append(count * batch.y_count if batch.ys else count * (count + 1) // 2)
        return library_call(batch, *rest)

    def progress(entries: int) -> None:
        assert threading.current_thread() is threading.main_thread()
        reports.append(entries)

    monkeypatch.setattr(_abi, "dtw_matrix", counted)
    totals = gridpath.dtw_matrix(xs, ys, band=4, n_jobs=n_jobs, progress=progress)
    assert totals.flags.c_contiguous
    assert totals.tolist() == one_by_one(xs, ys or xs, band=4)
    assert len(reports) > 1
    assert sum(reports) == totals.size
    assert sum(computed) == (totals.size if ys else len(xs) * (len(xs) + 1) // 2)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("frames", [9, 100])  # one pair of the longer is too much for a block
def test_blocks_of_series_of_one_length(frames: int) -> None:
    xs = np.random.default_rng(1).random((23, frames))
    expected = one_by_one(xs, xs)
    assert gridpath.dtw_matrix(xs, n_jobs=2).tolist() == expected
    assert gridpath.dtw_matrix(xs[:11], xs, n_jobs=2).tolist() == expected[:11]


@pytest.mark.usefixtures("small_blocks")
def test_threads_work_at_the_same_time(monkeypatch: Any) -> None:
    library_call, all_three, seen = _abi.dtw_matrix, threading.Barrier(3, timeout=60), set()

    def meet(*arguments: Any) -> int:
        if threading.get_ident() not in seen:
            seen.add(threading.get_ident())
            all_three.wait()
        return library_call(*arguments)

    monkeypatch.setattr(_abi, "dtw_matrix", meet)
    gridpath.dtw_matrix(some_series(30), n_jobs=3)
    assert len(seen) == 3


@pytest.mark.parametrize("shape", [(100, 128), (1, 30000)])
def test_one_job_starts_no_thread(shape: Any, monkeypatch: Any) -> None:
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    totals = gridpath.dtw_matrix(np.zeros(shape), np.ones(shape))
    assert (totals == shape[1]).all()
    assert gridpath.dtw(np.zeros(shape[1]), np.ones(shape[1])) == shape[1]


def test_n_jobs_counts_as_in_scikit_learn(monkeypatch: Any) -> None:
    monkeypatch.setattr(_threads, "usable_cpus", lambda: 8)
    assert [_threads.thread_count(n) for n in (None, 2, -1, -2, -99)] == [1, 2, 8, 7, 1]


def test_any_form_of_many_series_is_read_rightly() -> None:
    cube = np.random.default_rng(1).integers(0, 9, (5, 7, 3))
    for series in (cube, cube[:, :, 0], cube[::-2, 1:].astype(">f4"), np.asfortranarray(cube / 3)):
        expected = one_by_one(series, series)
        for form in (
            series,
            list(series),
            iter(series),
            series.astype(object),
            np.ma.array(series),
        ):
            assert gridpath.dtw_matrix(form).tolist() == expected
        for time_last in (series.swapaxes(1, -1), [each.T for each in series]):
            assert gridpath.dtw_matrix(time_last, time_axis=-1).tolist() == expected


def test_a_matrix_has_one_type() -> None:
    singles, long = some_series(4, "float32"), np.full(2**14 + 1, 0.1, "float32")
    mixed = [*singles, *some_series(2), [1, 2, 3]]
    for xs, ys, given, chosen in (
        (mixed, singles, None, "float64"),
        (mixed, mixed, "float32", "float32"),
        (singles, singles, np.float64, "float64"),
        ([*singles, long], [long[2:]], None, "float32"),
        ([*singles, long], [long[1:]], None, "float64"),
        ([*singles, long], None, None, "float64"),
    ):
        totals = gridpath.dtw_matrix(xs, ys, band=0, dtype=given)
        assert totals.dtype == chosen
        assert totals.tolist() == one_by_one(xs, ys or xs, band=0, dtype=chosen)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_cosine_matrix_is_a_matrix_of_distances(dtype: str) -> None:
    xs = some_series(40, dtype, 3)
    xs += [xs[0] * 3, xs[1] * 2.0**-100, xs[2] * 2.0**100, xs[3] * 0]
    for totals in (gridpath.dtw_matrix(xs, ys, "cosine") for ys in (None, xs[:])):
        assert (totals >= 0).all()
        assert (totals == totals.T).all()
        assert not totals.diagonal().any()
        assert totals[41:43].tolist() == totals[1:3].tolist()


def test_no_series_give_an_empty_matrix() -> None:
    assert gridpath.dtw_matrix([]).shape == (0, 0)
    assert gridpath.dtw_matrix(np.ones((3, 5)), np.ones((0, 5))).shape == (3, 0)


def test_overflow_gives_infinity() -> None:
    totals = gridpath.dtw_matrix(np.float32([[3e38], [1], [2]]))
    assert totals.tolist() == [[0, np.inf, np.inf], [np.inf, 0, 1], [np.inf, 1, 0]]


@pytest.mark.usefixtures("small_blocks")
def test_a_failure_on_a_thread_reaches_the_caller(monkeypatch: Any) -> None:
    monkeypatch.setattr(_abi, "dtw_matrix", lambda *_: _abi.NO_MEMORY)
    with pytest.raises(MemoryError, match="block of pairs"):
        gridpath.dtw_matrix(some_series(30), n_jobs=2)


def test_no_work_begins_after_an_exception() -> None:
    begun, threads, raised = [], set(), threading.Event()

    def work(item: int) -> int:
        begun.append(item)
        threads.add(threading.current_thread())
        assert item == 0 or raised.wait(60)
        return 0

    with pytest.raises(ZeroDivisionError):
        _threads.run_on_threads(work, range(100), 2, lambda result: 1 / result)
    raised.set()
    for thread in list(threads):
        thread.join()
    assert max(begun) <= 2
