"""The greatest total from the top of a triangle of numbers to its base.

Try: gridpath stress triangle.json -- python3 triangle.py
"""

rows = [[int(word) for word in input().split()] for _ in range(int(input()))]
best = rows.pop()
for row in reversed(rows):
    best = [cell + max(best[i], best[i + 1]) for i, cell in enumerate(row)]
print(best[0])
