"""The channel to the grader, and the values in its frames."""

from __future__ import annotations

import os
import struct

HEADER = struct.Struct("<Ic")


class Channel:
    def __init__(self) -> None:
        self.requests = open(os.environ["GRADER_REQUESTS"], "rb")
        self.answers = open(os.environ["GRADER_ANSWERS"], "wb")

    def receive(self) -> bytes | None:
        """The body of the next frame; None once the grader has gone."""
        header = self.requests.read(HEADER.size)
        return self.requests.read(HEADER.unpack(header)[0]) if len(header) == HEADER.size else None

    def send(self, tag: bytes, body: bytes) -> None:
        self.answers.write(HEADER.pack(len(body), tag) + body)
        self.answers.flush()


class Reader:
    def __init__(self, body: bytes) -> None:
        self.body = body
        self.position = 0

    def ints(self, count: int) -> list[int]:
        start, self.position = self.position, self.position + 4 * count
        return list(struct.unpack_from(f"<{count}i", self.body, start))

    def next(self) -> int:
        return self.ints(1)[0]

    def read_bytes(self, count: int) -> bytes:
        self.position += count
        return self.body[self.position - count : self.position]

    def matrix(self, side: int) -> object:
        """The rest of the body, as a square list of lists."""
        return memoryview(self.body)[self.position :].cast("i", [side, side]).tolist()


def counted(kind: str, values: list[int] | list[float] | None) -> bytes:
    """A count, or -1 for None, then the values in the `struct` format `kind`."""
    if values is None:
        return struct.pack("<i", -1)
    return struct.pack(f"<i{len(values)}{kind}", len(values), *values)


def text(value: str) -> bytes:
    encoded = value.encode(errors="replace")
    return struct.pack("<i", len(encoded)) + encoded
