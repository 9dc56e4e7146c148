"""The way to the command. harness/hosts/python_host.c is the other side."""

import os
import socket
from pathlib import Path

CHANNEL = 3


def adopt(descriptors: list[int]) -> None:
    """Makes the two descriptors that the command sent our channel and our standard error."""
    channel, errors = descriptors
    os.dup2(errors, 2)
    os.close(errors)
    if channel != CHANNEL:
        os.dup2(channel, CHANNEL)
        os.close(channel)


def fetch_channel(path: Path) -> None:
    folder = os.open(path.parent, os.O_PATH)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as command:
        command.connect(f"/proc/self/fd/{folder}/{path.name}")  # the whole path may be too long
        _, descriptors, _, _ = socket.recv_fds(command, 64, 2)
    os.close(folder)
    adopt(descriptors)
