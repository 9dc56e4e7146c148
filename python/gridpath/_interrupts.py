"""Lets Ctrl-C end a long call of the library.

Python runs a signal's handler only while it runs Python code. So a long call asks us, several times
a second, whether it should stop. The handler runs while we answer, and an exception from it is kept
until the call has returned.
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

# A task with fewer terms ends within a moment under any rules, so it need not be watched.
_BRIEF_TERMS = 1 << 24


class _ThreadState(threading.local):
    should_stop: Callable[[], bool] = bool  # which gives False


this_thread = _ThreadState()

# No Python function may stand between the library and `should_stop`. A pending KeyboardInterrupt
# would be raised as that function is entered, before any `try`, and ctypes would discard it.
_stop_check = ctypes.CFUNCTYPE(ctypes.c_bool)(
    partial(operator.methodcaller("should_stop"), this_thread)
)
_abi.set_stop_check(_stop_check)
atexit.register(_abi.set_stop_check, None)  # a daemon thread's call may outlive the interpreter


def _answers(caught: list[BaseException]) -> Iterator[bool]:
    """Yields False until there is an exception. Unlike a function, it resumes inside its `try`."""
    try:
        yield False
        while True:
            yield False
    except BaseException as error:
        caught.append(error)


@contextmanager
def interruptible() -> Iterator[None]:
    """Ends this thread's calls of the library if a signal's handler raises, and raises that."""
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
