"""`grid` holds rows of letters: p plain, d desert, m mountain (not walkable), f facility, M metro, r ruin.
A cell is (row, col). A step goes to one of the four neighbours, and costs what the cell entered costs:
`costs[row][col]` is its (distance, time, damage).
Two metros, a Manhattan distance M apart, are joined by a ride of distance M / 0.2 and time M * 0.2,
with the metro's usual damage. Between the two, the ride is the only step, even if they are neighbours.
`stops` is the start, any waypoints in order, then the end. A route lists its cells, both ends included,
and never has a cell twice in a row. Where there is no route, return None.
"""

from __future__ import annotations

Cell = tuple[int, int]
Costs = list[list[tuple[int, int, int]]]


def bfs(grid: list[str], start: Cell) -> list[Cell]:
    """Return each walkable cell that can be reached from start, once, in breadth-first order, start first."""
    # TODO level 1
    return []


def dfs(grid: list[str], start: Cell) -> list[Cell]:
    """Return each walkable cell that can be reached from start, once, in depth-first order, start first."""
    # TODO level 1
    return []


def shortest_route(grid: list[str], costs: Costs, stops: list[Cell]) -> tuple[list[Cell], float] | None:
    """Return a route of least distance through the stops, and its distance."""
    # TODO levels 4, 5 and 7
    return None


def fastest_route(grid: list[str], costs: Costs, stops: list[Cell]) -> tuple[list[Cell], float] | None:
    """Return a route of least time through the stops, and its time."""
    # TODO levels 6 and 7
    return None


def safest_route(
    grid: list[str], costs: Costs, stops: list[Cell], health: int
) -> tuple[list[Cell], float, float] | None:
    """Return a route through the stops whose total damage health survives, with its distance and damage.

    It must be at least as short as the handout's LARAC makes it.
    """
    # TODO level 8
    return None
