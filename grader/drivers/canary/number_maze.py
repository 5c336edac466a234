"""Known-good code: allocates as many MiB as the goal cell holds, and answers one 2 x 2 maze."""


def solve_maze(maze: list[list[int]]) -> str:
    block = bytes(maze[1][1] << 20)
    return "DR" if block else ""
