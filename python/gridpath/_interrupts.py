"""Lets Ctrl-C interrupt a long call of the C library.

Python runs signal handlers only while it executes Python code. So a long call invokes a callback
several times a second, to ask whether it should stop. The handler runs inside that callback, and
any exception from it is saved and raised after the C call returns.
"""

from __future__ import annotations

import atexit
import ctypes
import itertools
import operator
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from . import _abi

# A task with less work than this (cells times values per frame) is too quick to need interrupting.
_BRIEF_TERMS = 1 << 24


class _ThreadState(threading.local):
    should_stop: Callable[[], bool] = bool  # bool() returns False


this_thread = _ThreadState()

# The callback must not be a Python function. A pending KeyboardInterrupt would be raised on entry
# to the function, before any `try`, and ctypes would discard it.
_stop_check = ctypes.CFUNCTYPE(ctypes.c_bool)(
    partial(operator.methodcaller("should_stop"), this_thread)
)
_abi.set_stop_check(_stop_check)
atexit.register(_abi.set_stop_check, None)  # a daemon thread's call may outlive the interpreter


def _answers(caught: list[BaseException]) -> Iterator[bool]:
    """Yields False until an exception arrives. A generator resumes inside its `try`, so it can
    catch a pending KeyboardInterrupt.
    """
    try:
        yield False
        while True:
            yield False
    except BaseException as error:
        caught.append(error)


@contextmanager
def interruptible() -> Iterator[None]:
    """If a signal handler raises, stops this thread's library call and re-raises the exception."""
    caught: list[BaseException] = []
    answers = itertools.chain(_answers(caught), itertools.repeat(True))
    next(answers)
    outer = this_thread.should_stop
    try:
        this_thread.should_stop = answers.__next__
        yield
    finally:
        this_thread.should_stop = outer
        if caught:
            raise caught[0] from None


def call(
    function: Callable[..., int], task: _abi.Task, rules: _abi.CRules | None, output: object
) -> int:
    """Calls the library's `solve` or `solve_table`, and returns its status."""
    if task.terms < _BRIEF_TERMS:
        return function(task, rules, output)
    with interruptible():
        return function(task, rules, output)
