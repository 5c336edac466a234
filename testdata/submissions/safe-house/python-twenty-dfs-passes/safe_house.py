import heapq

from terrain import step_cost, steps

DISTANCE, TIME, DAMAGE = range(3)


def bfs(grid, start):
    order = [start]
    for cell in order:
        order += [step for step in steps(grid, cell) if step not in order]
    return order


def dfs(grid, start, order=None):
    order = order or []
    order.append(start)
    for step in steps(grid, start):
        if step not in order:
            dfs(grid, step, order)
    return order


def cheapest(grid, costs, stops, weigh):
    route = [stops[0]]
    for goal in stops[1:]:
        heap, done = [(0, route)], set()
        while True:
            if not heap:
                return None
            weight, route = heapq.heappop(heap)
            if route[-1] == goal:
                break
            if route[-1] not in done:
                done.add(route[-1])
                for step in set(steps(grid, route[-1])) - done:
                    cost = step_cost(grid, costs, route[-1], step)
                    heapq.heappush(heap, (weight + weigh(cost), route + [step]))
    return route


def total(grid, costs, route, kind):
    return sum(step_cost(grid, costs, a, b)[kind] for a, b in zip(route, route[1:]))


def best_by(grid: list, costs: list, stops: list, kind: int) -> tuple:
    route = [stops[0]]
    for goal in stops[1:]:
        order = dfs(grid, route[-1])
        edges = [(a, b, step_cost(grid, costs, a, b)[kind]) for a in order for b in steps(grid, a)]
        best = {route[-1]: (0, route)}
        for _ in range(20):
            for a, b, weight in edges:
                if b not in best or best[a][0] + weight < best[b][0]:
                    best[b] = (best[a][0] + weight, best[a][1] + [b])
        if goal not in best:
            return None
        route = best[goal][1]
    return route, total(grid, costs, route, kind) / 5


def shortest_route(grid, costs, stops):
    return best_by(grid, costs, stops, DISTANCE)


def fastest_route(grid, costs, stops):
    return best_by(grid, costs, stops, TIME)


def safest_route(grid, costs, stops, health):
    def under(per_distance, per_damage):
        route = cheapest(grid, costs, stops, lambda cost: per_distance * cost[DISTANCE] + per_damage * cost[DAMAGE])
        return route and (route, total(grid, costs, route, DISTANCE), total(grid, costs, route, DAMAGE))

    short, safe = under(1, 0), under(0, 1)
    if not safe or safe[2] >= 5 * health:
        return None
    if short[2] < 5 * health:
        safe = short
    while safe is not short:
        a, b = short[2] - safe[2], safe[1] - short[1]
        middle = under(a, b)
        if a * middle[1] + b * middle[2] == a * short[1] + b * short[2]:
            break
        if middle[2] < 5 * health:
            safe = middle
        else:
            short = middle
    return safe[0], safe[1] / 5, safe[2] / 5
