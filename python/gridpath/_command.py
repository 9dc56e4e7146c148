"""Finds and starts the gridpath command, which is a C program installed with the package."""

from __future__ import annotations

import json
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NoReturn


def command_path() -> str:
    """Reads command.json, which python/CMakeLists.txt writes."""
    # In an editable install the package has two folders: its source, and what was built from that.
    files = (Path(folder, "command.json") for folder in sys.modules[__package__].__path__)
    file = next(filter(Path.exists, files))
    built = json.loads(file.read_text("utf-8"))
    if "why_missing" in built:
        raise RuntimeError(
            f"this installation has the library but not the command: {built['why_missing']}"
        )
    return str((file.parent / built["path"]).resolve())


def main() -> NoReturn:
    """Replaces this process with the command. Python kernels run in this interpreter by default."""
    try:
        command = command_path()
    except RuntimeError as error:
        print(f"gridpath: {error}", file=sys.stderr)
        sys.exit(2)
    os.environ["PYTHON"] = os.environ.get("PYTHON") or sys.executable
    # Python ignores these, and the command and its children would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)

    # The command prints this name in its replay lines, so a shell must be able to run it.
    name = sys.argv[0] if Path(sys.argv[0]).name == "gridpath" else command
    if shutil.which("gridpath") == name:
        name = "gridpath"
    os.execv(command, [name, *sys.argv[1:]])
