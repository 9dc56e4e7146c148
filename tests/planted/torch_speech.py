"""Right speech kernels in torch, whose results are tensors."""

import numpy as np
import torch

import gridpath


def as_tensors(*arrays):
    return tuple(map(torch.from_numpy, arrays))


def shifted(totals, by):
    return torch.nn.functional.pad(totals, (by, 0), value=-torch.inf)[:, :-by]


@gridpath.kernel(
    "alignment",
    dtype="float32",
    values=(-1000, 1000),
    max_side=200,
    gives="path",
    batch=True,
    prepare=as_tensors,
    finish=lambda masks: [np.argwhere(mask) for mask in masks],
)
def monotonic(scores, rows, cols):
    best = torch.full_like(scores[:, 0], -torch.inf)
    best[:, 0] = scores[:, 0, 0]
    advances = torch.zeros_like(scores, dtype=torch.long)
    for t in range(1, scores.shape[1]):
        advances[:, t] = shifted(best, 1) > best
        best = scores[:, t] + torch.maximum(best, shifted(best, 1))
    masks, items, token = torch.zeros_like(scores), torch.arange(len(scores)), cols.long() - 1
    for t in range(scores.shape[1] - 1, -1, -1):
        masks[items, t, token] = (t < rows).float()
        token = token - advances[items, t, token] * (t < rows)
    return masks.requires_grad_()


@gridpath.kernel("ctc", max_side=200, gives="both", batch=True, prepare=as_tensors)
def forced(scores, labels, frames, lengths):
    items = torch.arange(len(scores))
    classes = torch.zeros(len(scores), 2 * labels.shape[1] + 1, dtype=torch.long)
    classes[:, 1::2] = labels
    skip_cost = torch.where(classes != classes.roll(2, 1), 0, -torch.inf)
    best = torch.full(classes.shape, -torch.inf)
    best[:, 0] = 0
    advances = []
    for t in range(scores.shape[1]):
        before, advance = torch.stack([best, shifted(best, 1), shifted(best, 2) + skip_cost]).max(0)
        is_within = (t < frames)[:, None]
        best = torch.where(is_within, before + scores[:, t].gather(1, classes), best)
        advances.append(advance * is_within)
    last = 2 * lengths.long()
    state = last - (best[items, last - 1] > best[items, last]).long()
    totals, labellings = best[items, state], []
    for advance in reversed(advances):
        labellings.append(classes[items, state])
        state = state - advance[items, state]
    return totals, torch.stack(labellings[::-1], dim=1)
