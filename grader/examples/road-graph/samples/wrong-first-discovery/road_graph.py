from __future__ import annotations

import heapq


def find_route(town_count: int, roads: list[list[int]], source: int, target: int) -> tuple[list[int], int]:
    outgoing_roads: list[list[tuple[int, int]]] = [[] for _ in range(town_count)]
    for origin, destination, toll in roads:
        outgoing_roads[origin].append((destination, toll))
    costs, parents = {source: 0}, {}
    frontier = [(0, source)]
    while frontier:
        cost, town = heapq.heappop(frontier)
        if cost > costs[town]:
            continue
        for destination, toll in outgoing_roads[town]:
            if destination not in costs:
                costs[destination], parents[destination] = cost + toll, town
                heapq.heappush(frontier, (cost + toll, destination))
    if target not in costs:
        return [], -1
    path = [target]
    while path[-1] != source:
        path.append(parents[path[-1]])
    return path[::-1], costs[target]
