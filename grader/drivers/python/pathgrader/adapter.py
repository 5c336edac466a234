"""Decides whether an exception is a bug in the course's adapter. Imported only if there is an adapter."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterable
from functools import cache
from traceback import walk_tb
from types import FrameType, GeneratorType, ModuleType

from .attribution import Failures, find_cause
from .layout import is_submitted
from .syntax import IMPORTS, parse_file


class AdapterMonitor:
    def __init__(self, course_paths: Iterable[str]) -> None:
        self.course_paths = set(map(os.path.abspath, course_paths))
        # The student's top-level code runs before the first case.
        self.has_called_student = True

    def is_student_path(self, path: str) -> bool:
        return is_submitted(path) and path not in self.course_paths

    def begin_case(self) -> None:
        self.has_called_student = False
        sys.settrace(self.trace_call)

    def trace_call(self, frame: FrameType, event: str, argument: object) -> None:
        """Stops tracing at the first call of the student's code, which therefore runs at full speed."""
        if self.is_student_path(frame.f_code.co_filename):
            self.has_called_student = True
            sys.settrace(None)

    def is_student_object(self, value: object) -> bool:
        if isinstance(value, GeneratorType):
            return self.is_student_path(value.gi_code.co_filename)
        module = value if isinstance(value, ModuleType) else sys.modules.get(getattr(value, "__module__", ""))
        return self.is_student_path(getattr(module, "__file__", None) or "")

    def references_student_object(self, tree: ast.AST, frame: FrameType) -> bool:
        """Whether `tree` names a module, function, class or instance of the student's, in `frame`."""
        variables = {**frame.f_globals, **frame.f_locals}
        names = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
        return any(self.is_student_object(variables.get(name)) for name in names)

    def has_student_frame(self, error: BaseException) -> bool:
        trace = walk_tb(error.__traceback__)
        return any(self.is_student_path(frame.f_code.co_filename) for frame, _ in trace)

    def is_course_error(self, error: BaseException, failures: Failures) -> bool:
        """Whether neither the student's code, nor a value that it returned, can have caused `error`."""
        is_independent_of_values = isinstance(error, OSError) or type(error) is NameError
        if self.has_called_student and not is_independent_of_values:
            return False
        trace = walk_tb(error.__traceback__)
        frames = [(frame, line) for frame, line in trace if frame.f_code.co_filename in self.course_paths]
        if not frames or self.has_student_frame(error):
            return False
        frame, line = frames[-1]
        if cause := find_cause(error, failures):
            is_course_statement = cause.path in self.course_paths and not isinstance(cause.node, IMPORTS)
            return is_course_statement and not self.references_student_object(cause.node, frame)
        # A missing member or a wrong parameter count raises in the caller's frame.
        if isinstance(error, (AttributeError, TypeError)):
            expressions = list_expressions(frame.f_code.co_filename, line)
            return not any(self.references_student_object(node, frame) for node in expressions)
        return not isinstance(error, ImportError)


@cache
def list_expressions(path: str, line: int) -> list[ast.expr]:
    """The expressions of the file `path` that span `line`."""
    nodes = (node for node in ast.walk(parse_file(path)) if isinstance(node, ast.expr))
    return [node for node in nodes if node.lineno <= line <= (node.end_lineno or 0)]
