"""The examples on series run, and reach the results that they are there to show."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def output_of(script: str, *arguments: object) -> str:
    command = [sys.executable, ROOT / script, *map(str, arguments)]
    return subprocess.check_output(command, text=True, timeout=300)


def figure(label: str, output: str) -> float:
    return float(re.search(f"{label}: ([0-9.]+)", output)[1])


def test_two_recordings_are_aligned(tmp_path: Path) -> None:
    output = output_of("examples/align_recordings.py", tmp_path / "plot.svg")
    assert figure("worst error in a note's start", output) < 60
    assert "true starts of notes" in (tmp_path / "plot.svg").read_text()
