from __future__ import annotations

import heapq
import itertools
import math


def find_distance(grid: list[str], start: tuple[int, int], goal: tuple[int, int]) -> float:
    open_cells = {(r, c) for r, row in enumerate(grid) for c, symbol in enumerate(row) if symbol == "."}
    settled = set()
    frontier = [(0.0, start)]
    while frontier:
        distance, cell = heapq.heappop(frontier)
        if cell == goal:
            return distance
        if cell in settled:
            continue
        settled.add(cell)
        row, column = cell
        for r, c in itertools.product((-1, 0, 1), repeat=2):
            target = (row + r, column + c)
            is_clear = (row + r, column) in open_cells or (row, column + c) in open_cells
            if target in open_cells and target not in settled and is_clear:
                heapq.heappush(frontier, (distance + math.hypot(r, c), target))
    return -1
