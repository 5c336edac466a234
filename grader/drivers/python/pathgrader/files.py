"""The file system as student code sees it: submitted files are found by name, and writes stay in memory.

This is a convenience. The sandbox, not this module, denies access to other files.
"""

from __future__ import annotations

import builtins
import errno
import functools
import io
import os
import stat
from collections.abc import Callable

from .layout import Layout, get_relative_path, is_submitted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Bytes written past this offset are discarded, so that a log cannot exhaust the memory limit.
MAX_FILE_BYTES = 4 << 20
DEVICE_PREFIXES = ("/dev/", "/proc/", "\\\\.\\")


class MemoryFile(io.RawIOBase):
    """An open file over `content`, which it shares with the other open files of that path."""

    def __init__(self, content: bytearray, name: object, mode: str) -> None:
        self.content = content
        self.name = name
        self.mode = mode
        self.position = len(content) if "a" in mode else 0

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.position = offset + (0, self.position, len(self.content))[whence]
        return self.position

    def truncate(self, size: int | None = None) -> int:
        del self.content[self.position if size is None else size :]
        return len(self.content)

    def readinto(self, buffer: Any) -> int:
        if self.position >= MAX_FILE_BYTES:
            raise OSError(errno.EFBIG, f"only the first {MAX_FILE_BYTES >> 20} MiB are kept", self.name)
        data = self.content[self.position : self.position + len(buffer)]
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)

    def write(self, data: Any) -> int:
        start = len(self.content) if "a" in self.mode else self.position
        self.position = start + len(data)
        if start < MAX_FILE_BYTES:
            self.content += bytes(max(0, start - len(self.content)))
            self.content[start : self.position] = data[: MAX_FILE_BYTES - start]
        return len(data)


def split_path(path: str) -> list[str]:
    """The components of `path` as Windows compares them."""
    return [part for part in path.replace("\\", "/").casefold().split("/") if part not in ("", ".", "..")]


def get_key(path: Any) -> str:
    return os.path.abspath(os.fsdecode(path).replace("\\", "/")).casefold()


def is_regular_path(path: Any) -> bool:
    """False for a file descriptor and for a device."""
    return isinstance(path, (str, bytes, os.PathLike)) and not os.fsdecode(path).startswith(DEVICE_PREFIXES)


class FileSystem:
    def __init__(self, layout: Layout) -> None:
        self.original_open: Callable[..., Any] = io.open
        self.original_stat = os.stat
        self.contents: dict[str, bytearray] = {}
        self.directories: set[str] = set()
        files = sorted(layout.files, key=lambda path: layout.rank_directory(os.path.dirname(path)))
        paths = files + layout.directories
        self.submitted_paths = {path: split_path(get_relative_path(path))[::-1] for path in paths}

    def install_hooks(self) -> None:
        """Hooks are bound methods and partials, which `pathlib` can store in a class as it does builtins."""
        vars(builtins)["open"] = vars(io)["open"] = self.open_file
        for name in ("listdir", "scandir", "chdir"):
            setattr(os, name, functools.partial(self.call_with_submitted_path, getattr(os, name)))
        vars(os).update(stat=self.get_status, mkdir=self.create_directory)
        vars(os).update(remove=self.remove_file, unlink=self.remove_file)
        vars(os).update(rename=self.rename_file, replace=self.rename_file)

    def find_submitted_path(self, path: Any) -> str | None:
        """The submitted file or directory with the name of `path` and the longest common suffix."""
        parts = split_path(os.fsdecode(path))[::-1]
        matches = [match for match, other in self.submitted_paths.items() if parts and other[:1] == parts[:1]]
        return max(
            matches,
            key=lambda match: len(os.path.commonprefix([self.submitted_paths[match], parts])),
            default=None,
        )

    def call_with_submitted_path(
        self, function: Callable[..., Any], path: Any = ".", *arguments: Any, **options: Any
    ) -> Any:
        try:
            return function(path, *arguments, **options)
        except (FileNotFoundError, PermissionError):
            submitted_path = self.find_submitted_path(path) if is_regular_path(path) else None
            if submitted_path is None:
                raise
        return function(submitted_path, *arguments, **options)

    def open_file(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        closefd: bool = True,
        opener: Any = None,
    ) -> Any:
        def open_on_disk(path: Any) -> Any:
            # Intake stored submitted files as UTF-8, whatever the student's editor had used.
            is_transcoded = (
                "b" not in mode and is_regular_path(path) and is_submitted(os.path.abspath(os.fsdecode(path)))
            )
            disk_encoding = "utf-8" if is_transcoded else encoding
            # The opener of Python 3.9's `pathlib` ignores its argument and opens `file`.
            disk_opener = opener if path is file else None
            return self.original_open(
                path, mode, buffering, disk_encoding, errors, newline, closefd, disk_opener
            )

        if not is_regular_path(file):
            return open_on_disk(file)
        key = get_key(file)
        if key not in self.contents:
            if not set(mode) & set("wax+"):
                return self.call_with_submitted_path(open_on_disk, file)
            self.contents[key] = self.read_initial_content(file, mode)
        if "w" in mode:
            self.contents[key].clear()
        stream = io.BufferedRandom(MemoryFile(self.contents[key], file, mode))
        return stream if "b" in mode else io.TextIOWrapper(stream, encoding, errors, newline)

    def read_initial_content(self, path: Any, mode: str) -> bytearray:
        if "r" not in mode and not ("a" in mode and self.find_submitted_path(path)):
            return bytearray()
        with self.call_with_submitted_path(self.original_open, path, "rb") as file:
            return bytearray(file.read())

    def get_status(self, path: Any, **options: Any) -> Any:
        key = get_key(path) if is_regular_path(path) else ""
        if key not in self.contents and key not in self.directories:
            return self.call_with_submitted_path(self.original_stat, path, **options)
        file_type = stat.S_IFREG if key in self.contents else stat.S_IFDIR
        size = len(self.contents.get(key, b""))
        return os.stat_result((file_type | stat.S_IRWXU, 0, 0, 1, 0, 0, size, 0, 0, 0))

    def create_directory(self, path: Any, *_arguments: Any, **_options: Any) -> None:
        self.directories.add(get_key(path))

    def remove_file(self, path: Any, **_options: Any) -> None:
        if self.contents.pop(get_key(path), None) is None:
            # Raises FileNotFoundError for an absent file. A submitted file stays.
            self.get_status(path)

    def rename_file(self, source: Any, destination: Any, **_options: Any) -> None:
        content = self.contents.pop(get_key(source), None)
        self.contents[get_key(destination)] = (
            self.read_initial_content(source, "r") if content is None else content
        )
