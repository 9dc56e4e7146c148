"""Rejects masked values, since `numpy.asarray` would silently drop the mask and use the data."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def unmasked(given: ArrayLike, name: str, axes: int = 3) -> ArrayLike:
    """Returns `given`, or the array that it converts to. Raises ValueError if a value is masked.

    Nested lists are searched `axes` levels deep. No valid argument has more than three axes.
    """
    items: Iterable[Any] = given if isinstance(given, (list, tuple, deque)) else ()
    if hasattr(given, "__array__"):  # this may return a masked array, as a netCDF variable does
        given = np.asanyarray(given)
        if isinstance(given, np.ma.MaskedArray) and given.mask.any():
            place = "".join(f"[{index}]" for index in np.argwhere(given.mask)[0])
            raise ValueError(f"{name}{place} is masked: fill or remove the masked values")
        if given.dtype == object and given.ndim > 0:
            items = np.asarray(given)
    if axes and not all(issubclass(kind, Number) for kind in set(map(type, items))):
        for index, item in enumerate(items):
            unmasked(item, f"{name}[{index}]", axes - 1)
    return given
