"""Right kernels on small stand-ins for JAX and its kin, and one that truly leaks."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import gridpath

cache, log, compiled = [], [], set()
pool = ThreadPoolExecutor(1)
if os.environ.get("STARTS_POOL"):
    pool.submit(int).result()


@gridpath.kernel("seam", max_side=3)
def fills_slowly(grid):
    if len(cache) < 700:
        cache.append(bytes(2000))
        done = time.process_time() + 0.001
        while time.process_time() < done:
            pass
    return gridpath.best(grid, "seam")


@gridpath.kernel("seam", max_side=3)
def uses_pool(grid):
    return pool.submit(gridpath.best, grid, "seam").result()


@gridpath.kernel("seam", max_side=3)
def compiles(grid):
    shape = len(grid), len(grid[0])
    if shape == (2, 2) and shape not in compiled:
        time.sleep(0.5)
    compiled.add(shape)
    return gridpath.best(grid, "seam")


@gridpath.kernel("seam", max_side=3)
def keeps_all(grid):
    log.append(bytes(20000))
    return gridpath.best(grid, "seam")
