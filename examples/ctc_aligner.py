"""Forced alignment with CTC, which gives each frame a class. Class 0 is the blank. Try:

gridpath check ctc_aligner.py

`usual` has a common fault: it may skip the blank between two equal labels, and then they merge
into one. `mended` is the fix.
"""

from typing import Any

import numpy as np
import numpy.typing as npt

import gridpath

Array = npt.NDArray[Any]


def align(scores: Array, labels: Array, may_skip_blank_before: Array) -> Array:
    # The class of each state: blanks and labels alternate.
    classes = np.zeros(2 * len(labels) + 1, np.int32)
    classes[1::2] = labels
    skip_cost = np.full(len(classes), -np.inf, scores.dtype)
    skip_cost[3::2][may_skip_blank_before] = 0
    best = np.full(2 + len(classes), -np.inf, scores.dtype)  # the first two are a border
    best[2] = 0
    advances = np.empty((len(scores), len(classes)), np.int8)
    for t, frame in enumerate(scores):
        ways = np.stack([best[2:], best[1:-1], best[:-2] + skip_cost])
        advances[t] = ways.argmax(axis=0)
        best[2:] = ways.max(axis=0) + frame[classes]
    state = len(classes) - 2 + int(best[-1] > best[-2])
    labelling = np.empty(len(scores), np.int32)
    for t in range(len(scores) - 1, -1, -1):
        labelling[t] = classes[state]
        state -= int(advances[t, state])
    return labelling


@gridpath.kernel("ctc", gives="path", max_side=1000)
def usual(scores: Array, labels: Array) -> Array:
    return align(scores, labels, np.ones(len(labels) - 1, bool))


@gridpath.kernel("ctc", gives="path", max_side=1000)
def mended(scores: Array, labels: Array) -> Array:
    return align(scores, labels, labels[1:] != labels[:-1])
