"""The script that `gridpath` runs to import a Python kernel file and serve calls to it."""

import argparse
import os
import signal
import sys
from pathlib import Path

from gridpath_channel import CHANNEL, fetch_channel


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    add = parser.add_argument
    add("file", type=Path)
    add("--socket", type=Path, help="where the command hands over its channel")
    add("--serve", help="be the one worker, through this module")
    add("--requests", help="with --serve and no --socket: read the requests from this file")
    add("--old-root", type=Path, help="the copy of the revision that holds the file")
    add("--todays-root", type=Path, help="the tree that it must not import from")
    arguments = parser.parse_args()
    del sys.argv[1:]
    return arguments


def main() -> None:
    arguments = parse_arguments()
    if arguments.socket:
        fetch_channel(arguments.socket)
    else:
        # Let Ctrl-C end the process, rather than look like an exception from the kernel.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    # Import only after the channel is set up, or a library might take its file descriptor.
    try:
        import numpy  # noqa: F401
    except ImportError:
        sys.exit(
            f"{sys.executable} has no numpy: install it, or set PYTHON to a Python that has it"
        )
    from gridpath_forking import UNFIT_TO_FORK, fork_workers, is_fit_to_fork, warm_up
    from gridpath_importing import LoadError, import_entries
    from gridpath_serving import serve

    try:
        entries = import_entries(arguments.file, arguments.old_root, arguments.todays_root)
    except LoadError as error:
        print(error, file=sys.stderr, flush=True)
        if not arguments.serve:
            os.write(CHANNEL, error.kind)
        sys.exit(1)
    if arguments.serve:
        serve(entries, arguments.serve, arguments.requests)
    if not is_fit_to_fork():
        os.write(CHANNEL, UNFIT_TO_FORK)
        os._exit(0)
    for entry in entries:
        warm_up(entry)
    fork_workers(entries)


main()
