"""Converts the user's grid into an array that the C library can read."""

from __future__ import annotations

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi

_NoBytes: Any = ctypes.c_char * 0


def address_of(array: NDArray[Any]) -> int:
    """Returns `array.ctypes.data`, but about three times as fast for most arrays."""
    try:
        return ctypes.addressof(_NoBytes.from_buffer(array))
    except TypeError:  # the array is read-only or not contiguous
        return array.ctypes.data


def check_shape(grid: NDArray[Any]) -> None:
    if grid.ndim != 2:
        advice = "for a single row, pass [row]" if grid.ndim < 2 else "solve one grid at a time"
        raise ValueError(f"a grid has two dimensions, but this has shape {grid.shape}: {advice}")
    if grid.size == 0:
        raise ValueError(f"the grid has no cells (shape {grid.shape}): it needs at least one")
    if max(grid.shape) > _abi.MAX_SIDE or grid.size > _abi.MAX_CELLS:
        raise ValueError(
            f"a grid of shape {grid.shape} is too large: "
            f"the limits are {_abi.MAX_SIDE} a side and {_abi.MAX_CELLS} cells"
        )


def readable(grid: NDArray[Any]) -> tuple[NDArray[Any], int]:
    """Returns the cells and their row stride, copying only if the library cannot read them."""
    check_shape(grid)
    if grid.dtype in _abi.CELL_TYPES and grid.flags.aligned:
        cols = grid.shape[1]
        stride, remainder = divmod(grid.strides[0], grid.itemsize)
        rows_are_dense = cols == 1 or grid.strides[1] == grid.itemsize
        if rows_are_dense and stride >= cols and not remainder:
            return grid, stride
    return grid.astype(_cell_type_for(grid), order="C"), 0


def _cell_type_for(grid: NDArray[Any]) -> np.dtype[Any]:
    """Returns a cell type of the library that holds every cell exactly, or raises."""
    dtype = grid.dtype.newbyteorder("=") if grid.dtype.kind in "iuf" else grid.dtype
    if dtype in _abi.CELL_TYPES:
        return dtype
    if dtype == np.bool_:
        return np.dtype(np.uint8)
    if dtype == np.float16:
        return np.dtype(np.float32)
    if dtype.kind not in "iu":
        raise TypeError(
            f"cells of type {dtype.name} cannot be solved: "
            "convert the grid to uint8, int32, float32 or float64"
        )
    if not np.can_cast(dtype, np.int32):
        _check_fits_int32(grid, grid.dtype.name)
    return np.dtype(np.int32)


def check_whole_numbers(given: object, cells: NDArray[Any]) -> None:
    """Raises ValueError if numpy turned Python ints into floats because they were too large."""
    if cells.dtype == np.float64 and cells.ndim == 2 and cells.size and cells.max() >= 2**63:
        exact = np.array(given, object)
        if all(isinstance(cell, (int, np.integer)) for cell in exact.flat):
            _check_fits_int32(exact, "whole")


def _check_fits_int32(grid: NDArray[Any], kind: str) -> None:
    for value in (grid.min(), grid.max()):
        if not -(1 << 31) <= int(value) < 1 << 31:
            raise ValueError(
                f"the {kind} cell at {first_place(grid == value)} is {value}, which "
                "does not fit int32: scale the grid down, or convert it to float64"
            )


def first_place(marked: NDArray[np.bool_]) -> str:
    row, col = divmod(int(marked.argmax()), marked.shape[1])
    return f"row {row}, column {col}"
