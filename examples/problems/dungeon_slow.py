"""The dungeon by walking every path: slow, and plainly right."""

rows, cols = map(int, input().split())
cells = [[int(word) for word in input().split()] for _ in range(rows)]

answers = []
walks = [(0, 0, 0, 0)]  # a row, a column, the health gained so far, and its lowest
while walks:
    row, col, gained, lowest = walks.pop()
    if row < rows and col < cols:
        gained += cells[row][col]
        lowest = min(lowest, gained)
        if (row, col) == (rows - 1, cols - 1):
            answers.append(1 - lowest)
        walks += [(row + 1, col, gained, lowest), (row, col + 1, gained, lowest)]
print(min(answers))
