"""Converts other libraries' alignment formats into paths of (i, j) points.

The point (i, j) means that i symbols of x and j symbols of y have been consumed.
"""

from __future__ import annotations

import re

import numpy as np
import numpy.typing as npt

STEPS = {"M": (1, 1), "=": (1, 1), "X": (1, 1), "I": (1, 0), "D": (0, 1)}


def _walk(
    start: npt.ArrayLike, steps: npt.ArrayLike, counts: npt.ArrayLike
) -> npt.NDArray[np.int64]:
    moves = np.repeat(
        np.asarray(steps, np.int64).reshape(-1, 2), np.asarray(counts, np.int64), axis=0
    )
    return np.cumsum(np.vstack([np.asarray(start, np.int64).reshape(1, 2), moves]), axis=0)


def cigar_path(cigar: str | bytes, start: tuple[int, int] = (0, 0)) -> npt.NDArray[np.int64]:
    """Converts a CIGAR to a path. M, = and X advance both sequences, I only x (query), D only y.

    >>> import gridpath
    >>> gridpath.cigar_path("2MI").tolist()
    [[0, 0], [1, 1], [2, 2], [3, 2]]
    """
    text = cigar.decode() if isinstance(cigar, bytes) else cigar
    if not re.fullmatch(r"([0-9]*[M=XID])*", text):
        raise ValueError(
            f"a CIGAR has counts and the letters M, =, X, I and D, unlike {text!r:.60}"
        )
    runs = re.findall(r"([0-9]*)([M=XID])", text)
    return _walk(start, [STEPS[letter] for _, letter in runs], [int(n or 1) for n, _ in runs])


def corner_path(corners: npt.ArrayLike) -> npt.NDArray[np.int64]:
    """Returns the path that joins a list of corners (i, j) by straight or diagonal runs.

    For Biopython, pass `alignment.coordinates.T`. For rapidfuzz's opcodes, pass
    `[(0, 0)] + [(op.src_end, op.dest_end) for op in opcodes]`.

    >>> import gridpath
    >>> gridpath.corner_path([(0, 0), (2, 2), (2, 3)]).tolist()
    [[0, 0], [1, 1], [2, 2], [2, 3]]
    """
    points = np.asarray(corners)
    if (
        points.ndim != 2
        or points.shape[1] != 2
        or len(points) == 0
        or points.dtype.kind not in "iu"
    ):
        raise ValueError(f"corners are (i, j) pairs of whole numbers, unlike {corners!r:.60}")
    spans = np.diff(points.astype(np.int64), axis=0)
    counts = spans.max(axis=1, initial=0)
    crooked = ((spans != 0) & (spans != counts[:, None])).any(axis=1)
    if crooked.any():
        first = int(crooked.argmax())
        raise ValueError(
            f"no straight or diagonal run leads from {points[first].tolist()} "
            f"to {points[first + 1].tolist()}"
        )
    return _walk(points[0], spans > 0, counts)
