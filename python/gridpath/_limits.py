"""How much memory and how many CPUs this process may use.

Containers, Slurm and systemd set their limits through Linux's control groups (cgroups). A limit
may be on the process's own group, or on any group above it.
"""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_PROCESS = Path("/proc/self")


def usable_memory() -> int:
    """In bytes."""
    size = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for group in _groups("memory"):
        size = min([size, *_numbers_in(group, "memory.max", "memory.limit_in_bytes")])
    return size


def usable_cpus() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = count or 1
    for group in _groups("cpu"):
        numbers = _numbers_in(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
        if len(numbers) == 2:
            quota, period = numbers
            count = min(count, math.ceil(quota / period))
    return count


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and of those above it, in both versions of cgroups."""
    # A line is "NUMBER:CONTROLLERS:PATH". Version 2 has one line, which names no controller.
    paths = {}
    for line in _text_of(_PROCESS / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            paths["cgroup" if controllers else "cgroup2"] = Path(path)
    # In a container, a mount may show only the groups below its `root`.
    for line in _text_of(_PROCESS / "mountinfo").splitlines():
        _, _, _, root, mount_point, *_, kind, _, _ = line.split(" ")
        if kind in paths and paths[kind].is_relative_to(root):
            below = paths[kind].relative_to(root)
            yield from (Path(mount_point, each) for each in (below, *below.parents))


def _numbers_in(group: Path, *files: str) -> list[int]:
    """Leaves out "max" and -1, which both mean that there is no limit."""
    words = " ".join(_text_of(group / file) for file in files).split()
    return [int(word) for word in words if word.isdigit()]


def _text_of(file: Path) -> str:
    """Empty if it cannot be read."""
    with suppress(OSError):
        return os.fsdecode(file.read_bytes())
    return ""
