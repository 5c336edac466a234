"""The parts of the Python worker. They are a package so that no student's module shares a name with one."""

from __future__ import annotations

import os

DRIVER_MODULE = "pathgrader." + ("function" if "GRADER_FUNCTION" in os.environ else "safe_house")


class Mismatch(Exception):
    """The student's code does not have the shape that the assignment asks for."""

    @classmethod
    def returned(cls, value: object, wanted: str) -> Mismatch:
        return cls(f"you returned {value!r:.60} ({type(value).__name__}), not {wanted}")


def call(module: object, name: str, *arguments: object) -> object:
    function = getattr(module, name, None)
    if not callable(function):
        raise Mismatch(f"there is no function `{name}`")
    return function(*arguments)
