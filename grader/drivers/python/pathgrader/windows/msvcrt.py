"""The console functions of `msvcrt`, for a user who presses Enter whenever a key is awaited.

Each reads the empty standard input, so that a top-level loop around it is interrupted.
"""

import sys


def kbhit() -> bool:
    return bool(sys.stdin.readline())


def getwch() -> str:
    return sys.stdin.read(1) or "\r"


def getch() -> bytes:
    return getwch().encode()


getche, getwche = getch, getwch
