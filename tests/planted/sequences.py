"""Python kernels of sequences and of parameters, right and wrong."""

import numpy as np

import gridpath


def edits(x, y):
    row = list(range(len(y) + 1))
    for symbol in x:
        above, row = row, [row[0] + 1]
        for j, other in enumerate(y):
            row.append(min(above[j] + int(symbol != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def of_edits(**options):
    return gridpath.kernel("levenshtein", max_side=12, **options)


@of_edits()
def text(x, y):
    assert type(x) is type(y) is str
    return edits(x, y)


@of_edits(dtype=bytes, alphabet="xyz")
def raw(x, y):
    assert type(x) is bytes
    assert set(x + y) <= set(b"xyz")
    return edits(x, y)


@of_edits(alphabet="TGCA", encoded=True, min_side=1)
def places(x, y):
    assert max(x.max(), y.max()) < 4
    return edits(x.tolist(), y.tolist())


@of_edits(batch=True)
def listed(xs, ys, x_lengths, y_lengths):
    assert [len(x) for x in xs] == x_lengths.tolist()
    assert [len(y) for y in ys] == y_lengths.tolist()
    return [edits(x, y) for x, y in zip(xs, ys)]


@of_edits()
def utf16(x, y):
    return edits(*(np.frombuffer(each.encode("utf-16-le"), np.uint16).tolist() for each in (x, y)))


@of_edits(params={"cutof": (0, 9)})
def misspelt(x, y, cutof):
    return min(edits(x, y), cutof + 1)


@gridpath.kernel(
    "maze",
    dtype="uint8",
    max_side=40,
    params={"tile": (1, 64, 16)},
    prepare=lambda grid, tile: grid[:, : -1 if tile == 7 < grid.shape[1] else None],
)
def tiled(grid, tile):
    return gridpath.best(grid, "maze")


def count_matches(x, y, path, bonus):
    steps = np.diff(path, axis=0)
    if len(path) == 0 or path[0].any() or tuple(path[-1]) != (len(x), len(y)):
        raise ValueError("it misses a corner")
    if (steps < 0).any() or (steps.max(axis=1, initial=0) != 1).any():
        raise ValueError("it jumps")
    return bonus * sum(x[i] == y[j] for (i, j), step in zip(path, steps) if step.all())


def common(x, y):
    """The length of a longest common subsequence, and its CIGAR."""
    row = [(0, "D" * j) for j in range(len(y) + 1)]
    for symbol in x:
        above, row = row, [(0, row[0][1] + "I")]
        for j, other in enumerate(y):
            ways = [(above[j], symbol == other, "M"), (above[j + 1], 0, "I"), (row[j], 0, "D")]
            row.append(max((total + gain, cigar + step) for (total, cigar), gain, step in ways))
    return row[-1]


def of_matches(**options):
    return gridpath.kernel(
        alphabet="AB", goal="max", max_side=8, params={"bonus": (1, 5)}, **options
    )


@of_matches(score_path=count_matches)
def scoring(x, y, bonus):
    return bonus * common(x, y)[0]


@of_matches()
def silent(x, y, bonus):
    return bonus * common(x, y)[0]


@of_matches(gives="path")
def traced(x, y, bonus):
    return gridpath.cigar_path(common(x, y)[1])


@of_matches(gives="both")
def reversed_cigar(x, y, bonus):
    total, cigar = common(x, y)
    return bonus * total, gridpath.cigar_path(cigar[::-1])
