from __future__ import annotations

from collections import deque

DIRECTIONS = [("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)]


def solve_maze(maze: list[list[int]]) -> str:
    side = len(maze)
    parents = {(0, 0): ("", (0, 0))}
    frontier = deque([(0, 0)])
    while frontier:
        row, column = frontier.popleft()
        jump = maze[row][column]
        for label, row_offset, column_offset in DIRECTIONS:
            target = (row + row_offset * jump, column + column_offset * jump)
            if 0 <= min(target) and max(target) < side and target not in parents:
                parents[target] = (label, (row, column))
                frontier.append(target)
    labels = []
    cell = (side - 1, side - 1)
    while cell in parents and cell != (0, 0):
        label, cell = parents[cell]
        labels.append(label)
    return "".join(reversed(labels))
