"""The student's stdout and stderr. Past a cap for each case only the end is kept, so printing is cheap."""

from __future__ import annotations

import contextlib
import io
import os
import sys

# Sent at once, so that they are seen even if the case never ends.
EAGER_WRITES = 8


class Console(io.RawIOBase):
    def __init__(self, cap: int) -> None:
        self.cap = cap
        self.pending = bytearray()
        self.sent = self.writes = 0
        self.by_line = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace", line_buffering=True)
        # Past the cap nothing is urgent, and this one runs no Python code for each line.
        self.by_block = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace")
        sys.stdout = sys.stderr = self.by_line

    def switch_to(self, stream: io.TextIOWrapper) -> None:
        """Leaves alone a stream that the student has redirected."""
        for name in ("stdout", "stderr"):
            if getattr(sys, name) in (self.by_line, self.by_block):
                setattr(sys, name, stream)

    def writable(self) -> bool:
        return True

    def write(self, data: memoryview) -> int:  # type: ignore[override]
        self.pending += data
        if self.sent < self.cap:
            self.writes += 1
            if self.writes <= EAGER_WRITES or self.sent + len(self.pending) >= self.cap:
                self.send(self.cap - self.sent)
            if self.sent >= self.cap:
                self.switch_to(self.by_block)
        elif len(self.pending) > 2 * self.cap:
            del self.pending[: -self.cap]
        return len(data)

    def send(self, most: int) -> None:
        count = os.write(1, self.pending[:most])
        del self.pending[:count]
        self.sent += count

    def end_case(self) -> None:
        # The student may have closed either.
        with contextlib.suppress(OSError, ValueError):
            self.by_line.flush()
            self.by_block.flush()
            del self.pending[: -self.cap]
            while self.pending:
                self.send(self.cap)
        self.sent = self.writes = 0
        self.switch_to(self.by_line)
