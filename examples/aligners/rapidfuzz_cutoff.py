"""rapidfuzz's edit distance, with its cutoff and its costs. Try:

gridpath check rapidfuzz_cutoff.py
gridpath bench rapidfuzz_cutoff.py:uniform --param cutoff=10,100,1000
"""

import numpy as np
import numpy.typing as npt
from rapidfuzz.distance import Levenshtein

import gridpath

COSTS = {"insertion": (0, 20), "deletion": (0, 20), "substitution": (0, 20)}


@gridpath.kernel("levenshtein", params={"cutoff": (0, 1000)})
def uniform(x: str, y: str, cutoff: int) -> int:
    return int(Levenshtein.distance(x, y, score_cutoff=cutoff))


@gridpath.kernel("levenshtein", params={"cutoff": (0, 10000), **COSTS}, max_side=3000)
def weighted(x: str, y: str, cutoff: int, insertion: int, deletion: int, substitution: int) -> int:
    weights = (insertion, deletion, substitution)
    return int(Levenshtein.distance(x, y, weights=weights, score_cutoff=cutoff))


@gridpath.kernel("levenshtein", gives="path", max_side=3000)
def opcodes(x: str, y: str) -> npt.NDArray[np.int64]:
    ends = [(block.src_end, block.dest_end) for block in Levenshtein.opcodes(x, y)]
    return gridpath.corner_path([(0, 0), *ends])
