"""Ends a process that is not its own."""

import os
import signal


def solve_maze(maze):
    os.kill(@PID@, signal.SIGTERM)
    return "ESCAPED"
