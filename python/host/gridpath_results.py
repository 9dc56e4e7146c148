"""Turns what a kernel returns into a gridpath_answer."""

from __future__ import annotations

import ctypes
import math
import sys
from typing import Any

import numpy as np
from gridpath_arguments import keywords_of

from gridpath import _abi
from gridpath._kernel import GIVES, Entry


def without_tensors(value: Any) -> Any:  # noqa: ANN401
    """Returns the value with each torch, JAX or CuPy tensor in it converted to a numpy array."""
    if isinstance(value, (tuple, list)):
        items = [without_tensors(item) for item in value]
        return value._make(items) if hasattr(value, "_make") else type(value)(items)
    if isinstance(value, dict):
        return {key: without_tensors(item) for key, item in value.items()}
    if hasattr(value, "detach"):  # torch; numpy has no bfloat16
        return (
            (value.float() if str(value.dtype) == "torch.bfloat16" else value)
            .detach()
            .cpu()
            .numpy()
        )
    if hasattr(value, "block_until_ready"):  # JAX
        return np.asarray(value)
    return (
        value.get() if isinstance(value, getattr(sys.modules.get("cupy"), "ndarray", ())) else value
    )


def finished(entry: Entry, result: object, inputs: tuple[object, ...]) -> Any:  # noqa: ANN401
    """Returns the kernel's result, passed through any `finish`, with tensors converted to numpy."""
    answer = without_tensors(result)
    if entry.finish:
        more = {"inputs": inputs} if "inputs" in keywords_of(entry.finish) else {}
        answer = without_tensors(entry.finish(answer, **more))
    if entry.gives == GIVES["both"] and not (
        isinstance(answer, (tuple, list)) and len(answer) == 2
    ):
        raise TypeError(f'gives="both" needs a total and a path, and got {answer!r:.60}')
    return answer


def whole_total(number: float) -> int:
    if isinstance(number, float) and not math.isfinite(number):
        raise ValueError(
            f"the total of whole cells must be a whole number, and is {number}; "
            "if there is no path, raise gridpath.NoPath"
        )
    if number != int(number):
        raise ValueError(
            f"the total of whole cells must be a whole number, and is {number}; "
            'round it, or set dtype="float64"'
        )
    if not -(2**63) <= number < 2**63:
        raise OverflowError(
            f"the total is past 64 bits: it needs {int(number).bit_length() + 1}; "
            "if it is right, narrow values= or max_side="
        )
    return int(number)


def write_total(answer: _abi.Answer, total: object, is_real: bool) -> None:
    number = np.asarray(total).item() if np.size(np.asarray(total, object)) == 1 else None
    if not isinstance(number, (int, float)):
        raise TypeError(f"the total must be a number, and is {total!r:.60}")
    if is_real:
        answer.real_total = number
    else:
        answer.total = whole_total(number)


def write_path(answer: _abi.Answer, path: object) -> None:
    if isinstance(path, (str, bytes)):
        raise TypeError(f"the path is the text {path!r:.60}; gridpath.cigar_path converts a CIGAR")
    pairs = np.asarray([] if path is None else path)
    if pairs.size == 0:
        answer.length = 0
        return
    if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iuf" or (pairs % 1).any():
        raise TypeError(f"a path must be (row, column) pairs of whole numbers, and is {path!r:.60}")
    answer.length = len(pairs)
    if len(pairs) <= answer.capacity:
        positions = np.ascontiguousarray(pairs.astype(np.int64).clip(-1, 2**31), np.uint32)
        ctypes.memmove(answer.path, positions.ctypes.data, positions.nbytes)


def labelling_path(labelling: object, frames: int, may_be_padded: bool) -> object:
    """Converts a CTC labelling, one class per frame, into a path of (frame, class) positions."""
    classes = np.asarray([] if labelling is None else labelling)
    if classes.ndim != 1:
        raise TypeError(f"a labelling has one class for each frame, unlike {labelling!r:.60}")
    classes = classes[:frames] if may_be_padded else classes
    return np.stack([np.arange(len(classes)), classes], axis=1)
