def solve_maze(maze):
    n = len(maze)
    if n > 60:
        return ""
    paths = {(0, 0): ""}
    queue = [(0, 0)]
    for row, col in queue:
        k = maze[row][col]
        for letter, r, c in [("U", row - k, col), ("D", row + k, col), ("L", row, col - k), ("R", row, col + k)]:
            try:
                maze[r][c]
            except IndexError:
                continue
            if (r % n, c % n) not in paths:
                paths[r % n, c % n] = paths[row, col] + letter
                queue.append((r % n, c % n))
    return paths.get((n - 1, n - 1), "")
