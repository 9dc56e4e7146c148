"""Runs `gridpath check` from a test suite."""

from __future__ import annotations

import functools
import inspect
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from . import _kernel
from ._command import command_path


class Finding(AssertionError):
    """A kernel failed `check`. The message is the report, and `findings` has the saved inputs."""

    __module__ = "gridpath"

    def __init__(self, report: str, findings: Sequence[Path] = ()) -> None:
        super().__init__(report)
        self.findings = list(findings)


class _Place(NamedTuple):
    """Tells a worker process where to find a kernel. An empty `variable` means the whole file."""

    file: Path
    module: str = ""
    variable: str = ""


def _place_of(subject: Any, caller: dict[str, Any]) -> _Place:  # noqa: ANN401
    if isinstance(subject, (str, os.PathLike)):
        return _Place(Path(subject).absolute())
    name = getattr(subject, "__name__", repr(subject))
    modules = [entry.module for entry in _kernel.entries if entry.function is subject]
    if not modules:
        raise RuntimeError(
            f"{name} is neither a path nor a kernel: put @gridpath.kernel(...) on the function, "
            "above any other decorator"
        )
    # Find a module-level variable that holds the function, trying the decorating module first.
    scopes = [caller] if caller.get("__name__") in modules else []
    scopes += [vars(sys.modules[module]) for module in modules if module in sys.modules]
    scopes += [getattr(inspect.unwrap(subject), "__globals__", {}), caller]
    for scope in scopes:
        file = Path(scope.get("__file__") or "")
        variables = [variable for variable, value in scope.items() if value is subject]
        if variables and file.suffix == ".py":
            variable = name if name in variables else variables[0]
            return _Place(file.resolve(), scope["__name__"], variable)
    raise RuntimeError(
        f"{name} must be defined at the top level of a .py file, and not in a function, a class "
        "or a notebook: it is checked in other processes, which import that file"
    )


@functools.cache
def _default_sys_path() -> list[str]:
    script = "import os, sys; sys.stdout.buffer.write(os.fsencode('\\0'.join(['', *sys.path[1:]])))"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env={**os.environ, "PYTHONPATH": ""}
    )
    return os.fsdecode(printed).split("\0")[1:]


def _python_path() -> str:
    """Returns sys.path as a PYTHONPATH, minus trailing defaults, to keep replay commands short."""
    folders = list(dict.fromkeys(os.path.abspath(folder) for folder in sys.path))
    for default in reversed(_default_sys_path()):
        if folders[-1:] == [default]:
            folders.pop()
    return os.pathsep.join(folders)


def _run_check(options: list[str], python: list[str]) -> None:
    __tracebackhide__ = True
    with tempfile.TemporaryDirectory() as folder:
        verdicts = Path(folder, "verdicts.json")
        run = subprocess.run(
            [command_path(), "check", f"--json={verdicts}", *options],
            env={**os.environ, "PYTHON": shlex.join(python), "PYTHONPATH": _python_path()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        report = run.stdout.decode("utf-8", "backslashreplace").rstrip()
        if run.returncode == 1:
            subjects = json.loads(verdicts.read_bytes())["subjects"]
            raise Finding(report, [Path(path) for each in subjects for path in each["findings"]])
    if run.returncode != 0:
        raise RuntimeError(report or f"gridpath check ended with status {run.returncode}")
    print(report)


def check(
    kernel: Callable[..., Any] | str | os.PathLike[str],
    *,
    reference: Callable[..., Any] | str | os.PathLike[str] | None = None,
    seed: int | None = None,
    time: float | None = None,
    tolerance: float | None = None,
    out: str | os.PathLike[str] | None = None,
) -> None:
    """Checks a kernel as `gridpath check` does, and raises Finding if it is wrong.

    `kernel` is a function with @gridpath.kernel at the top level of a file, or the path of any
    kernel file. So is `reference`, which replaces gridpath's own right answers. The other keywords
    are the command's options: `time` is in seconds, and `out` is the folder for failing inputs.

    If the kernel could not be checked, it raises RuntimeError. The kernel runs in other processes
    of this interpreter, which import its file anew with this sys.path.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line, and not this function
    if "gridpath_importing" in sys.modules:
        return  # a worker is importing the calling script, and must not start more workers
    caller = sys._getframe(1).f_globals
    places = {"kernel": _place_of(kernel, caller)}
    if reference is not None:
        places["reference"] = _place_of(reference, caller)

    # gridpath_importing.py reads these -X options. A kernel given as a path needs none.
    python = [sys.executable]
    whole_files = [place.file.resolve() for place in places.values() if not place.variable]
    for role, (file, module, variable) in places.items():
        if variable and file not in whole_files:
            python += ["-X", f"gridpath_{role}={file}:{module}:{variable}"]

    tested, trusted = places["kernel"], places.get("reference")
    options = {
        "load": tested.file,
        "kernel": tested.variable or None,
        "reference": trusted and f"{trusted.file}:{trusted.variable}".removesuffix(":"),
        "seed": seed,
        "time": time,
        "tolerance": tolerance,
        "out": Path("gridpath-findings" if out is None else out).absolute(),
    }
    _run_check([f"--{key}={value}" for key, value in options.items() if value is not None], python)
