"""What stands for a compiler: reports errors as `file:line: error: message`. Argument: the student's file.

Code for a newer Python is reported as `file:line: requires 3.N: feature`. It runs none of the student's code.
"""

from __future__ import annotations

import ast
import importlib
import json
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from pathgrader import DRIVER_MODULE
from pathgrader.layout import Layout, get_relative_path
from pathgrader.syntax import IMPORTS, is_skipped_on_import, parse_file
from pathgrader.transform import WINDOWS_MODULES
from pathgrader.versions import find_newer_names


def exit_with_error(file: str, line: int | None, message: str) -> NoReturn:
    sys.exit(f"{file}:{line or 1}: error: {message}")


def check_signature(file: str, tree: ast.Module, name: str, parameters: list[str]) -> None:
    """Finds fault only where the function is sure not to fit: it may also be imported or assigned."""
    problem = f"there is no function `def {name}({', '.join(parameters)})`"
    definitions = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == name]
    if definitions and not definitions[-1].decorator_list:
        taken = definitions[-1].args
        most = len(taken.posonlyargs + taken.args)
        if len(parameters) < most - len(taken.defaults) or (len(parameters) > most and not taken.vararg):
            exit_with_error(file, definitions[-1].lineno, problem)
    has_star = any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(tree))
    if not has_star and name not in compile(tree, file, "exec", dont_inherit=True).co_names:
        exit_with_error(file, 1, problem)


def list_imports(tree: ast.Module) -> Iterator[ast.Import | ast.ImportFrom]:
    """The imports that can run when `tree` is imported and its functions are called."""
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        if isinstance(node, IMPORTS):
            yield node
        nodes += (
            node.orelse
            if isinstance(node, ast.If) and is_skipped_on_import(node)
            else ast.iter_child_nodes(node)
        )


class Checker:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        # Written by `syntax.rs`, with the grammar of the latest Python.
        self.analyses = json.loads(Path("syntax.json").read_bytes())
        self.course_paths = {path for path in layout.files if self.get_analysis(path).get("is_course_file")}
        # The files that each file imports.
        self.dependencies: dict[str, set[str]] = {}
        self.trees: dict[str, ast.Module] = {}
        self.visited: set[tuple[str, bool]] = set()
        # The minor version, the path, the line and the description of each feature that is too new.
        self.requirements: list[tuple[int, str, int, str]] = []
        self.notes: set[tuple[str, int, str]] = set()

    def get_analysis(self, path: str) -> Any:
        return self.analyses.get(f"src/{get_relative_path(path)}", {})

    def check_module(self, path: str, is_required: bool) -> None:
        """Checks `path` and its imports. `is_required`: the main file imports it unconditionally."""
        if (path, is_required) in self.visited:
            return
        self.visited.add((path, is_required))
        tree = self.parse_module(path, is_required)
        if tree is None:
            return
        self.trees[path] = tree
        dependencies = self.dependencies.setdefault(path, set())
        for node in list_imports(tree):
            is_unconditional = is_required and node in tree.body
            for name in self.layout.resolve_import(node, path):
                files = self.layout.find_module_files(name)
                for file in files or []:
                    dependencies.add(file)
                    is_course_import = not self.course_paths.isdisjoint([path, file])
                    self.check_module(file, is_unconditional or is_course_import)
                module = node.module if isinstance(node, ast.ImportFrom) else name
                if files is None and is_unconditional and module not in WINDOWS_MODULES:
                    if path in self.course_paths:
                        exit_with_error(path, node.lineno, f"ImportError: there is no module {module}")
                    reason = "it is neither in the standard library nor among your files"
                    self.notes.add((path, node.lineno, f"the import of {module} was left out: {reason}"))

    def check_course_modules(self, main_file: str) -> None:
        from pathgrader import course

        findings: list[course.Finding] = []
        if main_file in self.course_paths:
            findings += course.find_undefined_names(main_file, self.trees[main_file])
            findings += course.find_missing_members(main_file, self.trees, self.layout)
        independent_paths = self.course_paths & self.trees.keys()
        while dependent := {
            path for path in independent_paths if self.dependencies[path] - independent_paths
        }:
            independent_paths -= dependent
        for path in sorted(independent_paths):
            findings += course.find_import_failures(path, self.layout)
        if findings:
            exit_with_error(*min(findings, key=lambda finding: finding[0] not in self.course_paths))

    def parse_module(self, path: str, is_required: bool) -> ast.Module | None:
        analysis = self.get_analysis(path)
        for magic_line in analysis.get("magic_lines", []):
            self.notes.add((path, magic_line, "this notebook command was left out"))
        try:
            compile(Path(path).read_text(encoding="utf-8"), path, "exec", dont_inherit=True)
            return parse_file(path)
        except SyntaxError as error:
            line, message = error.lineno or 1, f"{type(error).__name__}: {error.msg}"
        except ValueError as error:
            line, message = 1, str(error)
        if diagnostic := analysis.get("diagnostic"):
            line, message = diagnostic["line"], diagnostic["message"]
            if diagnostic["required_version"]:
                self.requirements.append((diagnostic["required_version"], path, line, message))
                return None
        if is_required:
            exit_with_error(path, line, message)
        return None


def describe_addition(name: str) -> str:
    function, _, keyword = name.removeprefix("builtins.").partition(":")
    return f"`{function}({keyword}=...)`" if keyword else f"`{function}`"


def check_submission(main_file: str) -> None:
    warnings.simplefilter("ignore")
    driver = importlib.import_module(DRIVER_MODULE)
    checker = Checker(Layout(main_file))
    checker.check_module(main_file, is_required=True)
    if main_file in checker.trees:
        for name, parameters in driver.REQUIRED.items():
            check_signature(main_file, checker.trees[main_file], name, parameters)
    for minor, path, line, name in find_newer_names(checker.trees, checker.layout):
        checker.requirements.append(
            (minor, path, line, f"{describe_addition(name)} was added in Python 3.{minor}")
        )
    if checker.requirements:
        minor, path, line, feature = max(checker.requirements, key=lambda requirement: requirement[0])
        sys.exit(f"{path}:{line}: requires 3.{minor}: {feature}")
    if checker.course_paths:
        checker.check_course_modules(main_file)
    for path, line, note in sorted(checker.notes):
        print(f"{path}:{line}: repair: {note}")


if __name__ == "__main__":
    check_submission(os.path.abspath(sys.argv[1]))
