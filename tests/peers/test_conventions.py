"""Runs the table in docs/reference/series.md, as it is written, against the peers that it names."""

import re
from pathlib import Path

import dtw
import librosa
import numpy as np
import pandas as pd
import pytest
import tslearn.metrics

import gridpath

PAGE = (Path(__file__).parents[2] / "docs/reference/series.md").read_text("utf-8")
ROWS = re.findall(
    r"^\| `((?:librosa|tslearn|dtw)\..*?)` \| `(.*?)` \| `(.*?)` \| `(.*?)` \|$", PAGE, re.M
)


def number_and_path(call, result):
    if call.startswith("tslearn"):
        return result[1], np.array(result[0])
    if call.startswith("dtw"):
        return result.distance, np.column_stack([result.index1, result.index2])
    table, path = result
    return (table[-1].min() if "subseq" in call else table[-1, -1]), path


def test_every_row_is_found() -> None:
    assert len(ROWS) == len(re.findall(r"^\| `(librosa|tslearn|dtw)\.", PAGE, re.M)) == 6


@pytest.mark.parametrize("row", ROWS, ids=[row[0] for row in ROWS])
@pytest.mark.parametrize("tied", [True, False])
def test_a_row_gives_the_peers_number_and_path(row, tied) -> None:
    call, arguments, number, path = row
    rng = np.random.default_rng(1)
    for _ in range(25):
        lengths = rng.integers(10, 30, 2).tolist()
        if "subseq" in call:
            lengths.sort()
        # Single whole values tie often, and their distances are exact.
        x, y = (rng.integers(0, 3, (n, 1)) * 1.0 if tied else rng.random((n, 3)) for n in lengths)
        if "time_axis=-1" in arguments:
            x, y = x.T, y.T
        names = {"librosa": librosa, "tslearn": tslearn, "dtw": dtw, "gridpath": gridpath}
        names.update(x=x, y=y)
        names.update(n=min(lengths), share=rng.uniform(0.1, 0.4), radius=int(rng.integers(0, 5)))

        their_number, their_path = number_and_path(call, eval(call, names))
        names["total"], names["path"] = eval(f"gridpath.dtw_path({arguments})", names)
        assert eval(number, names) == pytest.approx(their_number, rel=1e-12)
        assert eval(path, names).tolist() == their_path.tolist()


def test_a_pairs_table_is_librosas() -> None:
    x, y = np.random.default_rng(1).random((2, 3, 20))
    table = gridpath.table(gridpath.Pair(x, y, "euclidean", time_axis=-1), "dtw")
    np.testing.assert_allclose(table, librosa.sequence.dtw(x, y)[0], rtol=1e-12)


def test_pandas_objects_are_read_by_position() -> None:
    x, y = [0, 1, 3, 2], [0, 0, 1, 4, 4, 0]
    expected = gridpath.dtw(x, y)
    for dtype in ("float32", "int64", "Int64", "Float64", "object"):
        assert gridpath.dtw(pd.Series(x, [9, 2, 5, 0], dtype), pd.Series(y)) == expected
    frames = [pd.DataFrame({"a": each, "b": np.float32(each)}) for each in (x, y)]
    assert gridpath.dtw(*frames) == 2 * expected
    with pytest.raises(ValueError, match="y has a NaN at frame 1"):
        gridpath.dtw(x, pd.Series([1, None, 2], dtype="Int64"))
