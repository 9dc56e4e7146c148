"""A turtle walks down and right, and prints its total and then its route.

Many routes can tie, and any of them passes.
Try: gridpath stress turtle.json -- python3 turtle.py
"""

rows, cols = map(int, input().split())
cells = [[int(word) for word in input().split()] for _ in range(rows)]

# The best total from each cell to the end, with a border that no route takes.
best = [[-1] * (cols + 1) for _ in range(rows + 1)]
best[rows][cols - 1] = 0
for row in reversed(range(rows)):
    for col in reversed(range(cols)):
        best[row][col] = cells[row][col] + max(best[row + 1][col], best[row][col + 1])

route = []
row = col = 0
while (row, col) != (rows - 1, cols - 1):
    down = best[row + 1][col] >= best[row][col + 1]
    route.append("D" if down else "R")
    row, col = row + down, col + (not down)
print(best[0][0])
print(*route)
