"""Decides, at run time, which exceptions of a guarded statement are suppressed."""

from __future__ import annotations

import sys
from types import FrameType

from .transform import GuardedStatement, Transformer

# Reads of the empty standard input, and sleeps, after which a top-level statement is interrupted.
MAX_WAIT_COUNT = 1000


class Recovery:
    class Interrupt(BaseException):
        """Ends a top-level statement. `Transformer` makes the student's handlers re-raise it."""

    def __init__(self, transformer: Transformer) -> None:
        self.transformer = transformer
        # While true, a call to an entry point is a demonstration or a self-test, and is interrupted.
        self.is_starting = True
        # How many submitted modules are executing their top-level statements.
        self.import_depth = 0
        self.wait_count = 0
        self.failures: dict[GuardedStatement, BaseException] = {}

    def recover_from(self, statement_index: int) -> bool:
        """Records the exception being handled as that statement's failure. False if it must propagate."""
        error = sys.exc_info()[1]
        if error is None or isinstance(error, MemoryError):
            return False
        if isinstance(error, ImportError) and self.has_fallback(sys._getframe(1)):
            return False
        self.wait_count = 0
        # A traceback would keep the failed statement's local variables in memory.
        self.failures.setdefault(self.transformer.statements[statement_index], error.with_traceback(None))
        return True

    def has_fallback(self, frame: FrameType | None) -> bool:
        """Whether the student's own handler, in `frame` or in a caller, catches an ImportError."""
        while frame:
            if frame.f_lineno in self.transformer.fallback_lines.get(frame.f_code.co_filename, ()):
                return True
            frame = frame.f_back
        return False

    def count_wait(self) -> None:
        """Interrupts a top-level loop that waits for a user."""
        if self.import_depth:
            self.wait_count += 1
            if self.wait_count > MAX_WAIT_COUNT:
                raise self.Interrupt("it waits for input, or sleeps, in a loop")
