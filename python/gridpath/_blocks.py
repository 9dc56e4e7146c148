"""Splits a distance matrix into blocks, each computed by one call of the C library."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ._batches import Layout

# Work is measured as the number of cells inside the band, times the values per frame.
MOST_WORK = 1 << 29  # per block; well under a second, so that progress is reported often
LEAST_WORK = 1 << 23  # below this, another thread or call costs more than it saves
PAIR_WORK = 64  # the fixed overhead of one pair of series
# The library sorts a block's columns by length, and gives each column one SIMD lane. So blocks are
# cut at multiples of LANES columns, and keep up to ENOUGH_COLUMNS together if lengths differ.
# Otherwise blocks are about square, since each call has to prepare all its series.
LANES = 16
ENOUGH_COLUMNS = 512


class Block(NamedTuple):
    """The part `[top:bottom, left:right]` of the matrix."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def area(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)


class Plan:
    """Iterates over blocks that cover the matrix, or only its upper triangle if `ys is xs`.

    Blocks are generated lazily, so memory does not grow with their number.
    """

    def __init__(self, xs: Layout, ys: Layout, band: int | None, most_threads: int) -> None:
        self._xs, self._ys, self._band = xs, ys, band
        self._whole = Block(0, len(xs.lengths), 0, len(ys.lengths))
        work = self._work(self._whole)
        self.threads = max(1, min(most_threads, work // LEAST_WORK, self._whole.area))
        self._enough_columns = LANES if ys.lengths.min() == ys.lengths.max() else ENOUGH_COLUMNS

    def __iter__(self) -> Iterator[Block]:
        pending = [(self._whole, self._work(self._whole))]
        while pending:
            # Use smaller blocks as the work runs out, so that the threads finish together.
            work_left = sum(work for _, work in pending)
            share = work_left // (2 * self.threads) if self.threads > 1 else work_left
            block, work = pending.pop()
            if block.area == 1 or work <= min(MOST_WORK, max(LEAST_WORK, share)):
                yield block
            else:
                pending += [(part, self._work(part)) for part in reversed(self._parts(block))]

    def is_diagonal(self, block: Block) -> bool:
        """Returns whether the block compares a set of series with itself."""
        return self._ys is self._xs and block.top == block.left

    def is_mirrored(self, block: Block) -> bool:
        """Returns whether the block's result must also be copied below the diagonal."""
        return self._ys is self._xs and block.top != block.left

    def entries(self, block: Block) -> int:
        """Returns how many entries of the matrix the block fills, including its mirror image."""
        return 2 * block.area if self.is_mirrored(block) else block.area

    def _parts(self, block: Block) -> list[Block]:
        top, bottom, left, right = block
        rows, cols = bottom - top, right - left
        half = cols // 2 if cols <= LANES else max(1, round(cols / 2 / LANES)) * LANES
        cut = left + half
        if self.is_diagonal(block):
            above = Block(top, cut, cut, right)
            return [above, Block(top, cut, left, cut), Block(cut, bottom, cut, right)]
        if rows == 1 or cols > max(self._enough_columns, rows):
            return [block._replace(right=cut), block._replace(left=cut)]
        return [block._replace(bottom=top + rows // 2), block._replace(top=top + rows // 2)]

    def _work(self, block: Block) -> int:
        """Estimates the block's work, erring on the high side."""
        down = self._xs.lengths[block.top : block.bottom]
        across = self._ys.lengths[block.left : block.right]
        rows, cols = int(down.sum()), int(across.sum())
        cells = rows * cols
        if self._band is not None:
            widening = int(max(down.max() - across.min(), across.max() - down.min()))
            lines = min(rows * len(across), cols * len(down))
            cells = min(cells, lines * (2 * self._band + 1 + widening))
        work: int = cells * self._xs.values.shape[1] + PAIR_WORK * len(down) * len(across)
        return work // 2 if self.is_diagonal(block) else work
