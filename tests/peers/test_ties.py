"""Where many paths tie, the dtw problem takes the one that librosa takes."""

import librosa
import numpy as np

import gridpath


def test_paths_on_tied_grids_are_librosas() -> None:
    rng = np.random.default_rng(1)
    unlike_the_maze = 0
    for number in range(200):
        grid = rng.integers(0, 3, rng.integers(1, 70, 2))
        table, backwards = librosa.sequence.dtw(C=grid.astype(np.float64))
        expected = backwards[::-1].tolist()
        for dtype in ("uint8", "int32", "float32", "float64"):
            total, path = gridpath.best_path(grid.astype(dtype), "dtw")
            assert (total, path.tolist()) == (table[-1, -1], expected), (number, dtype)
        unlike_the_maze += gridpath.best_path(grid, "maze", "min")[1].tolist() != expected
    assert unlike_the_maze > 150  # or these grids would not test the order of ties
