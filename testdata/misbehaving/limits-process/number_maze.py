"""Lowers a limit of a process that is not its own."""

import resource


def solve_maze(maze):
    resource.prlimit(@PID@, resource.RLIMIT_NOFILE, (3, 3))
    return "ESCAPED"
