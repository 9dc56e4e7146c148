"""The limits of a control group count, at whatever level they are set."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import gridpath
from gridpath import _limits, _threads

VERSION_2 = {
    "cgroup": "0::/job/step/task\n",
    "mountinfo": "30 1 0:26 / HERE/fs rw shared:4 - cgroup2 cgroup2 rw\n",
    "fs/job/memory.max": "80000000\n",
    "fs/job/cpu.max": "400000 100000\n",
    "fs/job/step/memory.max": "90000000\n",
    "fs/job/step/cpu.max": "250000 100000\n",
    "fs/job/step/task/memory.max": "max\n",
    "fs/job/step/task/cpu.max": "max 100000\n",
    "fs/other/memory.max": "1\n",
}
# The mounts show only the container's own part of the tree.
VERSION_1_IN_A_CONTAINER = {
    "cgroup": "4:memory:/docker/a/job\n3:cpuset:/other\n2:cpu,cpuacct:/docker/a/job\n0::/\n",
    "mountinfo": "31 1 0:27 /docker/a HERE/memory ro - cgroup cgroup rw,memory\n"
    "32 1 0:28 /docker/a HERE/cpu ro - cgroup cgroup rw,cpu,cpuacct\n",
    "memory/memory.limit_in_bytes": "9223372036854771712\n",
    "memory/job/memory.limit_in_bytes": "80000000\n",
    "cpu/cpu.cfs_quota_us": "150000\n",
    "cpu/cpu.cfs_period_us": "50000\n",
    "cpu/job/cpu.cfs_quota_us": "-1\n",
    "cpu/job/cpu.cfs_period_us": "100000\n",
}


@pytest.fixture
def process(tmp_path: Path, monkeypatch: Any) -> Path:
    """Stands for /proc/self, on a machine with 8 CPUs."""
    monkeypatch.setattr(_limits, "_PROCESS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    return tmp_path


@pytest.mark.parametrize("files", [VERSION_2, VERSION_1_IN_A_CONTAINER])
def test_the_tightest_limit_counts(files: dict[str, str], process: Path) -> None:
    for name, text in files.items():
        (process / name).parent.mkdir(parents=True, exist_ok=True)
        (process / name).write_text(text.replace("HERE", str(process)))
    assert _threads.thread_count(-1) == 3
    assert _limits.usable_memory() == 80000000
    with pytest.raises(MemoryError, match=re.escape("0.1 GB (100000000 bytes)")):
        gridpath.dtw_matrix(np.ones((5000, 1), "float32"))


@pytest.mark.usefixtures("process")
def test_without_control_groups_the_whole_machine_counts() -> None:
    assert _threads.thread_count(-1) == 8
    assert _limits.usable_memory() == os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
