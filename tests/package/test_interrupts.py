"""Ctrl-C ends a long call, and its work really stops."""

from __future__ import annotations

import contextlib
import itertools
import subprocess
import sys
from typing import Any

import numpy as np
import pytest

import gridpath
from gridpath import _interrupts

# Each call would take many minutes. The signal comes after a fifth of a second of its CPU time.
INTERRUPTED_CALL = """
import signal, threading, numpy as np, gridpath
x = np.random.default_rng(1).random((2**20, 4))
wide = np.random.default_rng(1).random((2**14, 2**9), "float32")
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
try:
    {}
except KeyboardInterrupt:
    for thread in set(threading.enumerate()) - {{threading.current_thread()}}:
        thread.join()
    print(gridpath.dtw(np.zeros(20000), np.ones(20000)))
"""


@pytest.mark.parametrize(
    "call",
    [
        "gridpath.dtw(x[:, 0], x[:, 1])",
        "gridpath.dtw_path(x, x[: 2**19], 'euclidean')",
        "gridpath.best(gridpath.Pair(x, x), 'seam')",
        "gridpath.best(gridpath.Pair(x * 1e20, x), 'maze', 'max')",
        "gridpath.dtw_matrix([x], [x])",
        "gridpath.dtw_matrix([x, x], n_jobs=2)",
        "gridpath.dtw_matrix(wide.reshape(-1, 2**11))",
    ],
)
def test_a_signal_ends_a_long_call(call: str) -> None:
    command = [sys.executable, "-c", INTERRUPTED_CALL.format(call)]
    child = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    assert (child.stdout, child.stderr) == ("20000.0\n", "")


def test_a_path_can_be_stopped_while_its_parts_are_swept_again(monkeypatch: Any) -> None:
    x, questions = np.arange(30000, dtype="float32"), itertools.count()
    monkeypatch.setattr(_interrupts, "_BRIEF_TERMS", 2**60)

    def stop_after(answers: Any) -> None:
        monkeypatch.setattr(_interrupts.this_thread, "should_stop", answers.__next__)

    stop_after(next(questions) < 0 for _ in itertools.count())
    assert gridpath.dtw(x, x) == 0
    in_one_sweep = next(questions)
    assert in_one_sweep > 0
    stop_after(asked >= in_one_sweep for asked in itertools.count())
    with pytest.raises((RuntimeError, MemoryError)):
        gridpath.dtw_path(x, x)


@pytest.mark.parametrize("problem", ["dtw", "seam", gridpath.Rules([(1, 0), (1, 1), (1, 2)])])
def test_a_table_can_be_stopped(problem: Any, monkeypatch: Any) -> None:
    asked = []
    monkeypatch.setattr(_interrupts, "_BRIEF_TERMS", 2**60)
    monkeypatch.setattr(_interrupts.this_thread, "should_stop", lambda: not asked.append(1))
    x = np.ones((1100, 256), "float32")
    with contextlib.suppress(MemoryError):
        gridpath.table(gridpath.Pair(x, x), problem)
    assert asked
