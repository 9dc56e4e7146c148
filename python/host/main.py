"""The interpreter that `gridpath` starts for a Python kernel file.

Its descriptor 3 leads to the command; harness/running/python_host.c is the other side.
"""

import argparse
import os
import signal
import sys
from pathlib import Path

# numba's OpenMP layer aborts in a forked child.
os.environ.setdefault("NUMBA_THREADING_LAYER", "forksafe")

try:
    import numpy  # noqa: F401
except ImportError:
    sys.exit(f"{sys.executable} has no numpy: install it, or set PYTHON to a Python that has it")

from gridpath_forking import UNFIT_TO_FORK, fork_workers, is_fit_to_fork, warm_up
from gridpath_importing import LoadError, import_entries
from gridpath_serving import CHANNEL, serve


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("file", type=Path)
    parser.add_argument("--serve", help="be the one worker, through this module")
    parser.add_argument("--requests", help="with --serve: read the requests from this file")
    parser.add_argument(
        "--old-root", type=Path, help="the copy of the revision that holds the file"
    )
    parser.add_argument("--todays-root", type=Path, help="the tree that it must not import from")
    arguments = parser.parse_args()
    del sys.argv[1:]

    try:
        entries = import_entries(arguments.file, arguments.old_root, arguments.todays_root)
    except LoadError as error:
        print(error, file=sys.stderr, flush=True)
        if not arguments.serve:
            os.write(CHANNEL, error.kind)
        sys.exit(1)
    if arguments.requests:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is no exception of the kernel's
    if arguments.serve:
        serve(entries, arguments.serve, arguments.requests)
    if not is_fit_to_fork():
        os.write(CHANNEL, UNFIT_TO_FORK)
        os._exit(0)
    for entry in entries:
        warm_up(entry)
    fork_workers(entries)


main()
