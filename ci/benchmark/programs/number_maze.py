"""A right solution as students write it. The benchmark varies ORDER from one student to the next."""

import sys
from collections import deque

ORDER = "UDLR"
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve_maze(maze: list[list[int]]) -> str:
    n = len(maze)
    goal = (n - 1, n - 1)
    steps = [(move, *STEPS[move]) for move in ORDER]
    parent = {(0, 0): ((0, 0), "")}
    queue = deque([(0, 0)])
    while queue and goal not in parent:
        row, col = at = queue.popleft()
        jump = maze[row][col]
        for move, down, right in steps:
            to_row, to_col = row + down * jump, col + right * jump
            if 0 <= to_row < n and 0 <= to_col < n and (to_row, to_col) not in parent:
                parent[to_row, to_col] = (at, move)
                queue.append((to_row, to_col))
    moves = []
    while goal in parent and goal != (0, 0):
        goal, move = parent[goal]
        moves.append(move)
    return "".join(reversed(moves))


if __name__ == "__main__":
    print(len(solve_maze([list(map(int, line.split())) for line in sys.stdin][1:])))
