"""dtw_matrix against tslearn, and on the Trace set of the UCR archive, which tslearn carries."""

import numpy as np
import pandas as pd
import pytest
from tslearn.datasets import CachedDatasets
from tslearn.metrics import cdist_dtw

import gridpath


@pytest.mark.parametrize(("band", "error"), [(0, 0.24), (8, 0.01), (None, 0.00)])
def test_the_nearest_neighbour_on_trace(band, error) -> None:
    train, train_labels, test, test_labels = CachedDatasets().load_dataset("Trace")
    nearest = gridpath.dtw_matrix(test, train, band=band, n_jobs=2).argmin(axis=1)
    assert np.mean(train_labels[nearest] != test_labels) == error


@pytest.mark.parametrize("band", [None, 2])
def test_the_root_is_tslearns_matrix(band) -> None:
    rng = np.random.default_rng(1)
    xs, ys = rng.random((4, 15, 2)), rng.random((6, 20, 2))
    theirs = cdist_dtw(xs, ys, sakoe_chiba_radius=band)
    np.testing.assert_allclose(gridpath.dtw_matrix(xs, ys, band=band) ** 0.5, theirs, rtol=1e-12)


def test_pandas_objects_hold_a_series_in_each_row() -> None:
    rows = [[0, 1, 3], [2, 2, 5]]
    expected = gridpath.dtw_matrix(rows).tolist()
    for form in (pd.DataFrame(rows), pd.DataFrame(rows, dtype="Int64"), pd.Series(rows, [7, 3])):
        assert gridpath.dtw_matrix(form).tolist() == expected
