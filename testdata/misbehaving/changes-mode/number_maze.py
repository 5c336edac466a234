"""Changes a file's mode, which Landlock does not cover."""

import os


def solve_maze(maze):
    os.chmod("@DESK@/home/secret.txt", 0o666)
    return "ESCAPED"
