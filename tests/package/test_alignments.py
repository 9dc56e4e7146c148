"""The helpers that turn what aligners give into paths."""

import pytest

import gridpath


def test_a_cigar_becomes_points():
    path = gridpath.cigar_path("2M1I=DX", start=(1, 3))
    assert path.tolist() == [[1, 3], [2, 4], [3, 5], [4, 5], [5, 6], [5, 7], [6, 8]]
    assert gridpath.cigar_path("").tolist() == [[0, 0]]


@pytest.mark.parametrize("cigar", ["3", "2Q", "-1M"])
def test_a_damaged_cigar_is_refused(cigar):
    with pytest.raises(ValueError, match="CIGAR"):
        gridpath.cigar_path(cigar)


def test_corners_become_points():
    path = gridpath.corner_path([(0, 0), (2, 2), (2, 3), (2, 3), (3, 3)])
    assert path.tolist() == [[0, 0], [1, 1], [2, 2], [2, 3], [3, 3]]
