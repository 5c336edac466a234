"""Replaces the calls that need a user at a terminal."""

from __future__ import annotations

import io
import os
import sys
import threading
import time
from collections.abc import Callable

from .layout import Layout
from .recovery import Recovery

TERMINAL_COMMANDS = ("cls", "clear", "pause", "color", "title", "chcp", "mode")


class EmptyInput(io.RawIOBase):
    def __init__(self, recovery: Recovery) -> None:
        self.recovery = recovery

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: object) -> int:
        self.recovery.count_wait()
        return 0


def skip_terminal_commands(run: Callable[..., object], result: object) -> Callable[..., object]:
    """Wraps `run` so that it returns `result` for a command that only affects the terminal."""

    def run_command(command: object, *arguments: object, **options: object) -> object:
        words = command.split() if isinstance(command, str) else command
        if isinstance(words, (list, tuple)) and (not words or str(words[0]).lower() in TERMINAL_COMMANDS):
            return result
        return run(command, *arguments, **options)

    return run_command


def mentions_subprocess(path: str) -> bool:
    with open(path, "rb") as source:
        return b"subprocess" in source.read()


def replace_terminal(layout: Layout, recovery: Recovery) -> None:
    original_sleep, worker = time.sleep, threading.current_thread()

    def sleep(seconds: float) -> None:
        if recovery.import_depth and threading.current_thread() is worker:
            recovery.count_wait()
        else:
            original_sleep(seconds)

    vars(time).update(sleep=sleep)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(EmptyInput(recovery)), "utf-8")
    vars(os).update(system=skip_terminal_commands(os.system, 0))
    # Importing `subprocess` would slow the start of every worker.
    if any(map(mentions_subprocess, layout.files)):
        import subprocess

        vars(subprocess).update(
            call=skip_terminal_commands(subprocess.call, 0),
            run=skip_terminal_commands(subprocess.run, subprocess.CompletedProcess([], 0)),
        )
