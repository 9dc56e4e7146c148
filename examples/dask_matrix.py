"""Computes the DTW matrix of many series in blocks, on a Dask cluster.

python3 dask_matrix.py [SCHEDULER]    needs dask and distributed

Without a scheduler's address it starts two workers on this machine. Every worker needs gridpath.
"""

import sys
from contextlib import ExitStack
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import numpy.typing as npt
from distributed import Client, LocalCluster, as_completed

import gridpath

Array = npt.NDArray[Any]
BAND = 12


def matrix_on(client: Client, series: Array, side: int) -> Array:
    """Computes the matrix in `side` x `side` blocks. On a real cluster, use a few thousand."""
    spans = [slice(start, start + side) for start in range(0, len(series), side)]
    parts = client.scatter([series[span] for span in spans], hash=False)
    places = {}
    for i, j in combinations_with_replacement(range(len(spans)), 2):
        others = None if i == j else parts[j]
        future = client.submit(gridpath.dtw_matrix, parts[i], others, band=BAND)
        places[future] = spans[i], spans[j]

    # Ask for the result's dtype, which can differ from the input's: integer series give float64.
    dtype = gridpath.dtw_matrix(series[:1], band=BAND).dtype
    # For a matrix too large for memory, use numpy.lib.format.open_memmap instead of np.empty.
    totals = np.empty((len(series), len(series)), dtype)
    for future, block in as_completed(list(places), with_results=True):
        rows, cols = places.pop(future)
        totals[rows, cols], totals[cols, rows] = block, block.T
        future.release()
    return totals


def local_cluster() -> LocalCluster:
    return LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def main() -> None:
    walks = np.random.default_rng(1).normal(size=(500, 128)).cumsum(axis=1).astype(np.float32)
    with ExitStack() as stack:
        scheduler = sys.argv[1] if len(sys.argv) > 1 else stack.enter_context(local_cluster())
        totals = matrix_on(stack.enter_context(Client(scheduler)), walks, side=192)
    equal = np.count_nonzero(totals == gridpath.dtw_matrix(walks, band=BAND))
    print(f"entries that equal those of one call: {equal} of {totals.size}")


if __name__ == "__main__":
    main()
