"""The most coins (o) on a way through a square maze with walls (#), or -1.

Try: gridpath stress walls.json -- python3 walls.py
"""

CLOSED = -(10**9)

side = int(input())
best = [0] + [CLOSED] * side  # the last entry is the border left of column 0
for _ in range(side):
    for col, symbol in enumerate(input()):
        before = max(best[col], best[col - 1])
        best[col] = CLOSED if symbol == "#" else before + (symbol == "o")
print(max(best[side - 1], -1))
