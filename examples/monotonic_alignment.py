"""The monotonic alignment search of VITS and Glow-TTS, on a padded batch. Each item has a row for
each frame of speech, and a column for each token. The result is a mask of zeros and ones. Try:

gridpath check monotonic_alignment.py

`usual` has a common fault: it aligns every item to the padded number of frames, and only then
masks the padding out. `mended` is the fix.
"""

from typing import Any

import numpy as np
import numpy.typing as npt

import gridpath

Array = npt.NDArray[Any]


def search(scores: Array, rows: Array, cols: Array) -> Array:
    items, frames, tokens = scores.shape
    best = np.full((items, frames, tokens + 1), -np.inf, scores.dtype)  # column 0 is a border
    best[:, 0, 1] = scores[:, 0, 0]
    for t in range(1, frames):
        best[:, t, 1:] = scores[:, t] + np.maximum(best[:, t - 1, 1:], best[:, t - 1, :-1])
    masks = np.zeros(scores.shape, np.int8)
    for item in range(items):
        token = cols[item] - 1
        for t in range(rows[item] - 1, -1, -1):
            masks[item, t, token] = 1
            token -= t > 0 and best[item, t - 1, token] > best[item, t - 1, token + 1]
    return masks


batched_kernel = gridpath.kernel(
    "alignment",
    dtype="float32",
    values=(-1000, 1000),
    max_side=400,
    gives="path",
    batch=True,
    finish=lambda masks: [np.argwhere(mask) for mask in masks],
)


@batched_kernel
def usual(scores: Array, rows: Array, cols: Array) -> Array:
    masks = search(scores, np.full_like(rows, scores.shape[1]), cols)
    masks[np.arange(scores.shape[1]) >= rows[:, None]] = 0
    return masks


@batched_kernel
def mended(scores: Array, rows: Array, cols: Array) -> Array:
    return search(scores, rows, cols)
