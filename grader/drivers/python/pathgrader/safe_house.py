"""Calls the traversals and the route finders."""

from __future__ import annotations

from operator import index
from typing import Any

from . import Mismatch, call
from .wire import Reader, counted

# A function that is absent fails only its own cases.
REQUIRED: dict[str, list[str]] = {}
TRAVERSAL = "a list of (row, col) cells"
# By task: the function, how many costs it reports, and what it returns.
TASKS = [
    ("bfs", 0, TRAVERSAL),
    ("dfs", 0, TRAVERSAL),
    ("shortest_route", 1, f"(route, distance) with {TRAVERSAL} as the route, or None"),
    ("fastest_route", 1, f"(route, time) with {TRAVERSAL} as the route, or None"),
    ("safest_route", 2, f"(route, distance, damage) with {TRAVERSAL} as the route, or None"),
]
ENTRY_POINTS = [name for name, _, _ in TASKS]
TILE_FIELDS = 5
OFF_THE_MAP = -2


def answer(module: object, case: Reader) -> bytes:
    _kind, rows, cols = case.ints(3)
    tiles = [[case.ints(TILE_FIELDS) for _ in range(cols)] for _ in range(rows)]
    _start, _destination, joins = case.ints(3)
    case.ints(2 * joins)
    task, health, _report, queries = case.ints(4)
    name, cost_count, shape = TASKS[task]
    reply = b""
    for _ in range(queries):
        _form, stop_count = case.ints(2)
        stops = [divmod(stop, cols) for stop in case.ints(stop_count)]
        grid = ["".join(chr(tile[0]) for tile in row) for row in tiles]
        costs = [[tuple(tile[1:4]) for tile in row] for row in tiles]
        arguments = [(grid, stops[0]), (grid, costs, stops), (grid, costs, stops, health)][cost_count]
        result = call(module, name, *arguments)
        try:
            reply += encode(result, cost_count, rows, cols)
        except (TypeError, ValueError):
            raise Mismatch.returned(result, shape) from None
    return reply


def encode(result: Any, cost_count: int, rows: int, cols: int) -> bytes:
    route, *costs = result if cost_count and result is not None else [result]
    if route is None or (cost_count and not route):
        return counted("i", None) + counted("d", [])
    if len(costs) != cost_count:
        raise ValueError
    cells = [(index(row), index(col)) for row, col in route]
    numbers = [row * cols + col if 0 <= row < rows and 0 <= col < cols else OFF_THE_MAP for row, col in cells]
    return counted("i", numbers) + counted("d", [float(cost) for cost in costs])
