"""Classifies and clusters series by their DTW distances, with scikit-learn.

python3 classify_series.py    needs scikit-learn and tqdm

The series are synthesised here: three shapes, at random places, in series of unlike lengths.
"""

from typing import Any

import numpy as np
import numpy.typing as npt
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import KNeighborsClassifier
from tqdm import tqdm

import gridpath

Series = npt.NDArray[np.float32]
SHAPES = [(1, 1), (0, 2), (2, 0)]  # the first and last height of a plateau, a rise and a fall


def make_series(label: int, rng: np.random.Generator) -> Series:
    values = rng.normal(0, 0.1, rng.integers(100, 140))
    start, width = rng.integers(10, 40), rng.integers(25, 50)
    values[start : start + width] += np.linspace(*SHAPES[label], width)
    return values.astype(np.float32)  # about twice as fast as float64


def distances(xs: list[Series], ys: list[Series], title: str) -> npt.NDArray[Any]:
    with tqdm(total=len(xs) * len(ys), desc=title, unit="pair") as bar:
        return gridpath.dtw_matrix(xs, ys, band=40, n_jobs=-1, progress=bar.update) ** 0.5


def main() -> None:
    rng = np.random.default_rng(1)
    train_labels, test_labels = rng.integers(0, len(SHAPES), (2, 150))
    train = [make_series(label, rng) for label in train_labels]
    test = [make_series(label, rng) for label in test_labels]
    among_train = distances(train, train, "train")

    nearest = KNeighborsClassifier(1, metric="precomputed").fit(among_train, train_labels)
    accuracy = nearest.score(distances(test, train, "test"), test_labels)
    print(f"accuracy of the nearest neighbour: {accuracy:.2f}")

    clustering = AgglomerativeClustering(len(SHAPES), metric="precomputed", linkage="average")
    agreement = adjusted_rand_score(train_labels, clustering.fit_predict(among_train))
    print(f"adjusted Rand index of the clusters: {agreement:.2f}")


if __name__ == "__main__":
    main()
