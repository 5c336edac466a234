"""Starts twenty processes."""

import os
import time


def solve_maze(maze):
    for _ in range(20):
        if os.fork() == 0:
            time.sleep(60)
            os._exit(0)
    return "ESCAPED"
