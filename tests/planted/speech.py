"""Speech kernels in numba: right ones, and the faults that such code commonly has."""

import numba
import numpy as np

import gridpath


@numba.njit
def monotonic(scores, rows, cols):
    best = np.full((rows, cols + 1), -np.inf, np.float32)
    best[0, 1] = scores[0, 0]
    for t in range(1, rows):
        for k in range(cols):
            best[t, k + 1] = scores[t, k] + max(best[t - 1, k], best[t - 1, k + 1])
    mask, token = np.zeros(scores.shape, np.int8), cols - 1
    for t in range(rows - 1, -1, -1):
        mask[t, token] = 1
        token -= t > 0 and best[t - 1, token] > best[t - 1, token + 1]
    return best[rows - 1, cols], mask


def batched(gives, **more):
    return gridpath.kernel(
        "alignment",
        dtype="float32",
        values=(-1000, 1000),
        max_side=500,
        batch=True,
        gives=gives,
        **more,
    )


def paths_of(masks):
    return [np.argwhere(mask) for mask in masks]


@batched("path", finish=paths_of)
def sound_batch(scores, rows, cols):
    return [monotonic(*item)[1] for item in zip(scores, rows, cols)]


@batched("total")
def reads_padding(scores, rows, cols):
    """Subtracts each row's greatest score, as a softmax does, but takes it over the padding too."""
    peaks = scores.max(axis=2)
    return [
        monotonic(item - peak[:, None], r, c)[0] + item[:r, :c].max(axis=1).sum()
        for item, peak, r, c in zip(scores, peaks, rows, cols)
    ]


@batched("total")
def first_length(scores, rows, cols):
    return [monotonic(item, max(rows[0], c), c)[0] for item, c in zip(scores, cols)]


@batched("total")
def sorted_order(scores, rows, cols):
    return [monotonic(scores[i], rows[i], cols[i])[0] for i in np.argsort(-rows, kind="stable")]


SOUND, SKIPS_EQUAL, ENDS_IN_BLANK, WORST_ON_TIE = range(4)


@numba.njit
def forced(scores, labels, flaw):
    states = 2 * len(labels) + 1
    best, advances = np.full(states, -np.inf, np.float32), np.zeros((len(scores), states), np.int8)
    best[0] = 0
    for t in range(len(scores)):
        for s in range(states - 1, -1, -1):
            may_skip = s % 2 == 1 and s > 1
            may_skip = may_skip and (flaw == SKIPS_EQUAL or labels[s // 2] != labels[s // 2 - 1])
            stay = best[s]
            step = best[s - 1] if s else np.float32(-np.inf)
            skip = best[s - 2] if may_skip else np.float32(-np.inf)
            if flaw == WORST_ON_TIE:
                advance = 2 if skip > step and skip > stay else int(step > stay and step > skip)
            else:
                advance = 2 if skip > max(step, stay) else int(step > stay)
            advances[t, s] = advance
            best[s] = best[s - advance] + scores[t, labels[s // 2] if s % 2 else 0]
    ends_in_blank = best[-1] > (-np.inf if flaw == ENDS_IN_BLANK else best[-2])
    state, labelling = states - 2 + ends_in_blank, np.zeros(len(scores), np.int32)
    total = best[state]
    for t in range(len(scores) - 1, -1, -1):
        labelling[t] = labels[state // 2] if state % 2 else 0
        state -= advances[t, state]
    return total, labelling


@gridpath.kernel("ctc", gives="both", takes=["no_path"], max_side=2000)
def sound_ctc(scores, labels):
    total, labelling = forced(scores, labels, SOUND)
    if total == -np.inf:
        raise gridpath.NoPath
    return total, labelling


@gridpath.kernel("ctc", gives="path", takes=["no_path"], max_side=300, batch=True)
def sound_ctc_batch(scores, labels, frames, lengths):
    found = [forced(s[:t], y[:n], SOUND) for s, y, t, n in zip(scores, labels, frames, lengths)]
    return [None if total == -np.inf else labelling for total, labelling in found]


@gridpath.kernel("ctc", gives="path", max_side=500)
def skips_equal(scores, labels):
    return forced(scores, labels, SKIPS_EQUAL)[1]


@gridpath.kernel("ctc", gives="path", max_side=500)
def ends_in_blank(scores, labels):
    return forced(scores, labels, ENDS_IN_BLANK)[1]


@gridpath.kernel("ctc", gives="path", max_side=500)
def worst_on_tie(scores, labels):
    return forced(scores, labels, WORST_ON_TIE)[1]
