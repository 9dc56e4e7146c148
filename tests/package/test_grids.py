"""What may be passed as a grid, and when it is copied."""

from __future__ import annotations

import ctypes
import subprocess
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.typing import NDArray

import gridpath
from gridpath import _abi

TYPES = ["uint8", "int32", "float32", "float64"]
CELLS = np.random.default_rng(1).integers(0, 100, (9, 9))


def check_as_dense(grid: NDArray[Any]) -> None:
    """A lattice's table depends on every cell."""
    dense = np.array(grid.tolist(), np.int32)
    assert gridpath.table(grid, "lattice").tolist() == gridpath.table(dense, "lattice").tolist()


@given(st.sampled_from(TYPES), st.slices(9), st.slices(9), st.booleans())
def test_any_view_is_read_rightly(dtype: str, rows: slice, cols: slice, transposed: bool) -> None:
    grid = CELLS.astype(dtype)[rows, cols]
    if grid.size:
        check_as_dense(grid.T if transposed else grid)


def test_odd_layouts_are_read_rightly() -> None:
    cells = CELLS.astype(np.int32)
    check_as_dense(np.broadcast_to(cells[0], (4, 9)))
    check_as_dense(np.broadcast_arrays(cells[0], cells[:1])[0])
    check_as_dense(np.lib.stride_tricks.sliding_window_view(cells[0], 4))
    check_as_dense(np.frombuffer(b"x" + cells.tobytes(), np.int32, offset=1).reshape(9, 9))
    records = np.zeros(9, [("row", np.int32, 9), ("tag", np.uint8)])
    records["row"] = cells
    check_as_dense(records["row"])


@pytest.mark.parametrize("dtype", TYPES)
def test_dense_rows_are_not_copied(dtype: str) -> None:
    def peak_bytes(grid: NDArray[Any]) -> int:
        tracemalloc.start()
        gridpath.best(grid, "maze")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    whole = np.ones((600, 600), dtype)
    whole.flags.writeable = False
    for view in (whole, whole[1:-1, 7:-9], whole[::2]):
        assert peak_bytes(view) < view.nbytes / 10
    assert peak_bytes(whole[:, ::2]) >= whole.nbytes / 2


@pytest.mark.parametrize(
    ("given_type", "table_type"),
    [(whole, "int64") for whole in ("?", "i1", "i2", "u2", "u4", "i8", "u8", ">i4", ">i8")]
    + [("f2", "float32"), (">f2", "float32"), (">f4", "float32"), (">f8", "float64")],
)
def test_other_types_are_converted(given_type: str, table_type: str) -> None:
    grid = CELLS.astype(given_type)
    check_as_dense(grid)
    assert gridpath.table(grid, "lattice").dtype == table_type


def test_lists_may_hold_the_ends_of_int32() -> None:
    assert gridpath.best([[2**31 - 1] * 3], "maze") == 3 * (2**31 - 1)
    assert gridpath.best(((-(2**31),), (-(2**31),)), "maze") == -(2**32)


def test_calls_release_the_gil_and_may_overlap() -> None:
    for function in (_abi.solve, _abi.solve_table, _abi.dtw_matrix):
        assert not function._flags_ & ctypes._FUNCFLAG_PYTHONAPI
    grids = list(np.random.default_rng(2).random((32, 200, 200)))

    def solve(grid: NDArray[Any]) -> object:
        total, path = gridpath.best_path(grid, "maze")
        return total, path.tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, grids)) == list(map(solve, grids))


def test_the_binding_matches_the_header(tmp_path: Path) -> None:
    facts = {}
    for structure in (_abi.Task, _abi.Answer, _abi.CRules, _abi.CPair, _abi.CBatch):
        name = structure.__name__.removeprefix("C").lower()
        facts[f"sizeof(gridpath_{name})"] = ctypes.sizeof(structure)
        for field, _ in structure._fields_:
            facts[f"offsetof(gridpath_{name}, {field})"] = getattr(structure, field).offset
    series = np.dtype(_abi.SERIES_FIELDS)
    facts["sizeof(gridpath_series)"] = series.itemsize
    facts.update(
        {f"offsetof(gridpath_series, {name})": series.fields[name][1] for name in series.names}
    )
    for name, value in vars(_abi).items():
        if name.isupper() and isinstance(value, int) and name != "UNREACHABLE":
            facts[f"GRIDPATH_{name}"] = value
    facts.update({f"GRIDPATH_{name.upper()}": value for name, value in _abi.METRICS.items()})
    checks = "".join(f'_Static_assert({c} == {value}, "");\n' for c, value in facts.items())
    source = tmp_path / "layout.c"
    source.write_text(f"#include <gridpath.h>\n{checks}")
    include = Path(__file__).parents[2] / "kernels/include"
    subprocess.run(["cc", "-fsyntax-only", "-I", include, source], check=True)
