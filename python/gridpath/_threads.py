"""Runs calls of the C library on several threads."""

from __future__ import annotations

import operator
import queue
import threading
from collections.abc import Callable, Iterable
from typing import TypeVar

from ._interrupts import interruptible, this_thread
from ._limits import usable_cpus

Item = TypeVar("Item")
# Wait in short steps, since a signal that is delivered to another thread does not end a wait.
_WAIT_SECONDS = 0.1


def thread_count(n_jobs: int | None) -> int:
    """Reads `n_jobs` as scikit-learn does: None is 1 thread, -1 all CPUs, -2 all but one."""
    if n_jobs is None:
        return 1
    if not hasattr(n_jobs, "__index__") or n_jobs == 0:
        raise ValueError(f"n_jobs must be a number of threads, or -1 for all CPUs, not {n_jobs!r}")
    count = operator.index(n_jobs)
    return count if count > 0 else max(1, usable_cpus() + 1 + count)


def run_on_threads(
    work: Callable[[Item], int],
    items: Iterable[Item],
    threads: int,
    report: Callable[[int], object],
) -> None:
    """Calls `work` for each item, and passes each result to `report` on the calling thread.

    If `threads` is 1, the calling thread does the work. Any exception, including Ctrl-C, is raised
    at once, and no further item is started. Library calls on other threads stop a moment later, so
    `work` must keep their buffers alive.
    """
    if threads == 1:
        with interruptible():
            for item in items:
                report(work(item))
        return

    remaining, lock, stopped = iter(items), threading.Lock(), threading.Event()
    results: queue.SimpleQueue[int | BaseException | None] = queue.SimpleQueue()

    def take() -> Item | None:
        with lock:
            return None if stopped.is_set() else next(remaining, None)

    def serve() -> None:
        this_thread.should_stop = stopped.is_set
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
