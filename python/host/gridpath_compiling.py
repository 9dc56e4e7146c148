"""Tells when numba's compiler runs, so that its time is never taken for a kernel's."""

import importlib
import sys
from collections.abc import Callable

_report: Callable[[bool], object] | None = None
_depth = 0


def _change_depth(step: int) -> None:
    global _depth
    _depth += step
    if _report and _depth == max(step, 0):
        _report(step > 0)


def watch_compiler(report: Callable[[bool], object]) -> None:
    """From now on, calls `report` with True as a compilation starts, and with False as it ends."""
    global _report
    if "numba" not in sys.modules:
        return
    if not _report:
        event = importlib.import_module("numba.core.event")
        methods = {"on_start": lambda *_: _change_depth(1), "on_end": lambda *_: _change_depth(-1)}
        event.register("numba:compile", type("Watcher", (event.Listener,), methods)())
    _report = report
