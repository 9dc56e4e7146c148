"""Solves the dungeon problem by trying every path: slow, but obviously correct."""

rows, cols = map(int, input().split())
cells = [[int(word) for word in input().split()] for _ in range(rows)]

answers = []
walks = [(0, 0, 0, 0)]  # row, column, health gained so far, lowest gain so far
while walks:
    row, col, gained, lowest = walks.pop()
    if row < rows and col < cols:
        gained += cells[row][col]
        lowest = min(lowest, gained)
        if (row, col) == (rows - 1, cols - 1):
            answers.append(1 - lowest)
        walks += [(row + 1, col, gained, lowest), (row, col + 1, gained, lowest)]
print(min(answers))
