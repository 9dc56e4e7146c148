"""Sets up the socket to the gridpath command. harness/hosts/python_host.c is the other end."""

import os
import socket
from pathlib import Path

CHANNEL = 3


def adopt(descriptors: list[int]) -> None:
    """Installs the two file descriptors that gridpath sent as CHANNEL and as standard error."""
    channel, errors = descriptors
    os.dup2(errors, 2)
    os.close(errors)
    if channel != CHANNEL:
        os.dup2(channel, CHANNEL)
        os.close(channel)


def fetch_channel(path: Path) -> None:
    folder = os.open(path.parent, os.O_PATH)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as command:
        # Connect through the folder's descriptor, since a socket's path has a short length limit.
        command.connect(f"/proc/self/fd/{folder}/{path.name}")
        _, descriptors, _, _ = socket.recv_fds(command, 64, 2)
    os.close(folder)
    adopt(descriptors)
