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
    """Returns the command's path, from the command.json that python/CMakeLists.txt writes."""
    # An editable install has two package folders, for the source and for the build, so search both.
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
    # Python ignores these signals. Restore them, or the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)

    # The command prints argv[0] in its replay commands, so a shell must be able to run that name.
    name = sys.argv[0] if Path(sys.argv[0]).name == "gridpath" else command
    if shutil.which("gridpath") == name:
        name = "gridpath"
    os.execv(command, [name, *sys.argv[1:]])
