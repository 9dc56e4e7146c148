"""tslearn's DTW as a kernel. Try: gridpath check --load tslearn_dtw.py, and bench --band 50"""

from __future__ import annotations

from numpy.typing import ArrayLike
from tslearn.metrics import dtw

import gridpath


# tslearn returns the square root of the total, so `finish` squares it.
@gridpath.kernel("dtw", metric="sqeuclidean", max_dims=8, takes=["band"], finish=lambda d: d * d)
def tslearn_dtw(x: ArrayLike, y: ArrayLike, band: int | None) -> float:
    return float(dtw(x, y, sakoe_chiba_radius=band))
