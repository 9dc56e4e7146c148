"""The least starting health that stays above 0 on some way down and right.

The answer is not a sum along a path, so dungeon_slow.py serves as the reference. Try:
gridpath stress dungeon.json --reference 'python3 dungeon_slow.py' -- python3 dungeon.py
"""

rows, cols = map(int, input().split())
cells = [[int(word) for word in input().split()] for _ in range(rows)]
needed = [10**9] * (cols - 1) + [1, 10**9]
for row in reversed(cells):
    for col in reversed(range(cols)):
        needed[col] = max(min(needed[col], needed[col + 1]) - row[col], 1)
print(needed[0])
