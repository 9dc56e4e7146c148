"""Pads the items of a batch to one shape, and picks one item's answer out of the result."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
from gridpath_arguments import Array

from gridpath import _abi
from gridpath._kernel import CTC, GIVES, Entry


class Batch(ctypes.Structure):
    """Mirrors python_batch in harness/worker/python_module.c."""

    _fields_ = [
        ("items", ctypes.POINTER(_abi.Task)),
        ("count", ctypes.c_size_t),
        ("place", ctypes.c_size_t),
        ("rows", ctypes.c_size_t),
        ("cols", ctypes.c_size_t),
        ("padding", ctypes.c_int32 * 2),
    ]


def stacked(arrays: Sequence[Array], shape: tuple[int, ...], padding: int) -> Array:
    whole = np.full((len(arrays), *shape), padding, arrays[0].dtype)
    for room, array in zip(whole, arrays):
        room[tuple(map(slice, array.shape))] = array
    return whole


def lengths_of(items: Sequence[Any]) -> Array:
    return np.array([len(item) for item in items], np.int32)


def batch_inputs(
    entry: Entry, items: Sequence[tuple[Any, ...]], batch: Batch
) -> tuple[object, ...]:
    """Returns a batched kernel's padded inputs and lengths. `items` holds each item's arguments."""
    xs = [item[0] for item in items]
    if not entry.max_dims:
        grids = stacked(xs, (batch.rows, batch.cols), batch.padding[0])
        return grids, lengths_of(xs), lengths_of([grid.T for grid in xs])
    ys = [item[1] for item in items]
    if entry.strings:
        return xs, ys, lengths_of(xs), lengths_of(ys)
    x_padding, y_padding = batch.padding
    if entry.encoded and entry.alphabet:
        x_padding, y_padding = (entry.alphabet.index(code) for code in batch.padding)
    if entry.problem == CTC:
        y_padding = xs[0].shape[1] - 1  # pad with a real label, so that using it changes the answer
    return (
        stacked(xs, (batch.rows, *xs[0].shape[1:]), x_padding),
        stacked(ys, (batch.cols, *ys[0].shape[1:]), y_padding),
        lengths_of(xs),
        lengths_of(ys),
    )


def item_answer(entry: Entry, result: Any, batch: Batch) -> object:  # noqa: ANN401
    def pick(answers: Any) -> object:  # noqa: ANN401
        is_sized = isinstance(answers, (tuple, list)) or np.ndim(answers) > 0
        if not is_sized or len(answers) != batch.count:
            raise TypeError(
                f"the batch has {batch.count} items, and needs an answer for each, "
                f"but got {answers!r:.60}"
            )
        return answers[batch.place]

    return tuple(map(pick, result)) if entry.gives == GIVES["both"] else pick(result)
