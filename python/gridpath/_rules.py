"""Rules: the moves, start, end, wall and band of a user-defined problem."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from . import _abi


@dataclass(frozen=True)
class Rules:
    """A problem of your own, to pass in place of a name.

    `moves` are 1 to 32 pairs of (down, right), each part within ±8. So that no path can go round
    in a circle, all lead forward by rows (down > 0, or down == 0 and right > 0), or all by columns.
    `odd_moves`, if given, replace them on odd rows. `start` is "corner" (top left), "top" or
    "left", and `end` is "corner" (bottom right), "bottom" or "right". No path enters a cell that
    equals `wall`, a whole number.

    With a `band`, the cell (r, c) is open only if
    min(0, cols - rows) - band <= c - r <= max(0, cols - rows) + band. With ties="listed", a tie
    goes to the earliest of `moves`, even if they are a named problem's in another order.

    >>> import gridpath
    >>> triangle = gridpath.Rules(moves=[(1, 0), (1, 1)], end="bottom")
    >>> gridpath.best([[7, 0, 0], [3, 8, 0], [8, 1, 0]], triangle)
    18
    """

    moves: Sequence[Sequence[int]]
    odd_moves: Sequence[Sequence[int]] | None = None
    start: str = "corner"
    end: str = "corner"
    wall: int | None = None
    band: int | None = None
    ties: str = "named"

    def __post_init__(self) -> None:
        # Store tuples, so that the rules are hashable and cannot change after validation.
        object.__setattr__(self, "moves", _checked_moves(self.moves, "moves"))
        if self.odd_moves is not None:
            object.__setattr__(self, "odd_moves", _checked_moves(self.odd_moves, "odd_moves"))
        if self.wall is not None:
            object.__setattr__(self, "wall", _checked_wall(self.wall))
        if self.band is not None:
            object.__setattr__(self, "band", checked_band(self.band))
        error = _abi.rules_error(self.as_c())
        if error:
            raise ValueError(error.decode())

    def as_c(self) -> _abi.CRules:
        """Returns these rules as a new C `gridpath_rules` struct."""
        odd_moves = self.odd_moves or ()
        rules = _abi.CRules(
            move_count=len(self.moves),
            moves=self.moves,
            odd_move_count=len(odd_moves),
            odd_moves=odd_moves,
            start=_abi.number_of(self.start, _abi.STARTS, "start"),
            end=_abi.number_of(self.end, _abi.ENDS, "end"),
            has_wall=self.wall is not None,
            wall=self.wall or 0,
            listed_ties=_abi.number_of(self.ties, _abi.TIES, "ties"),
        )
        rules.set_band(self.band)
        return rules


def checked_band(band: int) -> int:
    """Validates a band radius. Even 1.0 is refused, since other libraries read it as a fraction."""
    try:
        cells = -1 if isinstance(band, (bool, np.bool_)) else operator.index(band)
    except TypeError:
        cells = -1
    if cells < 0:
        raise ValueError(
            f"band must be a whole number from 0, or None for no band, not {band!r}. "
            "It is an int that counts cells on each side of the diagonal"
        )
    return cells


# ctypes silently wraps a number that is too large for its field, so check the ranges here.


def _checked_moves(moves: Iterable[Sequence[int]], key: str) -> tuple[tuple[int, int], ...]:
    try:
        pairs = tuple((operator.index(down), operator.index(right)) for down, right in moves)
    except (TypeError, ValueError):
        raise ValueError(
            f"{key} must be pairs of whole numbers, as in [(1, 0), (0, 1)], not {moves!r}"
        ) from None
    if not 1 <= len(pairs) <= _abi.MAX_MOVES:
        raise ValueError(f"{key} must hold 1 to {_abi.MAX_MOVES} moves, not {len(pairs)}")
    for pair in pairs:
        if any(abs(part) > _abi.MAX_REACH for part in pair):
            raise ValueError(f"{key}: {pair} goes further than {_abi.MAX_REACH} rows or columns")
    return pairs


def _checked_wall(wall: int) -> int:
    if not hasattr(wall, "__index__") or not -(1 << 31) <= operator.index(wall) < 1 << 31:
        raise ValueError(
            f"wall must be a whole number that fits int32, not {wall!r}. "
            "In a real grid, an infinity of the losing sign is a wall already"
        )
    return operator.index(wall)
