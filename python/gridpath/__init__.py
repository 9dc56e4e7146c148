"""Exact best paths through grids: dynamic time warping, seam carving, alignments and more.

>>> import gridpath
>>> total, path = gridpath.best_path([[1, 9, 9], [9, 1, 9], [9, 1, 9]], "seam", goal="min")
>>> total, path.tolist()
(3, [[0, 0], [1, 1], [2, 1]])
"""

from ._abi import UNREACHABLE
from ._abi import VERSION as __version__
from ._alignments import cigar_path, corner_path
from ._check import Finding, check
from ._failures import NoPath
from ._kernel import kernel
from ._matrix import dtw_matrix
from ._pair import Pair
from ._rules import Rules
from ._solve import best, best_path, table
from ._warping import dtw, dtw_path

__all__ = [
    "UNREACHABLE",
    "Finding",
    "NoPath",
    "Pair",
    "Rules",
    "__version__",
    "best",
    "best_path",
    "check",
    "cigar_path",
    "corner_path",
    "dtw",
    "dtw_matrix",
    "dtw_path",
    "kernel",
    "table",
]
