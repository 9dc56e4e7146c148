"""Detects JIT compilation by numba, JAX and torch, so that it does not count as kernel time."""

from __future__ import annotations

import contextlib
import importlib
import sys
from collections.abc import Callable

# JAX's tracing does not count as compiling, since it runs the kernel's own code, which may hang.
JAX_EVENTS = (
    "/jax/core/compile/jaxpr_to_mlir_module_duration",
    "/jax/core/compile/backend_compile_duration",
)

_report: Callable[[bool], object] | None = None
_watched: set[str] = set()
_depth = 0
_has_compiled = False


def _change_depth(step: int) -> None:
    global _depth, _has_compiled
    _depth += step
    _has_compiled = True
    if _report and _depth == max(step, 0):
        _report(step > 0)


def _watch_numba() -> None:
    event = importlib.import_module("numba.core.event")
    methods = {"on_start": lambda *_: _change_depth(1), "on_end": lambda *_: _change_depth(-1)}
    event.register("numba:compile", type("Watcher", (event.Listener,), methods)())


def _watch_jax() -> None:
    def listener(step: int) -> Callable[..., None]:
        return lambda event, *_, **__: _change_depth(step) if event in JAX_EVENTS else None

    monitoring = importlib.import_module("jax.monitoring")
    monitoring.register_scalar_listener(listener(1))
    monitoring.register_event_duration_secs_listener(listener(-1))


def _watch_torch() -> None:
    callbacks = importlib.import_module("torch._dynamo.callback")
    callbacks.on_compile_start(lambda *_: _change_depth(1))
    callbacks.on_compile_end(lambda *_: _change_depth(-1))


WATCHERS = {"numba": _watch_numba, "jax": _watch_jax, "torch._dynamo": _watch_torch}


def watch_compiler(report: Callable[[bool], object]) -> None:
    """Makes each compilation call `report(True)` as it starts, and `report(False)` as it ends."""
    global _report
    _report = report
    for name in (WATCHERS.keys() & sys.modules.keys()) - _watched:
        _watched.add(name)
        # An older release may lack these hooks. Compiling then just looks like a slow first call.
        with contextlib.suppress(ImportError, AttributeError):
            WATCHERS[name]()


def has_compiled() -> bool:
    """Returns whether a compiler has run since the previous call of this function."""
    global _has_compiled
    answer, _has_compiled = _has_compiled, False
    return answer
