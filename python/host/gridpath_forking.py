"""A fork server: JIT-compiles the kernels once, and then forks a worker whenever gridpath asks."""

import contextlib
import gc
import itertools
import math
import os
import signal
import socket
import struct
import threading
import time
import warnings
from typing import NoReturn

from gridpath_arguments import (
    C_ORDER,
    FORTRAN_ORDER,
    REVERSED,
    Problem,
    flat_arrays,
    own_copies,
    prepared,
)
from gridpath_batches import Batch, batch_inputs
from gridpath_channel import CHANNEL, adopt
from gridpath_compiling import watch_compiler
from gridpath_results import finished
from gridpath_serving import serve, value_range

from gridpath._kernel import AS_ANY_ARRAY, Entry

WARM_UP_SECONDS = 10
READY_TO_FORK, UNFIT_TO_FORK = b"!", b"1"

# Python warns about forking while numpy's idle BLAS threads exist, but BLAS handles that safely.
warnings.filterwarnings("ignore", "This process .* is multi-threaded", DeprecationWarning)


def is_fit_to_fork() -> bool:
    """Returns False if other threads are running, since a forked child could deadlock on them."""

    def count_threads() -> int:
        return len(os.listdir("/proc/self/task"))

    if count_threads() == 1:
        return True
    # Try a fork, since fork-aware thread pools such as OpenBLAS's stop their threads before it.
    child = os.fork()
    if child == 0:
        os._exit(0)
    os.waitpid(child, 0)
    # A thread that has been told to end takes a moment to do so.
    for _ in range(20):
        if count_threads() == 1:
            return True
        time.sleep(0.005)
    return False


def call_on_small_grids(entry: Entry) -> None:
    """Triggers JIT compilation. numba compiles separately for a single row or column, or a band."""
    low, high = value_range(entry)
    gaps = [C_ORDER, FORTRAN_ORDER, REVERSED] if entry.form == AS_ANY_ARRAY else [C_ORDER]
    keywords: list[dict[str, int | None]] = (
        [{"band": None}, {"band": 1}] if entry.takes_band else [{}]
    )
    shapes = [(3, 3), (1, 1)] if entry.equal_sides else [(3, 3), (3, 1), (1, 3), (1, 1)]
    value = min(max(1, low), high) if low or high else 1
    params = {
        p.name: (int if p.is_whole else float)(p.least if math.isnan(p.usual) else p.usual)
        for p in entry.params
    }
    for (rows, cols), gap, more in itertools.product(shapes, gaps, keywords):
        side = entry.max_side or max(entry.min_side, 3)
        # Ignore errors here: a worker will hit them again, and report them.
        with contextlib.suppress(Exception):
            arrays = flat_arrays(
                entry,
                min(max(rows, entry.min_side), side),
                min(max(cols, entry.min_side), side),
                value,
            )
            inputs = own_copies(entry, arrays, gap, Problem())
            if entry.batch:
                most = (len(arrays[0]), len(arrays[1]) if entry.max_dims else arrays[0].shape[1])
                padding = (entry.alphabet[0],) * 2 if entry.alphabet else (0, 0)
                inputs = batch_inputs(entry, [inputs] * 2, Batch(None, 2, 0, *most, padding))
            result = entry.function(*prepared(entry, inputs, params), **params, **more)
            finished(entry, result, inputs)


def warm_up(entry: Entry) -> None:
    """Calls the kernel in a forked child, so that a crash or a hang cannot kill the fork server.

    If the child survives and is still safe to fork, it takes over with the compiled kernel, and the
    parent exits. Otherwise the parent continues without the warm-up.
    """
    survived, report = os.pipe()
    child = os.fork()
    if child == 0:
        watch_compiler(lambda started: signal.alarm(0 if started else WARM_UP_SECONDS))
        signal.alarm(WARM_UP_SECONDS)
        # Call from a temporary thread, since OpenMP's pool ends with the thread that started it.
        caller = threading.Thread(target=call_on_small_grids, args=[entry])
        caller.start()
        caller.join()
        signal.alarm(0)
        if not is_fit_to_fork():
            os._exit(0)
        os.write(report, b"!")
    os.close(report)
    has_heir = child != 0 and os.read(survived, 1) != b""
    os.close(survived)
    if child != 0:
        os.waitpid(child, 0)
    if has_heir:
        os._exit(0)


def fork_orphan() -> int:
    """Double-forks, so that gridpath becomes the child's parent. Returns as os.fork does.

    The child leads a new process group.
    """
    ids, announce = os.pipe()
    adopted, release = os.pipe()
    middle = os.fork()
    if middle == 0:
        worker = os.fork()
        if worker != 0:
            os.setpgid(worker, worker)
            os.write(announce, struct.pack("i", worker))
            os._exit(0)
        # Wait until gridpath has adopted this worker, which will ask to die when its parent does.
        os.close(release)
        os.read(adopted, 1)
        worker = 0
    else:
        (worker,) = struct.unpack("i", os.read(ids, 4))
        os.waitpid(middle, 0)
        os.close(release)
    for end in (ids, announce, adopted):
        os.close(end)
    return worker


def fork_workers(entries: list[Entry]) -> NoReturn:
    # gc.freeze() stops the collector touching existing objects, so forks keep sharing their pages.
    gc.collect()
    gc.freeze()
    control = socket.socket(fileno=CHANNEL)
    control.send(READY_TO_FORK)
    while True:
        module, descriptors, _, _ = socket.recv_fds(control, 4096, 2)
        if not module:
            os._exit(0)
        worker = fork_orphan()
        if worker == 0:
            control.detach()
            adopt(descriptors)
            serve(entries, os.fsdecode(module))
        for descriptor in descriptors:
            os.close(descriptor)
        control.send(struct.pack("i", worker))
