"""A right kernel on a stand-in for JAX, which compiles for every new shape and says so."""

import sys
import time
import types
from pathlib import Path

import gridpath

EVENT = "/jax/core/compile/backend_compile_duration"
on_start, on_end, compiled = [], [], set()
sys.modules["jax"] = types.ModuleType("jax")
sys.modules["jax.monitoring"] = types.SimpleNamespace(
    register_scalar_listener=on_start.append, register_event_duration_secs_listener=on_end.append
)


@gridpath.kernel("seam", dtype="uint8")
def mine(grid):
    if grid.shape not in compiled:
        compiled.add(grid.shape)
        for listener in on_start:
            listener(EVENT)
        time.sleep(0.02)
        with Path("compiled.txt").open("a") as log:
            print(grid.shape, file=log)
        for listener in on_end:
            listener(EVENT)
    return gridpath.best(grid, "seam")
