"""Biopython's aligner, as a second opinion on our references and on the paths that they accept."""

from Bio.Align import PairwiseAligner

import gridpath

SCORES = {"match": (0, 50), "mismatch": (0, 50), "gap_open": (0, 50), "gap_extend": (0, 50)}
ENDS = {"free_start": (0, 1), "free_end": (0, 1)}


def aligner_for(mode, match, mismatch, gap_open, gap_extend):
    return PairwiseAligner(
        mode=mode,
        match_score=match,
        mismatch_score=-mismatch,
        open_gap_score=-gap_open - gap_extend,
        extend_gap_score=-gap_extend,
    )


def first_of(alignments):
    """Uses align().score, since score() can differ from it at a gap_open of 0."""
    best = next(iter(alignments), None)
    return alignments.score, None if best is None else gridpath.corner_path(best.coordinates.T)


@gridpath.kernel("needleman-wunsch", params=SCORES | ENDS, gives="both", min_side=1, max_side=100)
def whole(x, y, free_start, free_end, **scores):
    aligner = aligner_for("global", **scores)
    if free_start:
        aligner.left_insertion_score = 0
    if free_end:
        aligner.right_insertion_score = 0
    return first_of(aligner.align(x, y))


@gridpath.kernel("smith-waterman", params=SCORES, gives="both", min_side=1, max_side=100)
def local(x, y, **scores):
    return first_of(aligner_for("local", **scores).align(x, y))
