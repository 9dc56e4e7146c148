"""Totals, paths and tables against the oracle."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.typing import NDArray

import gridpath
from gridpath import Rules

Case = tuple[NDArray[Any], "str | Rules", str, "int | None"]

bands = st.none() | st.integers(0, 3)
by_rows = st.lists(
    st.sampled_from([(0, 1), (0, 2), (1, -2), (1, -1), (1, 0), (1, 1), (2, 1), (8, -8)]),
    min_size=1,
    max_size=3,
)
by_columns = by_rows.map(lambda moves: [move[::-1] for move in moves])
own_rules = st.sampled_from([by_rows, by_columns]).flatmap(
    lambda moves: st.builds(
        Rules,
        moves=moves,
        odd_moves=st.none() | moves,
        start=st.sampled_from(["corner", "top", "left"]),
        end=st.sampled_from(["corner", "bottom", "right"]),
        wall=st.sampled_from([None, 0, 1, -1]),
        band=bands,
        ties=st.sampled_from(["named", "listed"]),
    )
)


@st.composite
def cases(draw: st.DrawFn) -> Case:
    problem = draw(st.sampled_from(list(oracle.NAMED)) | own_rules)
    goal = "min" if problem == "dtw" else draw(st.sampled_from(["max", "min"]))
    dtype = np.dtype(draw(st.sampled_from(["uint8", "int32", "float32", "float64"])))
    if dtype.kind == "f":
        wall = st.just(-np.inf if goal == "max" else np.inf)
        cells = st.floats(-1024, 1024, width=8 * dtype.itemsize) | st.just(1.0) | wall
    else:
        cells = st.integers(np.iinfo(dtype).min, np.iinfo(dtype).max) | st.integers(0, 2)
    shapes = array_shapes(min_dims=2, max_dims=2, max_side=5)
    return (
        draw(arrays(dtype, shapes, elements=cells, fill=st.nothing())),
        problem,
        goal,
        draw(bands),
    )


def rules_of(problem: str | Rules, band: int | None) -> Rules:
    rules = problem if isinstance(problem, Rules) else oracle.NAMED[problem]
    return rules if band is None else replace(rules, band=band)


@given(cases())
def test_totals_and_paths_are_the_best(case: Case) -> None:
    grid, problem, goal, band = case
    paths = oracle.whole_paths(grid, rules_of(problem, band))
    if not paths:
        for call in (gridpath.best, gridpath.best_path):
            with pytest.raises(gridpath.NoPath):
                call(grid, problem, goal=goal, band=band)
        return
    right = (max if goal == "max" else min)(paths.values())
    alone = gridpath.best(grid, problem, goal=goal, band=band)
    total, path = gridpath.best_path(grid, problem, goal=goal, band=band)
    assert alone == total == right
    assert type(alone) is type(total) is (float if grid.dtype.kind == "f" else int)
    assert path.dtype == np.int64
    assert paths[tuple(map(tuple, path.tolist()))] == right


@given(cases())
def test_a_table_holds_the_best_total_to_each_cell(case: Case) -> None:
    grid, problem, goal, band = case
    try:
        table = gridpath.table(grid, problem, goal=goal, band=band)
    except gridpath.NoPath:
        assert not oracle.whole_paths(np.ones(grid.shape), rules_of(problem, band))
        return
    totals: dict[tuple[int, int], list[float]] = {}
    for path, total in oracle.walks(grid, rules_of(problem, band)):
        totals.setdefault(path[-1], []).append(total)
    real = grid.dtype.kind == "f"
    unreached = (-np.inf if goal == "max" else np.inf) if real else gridpath.UNREACHABLE
    assert (table.shape, table.dtype) == (grid.shape, grid.dtype if real else np.int64)
    for cell in np.ndindex(grid.shape):
        assert table[cell] == (max if goal == "max" else min)(totals.get(cell, [unreached]))


@pytest.mark.parametrize("problem", oracle.NAMED)
@pytest.mark.parametrize("dtype", ["uint8", "int32", "float32", "float64"])
def test_a_long_path_adds_up_to_its_total(problem: str, dtype: str) -> None:
    grid = (np.random.default_rng(1).random((400, 300)) * 200).astype(dtype)[3:, 5:-7]
    total, path = gridpath.best_path(grid, problem, goal="min")
    along = grid[path[:, 0], path[:, 1]]
    assert total == along.cumsum()[-1] == gridpath.best(grid.copy(), problem, goal="min")


def test_the_goal_left_out_is_the_problems_own() -> None:
    grid = [[1, 5], [3, 1]]
    assert gridpath.best(grid, "dtw") == gridpath.table(grid, "dtw")[-1, -1] == 2
    assert gridpath.best(grid, "maze") == gridpath.best(grid, oracle.NAMED["dtw"]) == 7


def test_listed_ties_follow_the_moves() -> None:
    def path(problem: str | Rules) -> list[list[int]]:
        return gridpath.best_path(np.zeros((2, 2)), problem, "min")[1].tolist()

    moves = [(1, 0), (1, 1), (0, 1)]
    assert path("dtw") == [[0, 0], [1, 1]]
    assert path(Rules(moves)) == path("maze") == [[0, 0], [1, 0], [1, 1]]
    assert path(Rules(moves, ties="listed")) == [[0, 0], [0, 1], [1, 1]]


@pytest.mark.parametrize("band", [np.int8(1), 2**32, 2**70])
def test_a_band_may_be_any_integer(band: int) -> None:
    grid = [[1, 5], [3, 1]]
    assert gridpath.best(grid, "maze", band=band) == 7
    assert gridpath.best(grid, replace(oracle.NAMED["maze"], band=band)) == 7
