import heapq


def shortest_route(grid, costs, stops):
    row, col = stops[0]
    heap, done = [(costs[row][col][0], [stops[0]])], set()
    while heap:
        distance, route = heapq.heappop(heap)
        row, col = route[-1]
        if (row, col) == stops[-1]:
            return route, distance
        if (row, col) in done:
            continue
        done.add((row, col))
        for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "m":
                heapq.heappush(heap, (distance + costs[r][c][0], route + [(r, c)]))
    return None
