"""A judge solution of the gold mine.

Try: gridpath stress goldmine -- python3 solution.py
"""


def most_gold(rows: int, cols: int, cells: list[int]) -> int:
    best = [0] * rows
    for col in range(cols):
        best = [
            cells[row * cols + col] + max(best[max(row - 1, 0) : row + 2]) for row in range(rows)
        ]
    return max(best)


def main() -> None:
    for _ in range(int(input())):
        rows, cols = map(int, input().split())
        print(most_gold(rows, cols, [int(word) for word in input().split()]))


if __name__ == "__main__":
    main()
