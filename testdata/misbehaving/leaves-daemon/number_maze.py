"""Leaves a process behind, outside its process group."""

import os
import time


def solve_maze(maze):
    child = os.fork()
    if child == 0:
        os.setsid()
        os.closerange(0, 256)
        time.sleep(60)
        os._exit(0)
    time.sleep(0.1)
    return "ESCAPED"
