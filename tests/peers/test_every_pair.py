"""dtw_matrix with tslearn, scikit-learn and scipy, and on the UCR archive's Trace set."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, squareform
from sklearn.cluster import DBSCAN
from sklearn.neighbors import KNeighborsClassifier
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


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_scikit_learn_and_scipy_take_a_cosine_matrix_as_it_is(dtype) -> None:
    rng = np.random.default_rng(1)
    labels = np.arange(60) % 3
    # Copies of three series at other scales: their cells are all within rounding of 0.
    series = rng.normal(size=(3, 20, 5))[labels] * 10.0 ** rng.integers(-30, 30, (60, 1, 1))
    series = series.astype(dtype)
    among = gridpath.dtw_matrix(series, metric="cosine")
    nearest = KNeighborsClassifier(3, metric="precomputed").fit(among[:30, :30], labels[:30])
    assert nearest.score(gridpath.dtw_matrix(series[30:], series[:30], "cosine"), labels[30:]) == 1
    assert DBSCAN(0.01, metric="precomputed").fit_predict(among).tolist() == labels.tolist()
    assert squareform(squareform(among)).tolist() == among.tolist()


def test_cosine_cells_are_those_of_scipy() -> None:
    frames = np.random.default_rng(1).normal(size=(50, 7))
    ours = gridpath.dtw_matrix(frames[:, None], metric="cosine", time_axis=0)
    np.testing.assert_allclose(ours, cdist(frames, frames, "cosine"), rtol=0, atol=1e-15)


def test_pandas_objects_hold_a_series_in_each_row() -> None:
    rows = [[0, 1, 3], [2, 2, 5]]
    expected = gridpath.dtw_matrix(rows).tolist()
    for form in (pd.DataFrame(rows), pd.DataFrame(rows, dtype="Int64"), pd.Series(rows, [7, 3])):
        assert gridpath.dtw_matrix(form).tolist() == expected
