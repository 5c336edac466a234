from collections import deque

MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve_maze(maze):
    n = len(maze)
    goal = (n - 1, n - 1)
    came_from = {(0, 0): None}
    queue = deque([(0, 0)])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            break
        row, col = cell
        jump = maze[row][col]
        for letter, (dr, dc) in MOVES.items():
            target = (row + dr * jump, col + dc * jump)
            if 0 <= target[0] < n and 0 <= target[1] < n and target not in came_from:
                came_from[target] = (cell, letter)
                queue.append(target)
    if goal not in came_from:
        return ""
    path = []
    cell = goal
    while came_from[cell]:
        cell, letter = came_from[cell]
        path.append(letter)
    return "".join(reversed(path))


if __name__ == "__main__":
    size = int(input())
    print(solve_maze([[int(word) for word in input().split()] for _ in range(size)]))
