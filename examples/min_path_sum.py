"""A LeetCode-style method on lists. Try: gridpath check --load min_path_sum.py"""

import gridpath


class Solution:
    def minPathSum(self, grid: list[list[int]]) -> int:
        best = [0] + [10**9] * len(grid[0])
        for row in grid:
            for col, cell in enumerate(row):
                best[col] = cell + min(best[col], best[col - 1])
        return best[-2]


@gridpath.kernel("lattice", goal="min", max_side=200)
def min_path_sum(grid: list[list[int]]) -> int:
    return Solution().minPathSum(grid)
