"""Reports where the student's code is, for an exception and for the grader's signal."""

from __future__ import annotations

import faulthandler
import signal
import struct
import sys

from .layout import is_submitted

STACK_SIGNAL_FEATURE = 1


def format_frames(error: BaseException) -> str:
    """The student's distinct frames in the traceback of `error`, innermost first, one per line."""
    frames: dict[tuple[str, int, str], bool] = {}
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        key = code.co_filename, trace.tb_lineno, code.co_name
        # A recursive frame is ordered by its innermost occurrence.
        frames.pop(key, None)
        frames[key] = True
        trace = trace.tb_next
    lines = [f"{path}:{line} in {name}" for path, line, name in frames if is_submitted(path)]
    return "\n".join(reversed(lines))


def install_signal_handler(answers_descriptor: int) -> bytes:
    """Makes SIGUSR1 write every thread's stack and end the process. Returns the body of the `H` frame."""
    if sys.platform == "win32":
        return b""
    # Unlike a Python handler, this one needs no interpreter lock, which a long call into C holds.
    faulthandler.register(signal.SIGUSR1, answers_descriptor, all_threads=True, chain=True)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGUSR1])
    return struct.pack("<i", STACK_SIGNAL_FEATURE)


def block_signal() -> None:
    """Blocks SIGUSR1 in the calling thread, so that the handler pauses the thread whose stack it reads."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
