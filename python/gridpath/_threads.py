"""Runs long calls of the library on threads, so that the caller's thread can be interrupted."""

from __future__ import annotations

import operator
import os
import queue
import threading
from collections.abc import Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
# A signal that reaches another thread does not end a wait, so no wait is longer than this.
_WAIT_SECONDS = 0.1


def thread_count(n_jobs: int | None) -> int:
    """As in scikit-learn: None is 1, -1 is every CPU, -2 is all but one, and so on."""
    if n_jobs is None:
        return 1
    if not hasattr(n_jobs, "__index__") or n_jobs == 0:
        raise ValueError(f"n_jobs must be a number of threads, or -1 for all CPUs, not {n_jobs!r}")
    count = operator.index(n_jobs)
    if count > 0:
        return count
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, (cpus or 1) + 1 + count)


def run_on_threads(
    work: Callable[[Item], int],
    items: Iterable[Item],
    threads: int,
    report: Callable[[int], object],
) -> None:
    """Calls `work` for each item, and on this thread passes each result to `report`.

    Any exception, Ctrl-C included, is raised at once, and no further item is begun. A call into C
    cannot be stopped, so those under way end in the background, and `work` must keep alive what
    they use. The threads are daemons, since the standard pools would make Python's exit wait.
    """
    remaining, lock, stopped = iter(items), threading.Lock(), threading.Event()
    results: queue.SimpleQueue[int | BaseException | None] = queue.SimpleQueue()

    def take() -> Item | None:
        with lock:
            return None if stopped.is_set() else next(remaining, None)

    def serve() -> None:
        try:
            for item in iter(take, None):
                results.put(work(item))
        except BaseException as error:
            results.put(error)
        results.put(None)

    try:
        for _ in range(threads):
            threading.Thread(target=serve, name="gridpath", daemon=True).start()
        while threads:
            try:
                result = results.get(timeout=_WAIT_SECONDS)
            except queue.Empty:
                continue
            if isinstance(result, BaseException):
                raise result
            if result is None:
                threads -= 1
            else:
                report(result)
    finally:
        stopped.set()
