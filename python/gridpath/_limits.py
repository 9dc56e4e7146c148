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
    """Returns the physical memory in bytes, or the cgroup's limit if that is lower."""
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
    """Yields the folders of this process's cgroup and its ancestors, for cgroups v1 and v2."""
    # A line is "NUMBER:CONTROLLERS:PATH". Version 2 has one line, which names no controller.
    paths = {}
    for line in _text_of(_PROCESS / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            paths["cgroup" if controllers else "cgroup2"] = Path(path)
    # In a container, a mount may expose only the cgroups below its `root`.
    for line in _text_of(_PROCESS / "mountinfo").splitlines():
        _, _, _, root, mount_point, *_, kind, _, _ = line.split(" ")
        if kind in paths and paths[kind].is_relative_to(root):
            below = paths[kind].relative_to(root)
            yield from (Path(mount_point, each) for each in (below, *below.parents))


def _numbers_in(group: Path, *files: str) -> list[int]:
    """Returns the numbers in these files, skipping "max" and -1, which both mean no limit."""
    words = " ".join(_text_of(group / file) for file in files).split()
    return [int(word) for word in words if word.isdigit()]


def _text_of(file: Path) -> str:
    """Returns the file's text, or an empty string if it cannot be read."""
    with suppress(OSError):
        return os.fsdecode(file.read_bytes())
    return ""
