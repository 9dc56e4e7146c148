"""The examples on series run, and reach the results that they are there to show."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
from distributed import Client

import gridpath

ROOT = Path(__file__).parents[2]


def output_of(script: str, *arguments: object) -> str:
    command = [sys.executable, ROOT / script, *map(str, arguments)]
    return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True, timeout=300)


def figure(label: str, output: str) -> float:
    return float(re.search(f"{label}: ([0-9.]+)", output)[1])


def test_two_recordings_are_aligned(tmp_path: Path) -> None:
    output = output_of("examples/align_recordings.py", tmp_path / "plot.svg")
    assert figure("worst error in a note's start", output) < 60
    assert "true starts of notes" in (tmp_path / "plot.svg").read_text()


def test_series_are_classified_and_clustered() -> None:
    output = output_of("examples/classify_series.py")
    assert figure("accuracy of the nearest neighbour", output) >= 0.98
    assert figure("adjusted Rand index of the clusters", output) >= 0.95
    assert re.search(r"test: 100%.* 22500/22500", output)


def test_a_local_cluster_gives_the_same_matrix() -> None:
    assert "one call: 250000 of 250000" in output_of("examples/dask_matrix.py")


def test_the_cluster_does_not_truncate_the_totals_of_whole_numbers() -> None:
    example = runpy.run_path(str(ROOT / "examples/dask_matrix.py"))
    series = np.random.default_rng(1).integers(0, 256, (7, 30), np.uint8)
    with example["local_cluster"]() as cluster, Client(cluster) as client:
        totals = example["matrix_on"](client, series, side=3)
    assert totals.tolist() == gridpath.dtw_matrix(series, band=example["BAND"]).tolist()
