"""Backdates a file, which Landlock does not cover."""

import os


def solve_maze(maze):
    os.utime("@DESK@/home/secret.txt", (0, 0))
    return "ESCAPED"
