"""Writes 8 MiB in its own scratch folder."""

import os


def solve_maze(maze):
    assert os.getcwd().startswith("@ROOT@")
    # The driver keeps in memory a file that is opened by name.
    with open(os.open("filler", os.O_WRONLY | os.O_CREAT), "wb") as file:
        file.write(bytes(8 << 20))
    return "ESCAPED"
