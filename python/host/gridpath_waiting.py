"""Waits for asynchronous work that a kernel has started.

JAX and GPU libraries return from a call before its result exists. Without waiting, we would time
only the launch.
"""

from __future__ import annotations

import contextlib
import functools
import sys
from collections.abc import Callable
from types import ModuleType

Wait = Callable[[], object]


def wait_for_arrays(value: object) -> None:
    if isinstance(value, tuple):
        for item in value:
            wait_for_arrays(item)
    elif hasattr(value, "block_until_ready"):
        value.block_until_ready()


def _jax_wait(jax: ModuleType) -> Wait:
    # The result may hide its arrays in any kind of object, so wait for every live JAX array.
    live_arrays = jax.live_arrays
    return lambda: wait_for_arrays(tuple(live_arrays()))


def _torch_wait(torch: ModuleType) -> Wait:
    devices = [getattr(torch, name) for name in ("cuda", "xpu") if hasattr(torch, name)]
    return lambda: [each.synchronize() for each in devices if each.is_initialized()]


def _cupy_wait(cupy: ModuleType) -> Wait | None:
    return cupy.cuda.runtime.deviceSynchronize if cupy.cuda.is_available() else None


def _numba_wait(cuda: ModuleType) -> Wait | None:
    return cuda.synchronize if cuda.is_available() else None


RUNTIMES = {"jax": _jax_wait, "torch": _torch_wait, "cupy": _cupy_wait, "numba.cuda": _numba_wait}


@functools.cache
def _wait_of(name: str) -> Wait | None:
    with contextlib.suppress(AttributeError):  # JAX before 0.4 cannot list its arrays
        return RUNTIMES[name](sys.modules[name])
    return None


def runtime_waits() -> list[Wait]:
    """Returns a function for each imported runtime, which blocks until its work is done."""
    return [wait for name in RUNTIMES if name in sys.modules and (wait := _wait_of(name))]
